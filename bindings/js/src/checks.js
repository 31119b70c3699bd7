// Checks of arguments, for what would otherwise be rounded or ignored without a word.

/** @param {unknown} value */
export function describe(value) {
  if (Array.isArray(value)) return "an array";
  if (typeof value === "object" && value !== null) return value.constructor?.name ?? "an object";
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** @param {unknown} value @param {string} name */
export function number(value, name) {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number, not ${describe(value)}`);
  return value;
}

/** @param {unknown} value @param {string} name */
export function whole(value, name, least = Number.MIN_SAFE_INTEGER, most = Number.MAX_SAFE_INTEGER) {
  const n = number(value, name);
  if (!Number.isInteger(n)) throw new RangeError(`${name} must be a whole number, not ${n}`);
  if (n < least || n > most) throw new RangeError(`${name} must be from ${least} to ${most}, not ${n}`);
  return n;
}

/** Returns a count, for which the engine takes 0 as the default. @param {unknown} value @param {string} name */
export function countOrDefault(value, name) {
  return value === undefined ? 0 : whole(value, name, 1);
}

/** @param {unknown} value @param {string} name @param {readonly unknown[]} choices */
export function placeAmong(value, name, choices) {
  const place = choices.indexOf(value);
  if (place < 0)
    throw new RangeError(`${name} must be one of ${choices.map(describe).join(", ")}, not ${describe(value)}`);
  return place;
}

/** Refuses a misspelt option. @param {unknown} options @param {readonly string[]} names */
export function checkOptions(options, names) {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`options must be an object with any of ${names.join(", ")}, not ${describe(options)}`);
  }
  for (const name in options) {
    if (!names.includes(name)) throw new TypeError(`${name} is not one of the options: ${names.join(", ")}`);
  }
}

/**
 * Checks an array that the caller has given for a result, if any.
 * @template {Float64Array | Int32Array | Int8Array | Uint8Array} T
 * @param {T | undefined} given @param {string} name @param {new (length: number) => T} kind @param {number} length
 */
export function outputArray(given, name, kind, length) {
  if (given === undefined) return undefined;
  if (!(given instanceof kind)) throw new TypeError(`${name} must be a ${kind.name}, not ${describe(given)}`);
  if (given.length !== length) throw new RangeError(`${name} must have ${length} elements, not ${given.length}`);
  return given;
}
