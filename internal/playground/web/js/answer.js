// The panel that states the answer.

import { button, element, setText } from "./dom.js";
import { format, t } from "./i18n.js";
import { explain } from "./notice.js";
import { hasIdlePassages } from "./passages.js";
import { changeRules } from "./rules.js";
import { isLine, isPriced, wallsBroken } from "./scene.js";
import { state, watch } from "./store.js";

/** @param {Route} route @param {Scene} scene */
function summary(route, scene) {
  const { actions = "" } = route;
  const count = (/** @type {string} */ letter) => actions.split(letter).length - 1;
  const counts = {
    moves: actions.length - 1,
    breaks: wallsBroken(scene, route).length,
    [isLine(scene) ? "doublings" : "jumps"]: count("j"),
    links: count("l"),
  };
  const shown = Object.entries(counts).filter(([name, n]) => n > 0 || name === "moves");
  return shown.map(([name, n]) => t(`${name}.count`, { n })).join(" · ");
}

/** @param {Outcome<Answer>} answer */
function verdict({ scene, value, error }) {
  if (!value) return explain(error);
  if (value.routes.length > 0) return summary(value.routes[value.chosen], scene);
  return value.needs === undefined ? t("noRoute") : t("noRoute.budget", { budget: scene.rules.budget ?? 0 });
}

/**
 * Returns the change of the rules that the user probably wants next. The page never makes it unasked.
 * @param {Outcome<Answer>} answer @returns {[text: string, changes: Partial<Rules>] | undefined}
 */
function offerFor({ scene, value }) {
  const { question, budget, size, jumpPrice } = scene.rules;
  if (value?.needs !== undefined) return [t("offer.raise", { budget: value.needs }), { budget: value.needs }];
  if (size > 1 && jumpPrice > 0) return [t("offer.noJumps"), { jumpPrice: 0 }];
  if (question === "shortest" || !value) return undefined;
  if (!isPriced(scene)) return [t("offer.price"), { breakPrice: 1 }];
  return budget === 0 && question === "tradeoffs" ? [t("offer.unlimited"), { budget: null }] : undefined;
}

/** @param {Outcome<Answer>} answer */
function showJudge({ scene, value }) {
  const { prints, departs } = value ?? {};
  element("#judge").hidden = !scene.problem || !value;
  if (!scene.problem) return;
  const problem = t(`preset.${scene.problem}`);
  setText(element("#judge-name"), t(prints === undefined ? "judge.departed" : "judge.prints", { problem }));
  setText(element("#judge-prints"), String(prints ?? ""));
  setText(element("#judge-why"), departs ? t(`departs.${departs}`) : "");
}

function showAnswer() {
  const { answer } = state;
  if (!answer) return;
  const route = answer.value?.routes.at(answer.value.chosen);
  setText(element("#length"), route ? format(route.length) : "–");
  setText(element("#spent"), route ? format(route.spent) : "–");
  setText(element("#verdict"), verdict(answer));
  element("#verdict").classList.toggle("negative", !route);

  const [text, changes] = offerFor(answer) ?? [];
  Object.assign(button("#offer"), { hidden: !changes, textContent: text, onclick: () => changeRules(changes ?? {}) });
  element("#line-hint").hidden = !isLine(answer.scene);
  element("#idle-hint").hidden = !hasIdlePassages(answer.scene);
  showJudge(answer);
}

export function startAnswer() {
  watch(["answer", "language"], showAnswer);
  watch(["answer", "scene"], () => (element("#answer").ariaBusy = String(state.answer?.scene !== state.scene)));
}
