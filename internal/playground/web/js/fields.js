// Fields that hold a number. Each gives its range as a spinbutton does, and its inputmode says whether the number is whole.

import { keyOf } from "./dom.js";
import { format, t } from "./i18n.js";
import { notify } from "./notice.js";
import { readingsOf } from "./numbers.js";
import { clamp } from "./scene.js";

/** @type {Record<string, number>} */
const steps = { ArrowUp: 1, ArrowDown: -1 };

/** @param {HTMLInputElement} field */
const boundsOf = (field) => ({
  least: Number(field.ariaValueMin),
  most: Number(field.ariaValueMax),
  isWhole: field.inputMode === "numeric",
});

/**
 * Returns a field's number, or why it has none. Null stands for its placeholder, such as √2.
 * @param {HTMLInputElement} field @returns {{value: number | null, refusal?: string}}
 */
export function readField(field) {
  const [text, bounds] = [field.value.trim(), boundsOf(field)];
  if (text === "" ? !field.required : text === field.placeholder) return { value: null };
  const readings = readingsOf(text, bounds);
  if (readings.length === 1) return { value: readings[0] };
  if (readings.length > 1) {
    return { value: null, refusal: t("field.ambiguous", { text, small: `${readings[0]}`, large: `${readings[1]}` }) };
  }
  const name = field.ariaLabel ?? field.labels?.[0].textContent?.trim() ?? "";
  const range = { name, least: format(bounds.least), most: format(bounds.most) };
  return { value: null, refusal: t(bounds.isWhole ? "field.whole" : "field.number", range) };
}

/** Lets the up and down arrows change a field by 1. Reports whether the key was one. @param {HTMLInputElement} field @param {KeyboardEvent} event */
export function stepField(field, event) {
  const { value } = readField(field);
  if (!steps[event.key] || value === null) return false;
  const { least, most } = boundsOf(field);
  const next = Number((value + steps[event.key]).toFixed(9)); // 1.1 less 1 is not quite 0.1.
  field.value = String(clamp(next, least, most));
  event.preventDefault();
  return true;
}

/**
 * Follows a field, and returns the function that sets it. A value counts once it is finished, by
 * Enter or by leaving, since on the way to 0.5 it is 0.
 * @param {HTMLInputElement} field @param {(value: number | null) => void} onFinish
 */
export function numberField(field, onFinish) {
  let shown = "";
  const finish = () => {
    if (field.value === shown) return;
    const { value, refusal } = readField(field);
    if (refusal) notify(`${refusal} ${t("field.kept", { kept: shown || field.placeholder })}`);
    else onFinish(value);
    field.value = shown;
  };
  field.onblur = finish;
  field.onkeydown = (event) => {
    if (event.key === "Enter" || stepField(field, event)) return finish();
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && keyOf(event) === "z";
    if (field.value === shown || (!isUndo && event.key !== "Escape")) return;
    field.value = shown;
    event.preventDefault();
    event.stopPropagation(); // The page's own undo would go back one step more.
  };
  return (/** @type {number | null} */ value) => {
    field.value = shown = String(value ?? "");
    field.ariaValueNow = shown || null;
  };
}

/** A press on the canvas acts before the focus leaves a field, and would miss what was typed there. */
export function finishTyping() {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}
