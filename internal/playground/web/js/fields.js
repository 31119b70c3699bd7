// Fields that hold a number.

import { format, t } from "./i18n.js";
import { notify } from "./notice.js";

/** @param {HTMLInputElement} field @param {string} kept */
function refusal(field, kept) {
  return t(field.step === "any" ? "field.number" : "field.whole", {
    name: field.ariaLabel ?? field.labels?.[0].textContent?.trim() ?? "",
    least: format(Number(field.min)),
    most: format(Number(field.max)),
    kept: kept || field.placeholder,
  });
}

/**
 * Follows a field, and returns the function that sets it. A value counts once it is finished, by
 * Enter or by leaving, since on the way to 0.5 it is 0. A field that may be empty is then null.
 * @param {HTMLInputElement} field @param {(value: number | null) => void} onFinish
 */
export function numberField(field, onFinish) {
  let shown = "";
  const isBeingTyped = () => field.value !== shown || field.validity.badInput;
  field.onchange = field.onblur = () => {
    if (!isBeingTyped()) return;
    if (field.validity.valid) onFinish(field.value === "" ? null : field.valueAsNumber);
    else notify(refusal(field, shown));
    field.value = shown;
  };
  field.onkeydown = (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
    if (!isBeingTyped() || (!isUndo && event.key !== "Escape")) return;
    field.value = shown;
    event.preventDefault();
    event.stopPropagation(); // The page's own undo would go back one step more.
  };
  return (/** @type {number | null} */ value) => (field.value = shown = String(value ?? ""));
}

/** A press on the canvas acts before the focus leaves a field, and would miss what was typed there. */
export function finishTyping() {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}
