// The controls for the question, the budget, the prices and the moves.

import { element, find, input, radios, select } from "./dom.js";
import { numberField } from "./fields.js";
import { edit } from "./history.js";
import { t } from "./i18n.js";
import { hasDiagonals, isLine, isPriced } from "./scene.js";
import { followSlider } from "./slider.js";
import { state, watch } from "./store.js";

/** @param {Partial<Rules>} changes @param {unknown} [gesture] */
export function changeRules(changes, gesture) {
  const rules = { ...state.scene.rules, ...changes };
  edit({ ...state.scene, rules }, gesture, { spent: null });
}

/** @param {string} selector @param {Exclude<keyof Rules, "question" | "moves">} name */
function bindNumber(selector, name) {
  const set = numberField(input(selector), (value) => changeRules({ [name]: value }));
  watch(["scene"], () => set(state.scene.rules[name]));
}

function startBudget() {
  const [slider, unlimited] = [input("#budget-slider"), input("#unlimited")];
  let lastLimit = 10;
  let lastSlid = -1;
  unlimited.onchange = () => changeRules({ budget: unlimited.checked ? null : lastLimit });
  followSlider(slider, (budget, gesture) => {
    lastSlid = budget;
    changeRules({ budget }, gesture);
  });
  watch(["scene"], () => {
    const { rules } = state.scene;
    lastLimit = rules.budget ?? lastLimit;
    unlimited.checked = rules.budget === null;
    unlimited.disabled = !isPriced(state.scene);
    slider.disabled = input("#budget").disabled = unlimited.disabled || unlimited.checked;
    // The scale follows the budget, but not one that the slider set, or it would shift under the hand.
    const scale = Math.max(20, 10 * Math.max(rules.breakPrice, rules.jumpPrice), lastLimit);
    if (lastLimit !== lastSlid || scale > Number(slider.max)) slider.max = String(scale);
    slider.value = String(rules.budget ?? slider.max);
  });
  bindNumber("#budget", "budget");
}

/** These stay folded away until they are asked for, or a scene uses one. */
function startMoreRules() {
  const more = find("#more-rules", HTMLDetailsElement);
  bindNumber("#break-length", "breakLength");
  bindNumber("#diagonal", "diagonal");
  bindNumber("#size", "size");
  watch(["scene"], () => {
    const { breakLength, diagonal, size } = state.scene.rules;
    const inUse = breakLength > 0 || (hasDiagonals(state.scene) && diagonal !== null) || size > 1;
    more.open ||= inUse && element("#more-in-use").hidden === true;
    element("#more-in-use").hidden = !inUse;
    input("#diagonal").disabled = !hasDiagonals(state.scene);
  });
}

export function startRules() {
  const setQuestion = radios("#question", (question) => changeRules({ question }));
  const moves = select("#moves");
  moves.onchange = () => changeRules({ moves: moves.value });
  startBudget();
  startMoreRules();
  bindNumber("#break-price", "breakPrice");
  bindNumber("#jump-price", "jumpPrice");
  bindNumber("#jump-span", "jumpSpan");
  watch(["scene", "language"], () => {
    const { rules } = state.scene;
    setQuestion(rules.question);
    element("#question-about").textContent = t(`question.${rules.question}.about`);
    element("#prices-hint").textContent = t(rules.breakLength > 0 ? "prices.hint.timed" : "prices.hint");
    moves.value = rules.moves;
    input("#jump-span").disabled = rules.jumpPrice === 0;
    find("#rules", HTMLFieldSetElement).hidden = isLine(state.scene);
  });
}
