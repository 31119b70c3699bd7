// Passing remarks and failures.

import { element } from "./dom.js";
import { EngineError } from "./engine.js";
import { fromEngine, t } from "./i18n.js";

/** A failure that the page has put into words already. */
export class Refusal extends Error {}

/** @type {number | undefined} */
let timer;

export const dismiss = () => element("#notice").replaceChildren();

/** Shows a text for about as long as it takes to read. @param {string} text */
export function notify(text) {
  element("#notice").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(dismiss, 2500 + 60 * text.length);
}

/** @param {string[]} notes the engine's, on how it read a file */
export const notifyOfNotes = (notes) =>
  notify(notes.map((note) => fromEngine(note) ?? t("note.untranslated", { note })).join("\n"));

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  if (!(error instanceof EngineError)) return t("error.untranslated", { cause: String(error) });
  const names = error.missing.map((name) => `“${name}”`);
  if (names.length > 0) return t("error.missing", { n: names.length, names: names.join(", ") });
  if (error.code !== "invalid") return t(`error.${error.code}`);
  const cause = fromEngine(error.message);
  return cause ? t("error.invalid", { cause }) : t("error.untranslated", { cause: error.message });
}

/** @param {unknown} error */
export const complain = (error) => notify(explain(error));
