// The page's texts, in the language of the state.

import { en } from "./en.js";
import { inKorean } from "./ko-engine.js";
import { ko } from "./ko.js";
import { state } from "./store.js";

/** @type {Record<string, Record<string, string>>} */
const languages = { en, ko };

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 3 }); // Korean writes them the same.

/** Past this, a number's last digits mean nothing. */
const mostInFull = Number.MAX_SAFE_INTEGER;

/** @param {number} value */
export const format = (value) => (value > mostInFull ? value.toExponential(6) : numbers.format(value));

/**
 * Returns the text of a key, with each {name} filled in. A key that ends in ".one" serves a count n of 1.
 * @param {string} key @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const texts = languages[state.language];
  const text = texts[values.n === 1 ? `${key}.one` : key] ?? texts[key];
  if (text === undefined) throw new Error(`no text for ${key}`);
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? format(value) : value;
  });
}

/** Returns a message of the engine's in the page's language, if it is known in that. @param {string} message */
export const fromEngine = (message) => (state.language === "ko" ? inKorean(message) : message);

/**
 * Fills in the elements that name a key: data-text for the content, data-title for the tooltip,
 * data-name for the accessible name, and data-label for both of those.
 * @param {ParentNode} root
 */
export function translate(root) {
  for (const target of root.querySelectorAll("[data-text], [data-title], [data-name], [data-label]")) {
    const { text, label, title = label, name = label } = /** @type {HTMLElement} */ (target).dataset;
    if (text) target.textContent = t(text);
    if (title) target.setAttribute("title", t(title));
    if (name) target.setAttribute("aria-label", t(name));
  }
}
