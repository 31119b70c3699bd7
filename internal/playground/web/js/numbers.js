// Reading a number as it was typed. A browser's own number field drops the keys that it does not expect, so 2,5 becomes 25.

/** @typedef {{least: number, most: number, isWhole: boolean}} Bounds */

const whole = /^\d+$/;
const decimal = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const inThousands = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

/**
 * Returns each number within the bounds that the text may mean. A comma may part thousands, or be the decimal point.
 * @param {string} text @param {Bounds} bounds
 */
export function readingsOf(text, { least, most, isWhole }) {
  const spellings = [text.replace(",", ".")];
  if (inThousands.test(text)) spellings.push(text.replaceAll(",", ""));
  return spellings
    .filter((spelling) => (isWhole ? whole : decimal).test(spelling))
    .map(Number)
    .filter((n) => n >= least && n <= most);
}
