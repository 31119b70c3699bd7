// Passing remarks and failures.

import { element } from "./dom.js";
import { EngineError } from "./engine.js";
import { fromEngine, t } from "./i18n.js";

/** @type {number | undefined} */
let timer;

/** Shows a text for about as long as it takes to read. @param {string} text */
export function notify(text) {
  const notice = element("#notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), 2500 + 60 * text.length);
}

/** @param {string[]} notes the engine's, on how it read a file */
export const notifyOfNotes = (notes) =>
  notify(notes.map((note) => fromEngine(note) ?? t("note.untranslated", { note })).join("\n"));

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof EngineError)) return t("error.untranslated", { cause: String(error) });
  if (error.missing) return t("error.missing", { name: error.missing });
  if (error.code !== "invalid") return t(`error.${error.code}`, { cause: error.message });
  const cause = fromEngine(error.message);
  return cause ? t("error.invalid", { cause }) : t("error.untranslated", { cause: error.message });
}

/** @param {unknown} error */
export const complain = (error) => notify(explain(error));
