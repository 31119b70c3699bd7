// The panel that states the answer.

import { button, element, setText } from "./dom.js";
import { EngineError } from "./engine.js";
import { edit } from "./history.js";
import { format, t } from "./i18n.js";
import { explain } from "./notice.js";
import { hasBlockedLinks, hasIdlePassages } from "./passages.js";
import { changeRules } from "./rules.js";
import { isLine, isPriced, wallsBroken, withGoalInside } from "./scene.js";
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
  if (withGoalInside(scene) !== scene) return t("noRoute.overhang");
  return value.needs === undefined ? t("noRoute") : t("noRoute.budget", { budget: scene.rules.budget ?? 0 });
}

/**
 * Returns the change that the user probably wants next. The page never makes it unasked.
 * @param {Outcome<Answer>} answer @returns {[text: string, accept: () => void] | undefined}
 */
function offerFor({ scene, value, error }) {
  const { question, budget, size, jumpPrice } = scene.rules;
  const set = (/** @type {Partial<Rules>} */ changes) => () => changeRules(changes);
  if (size > 1 && jumpPrice > 0) return [t("offer.noJumps"), set({ jumpPrice: 0 })];
  if (size > 1 && error instanceof EngineError && error.code === "invalid") return [t("offer.small"), set({ size: 1 })];
  if (!value) return undefined;
  if (withGoalInside(scene) !== scene) return [t("offer.moveGoal"), () => edit(withGoalInside(state.scene))];
  if (value.needs !== undefined) return [t("offer.raise", { budget: value.needs }), set({ budget: value.needs })];
  if (question === "shortest") return undefined;
  if (!isPriced(scene)) return [t("offer.price"), set({ breakPrice: 1 })];
  return budget === 0 && question === "tradeoffs" ? [t("offer.unlimited"), set({ budget: null })] : undefined;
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

  const [textContent, onclick] = offerFor(answer) ?? [];
  Object.assign(button("#offer"), { hidden: !onclick, textContent, onclick });
  element("#line-hint").hidden = !isLine(answer.scene);
  element("#idle-hint").hidden = !hasIdlePassages(answer.scene);
  element("#link-hint").hidden = !hasBlockedLinks(answer.scene);
  showJudge(answer);
}

export function startAnswer() {
  watch(["answer", "language"], showAnswer);
  watch(["answer", "scene"], () => (element("#answer").ariaBusy = String(state.answer?.scene !== state.scene)));
}
