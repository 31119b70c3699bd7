// The panel that states the answer.

import { button, element, setText } from "./dom.js";
import { EngineError } from "./engine.js";
import { edit } from "./history.js";
import { format, t } from "./i18n.js";
import { explain } from "./notice.js";
import { hasBlockedLinks, hasIdlePassages } from "./passages.js";
import { changeRules } from "./rules.js";
import { isLine, isPriced, painted, plainFloor, wallsBroken, withGoalInside } from "./scene.js";
import { state, watch } from "./store.js";

/** @typedef {[key: string, accept: () => void]} Offer */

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
  if (value.needs !== undefined) return t("noRoute.budget", { budget: scene.rules.budget ?? 0 });
  return t(value.cause ? `noRoute.${value.cause}` : "noRoute");
}

/** @param {Partial<Rules>} changes */
const set = (changes) => () => changeRules(changes);

const clearGoal = () => edit(painted(state.scene, [state.scene.to], plainFloor));

/** What removes each cause that the engine names: a rule in conflict, or why no budget has a route. @type {Record<string, Offer>} */
const remedies = {
  size: ["offer.small", set({ size: 1 })],
  jumpPrice: ["offer.noJumps", set({ jumpPrice: 0 })],
  "goal is bedrock": ["offer.clearGoal", clearGoal],
  "goal is wall": ["offer.breaks", set({ breakPrice: 1 })],
  "walls in the way": ["offer.breaks", set({ breakPrice: 1 })],
  "unit too large": ["offer.small", set({ size: 1 })],
};

/**
 * Returns the change that the user probably wants next. The page never makes it unasked.
 * @param {Outcome<Answer>} answer @returns {Offer | undefined}
 */
function offerFor({ scene, value, error }) {
  const { question, budget } = scene.rules;
  if (!value) return error instanceof EngineError ? remedies[error.conflict] : undefined;
  if (withGoalInside(scene) !== scene) return ["offer.moveGoal", () => edit(withGoalInside(state.scene))];
  if (value.needs !== undefined) return ["offer.raise", set({ budget: value.needs })];
  if (value.cause) return remedies[value.cause];
  if (question === "shortest") return undefined;
  if (!isPriced(scene)) return ["offer.price", set({ breakPrice: 1 })];
  return budget === 0 && question === "tradeoffs" ? ["offer.unlimited", set({ budget: null })] : undefined;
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
  const [length, spent] = route ? [route.length, route.spent].map(format) : ["–", "–"];
  setText(element("#length"), length);
  setText(element("#spent"), spent);
  element("#totals").style.setProperty("--characters", String(length.length + Math.max(spent.length, 3)));
  setText(element("#verdict"), verdict(answer));
  element("#verdict").classList.toggle("negative", !route);

  const [offer, onclick] = offerFor(answer) ?? [];
  const textContent = offer ? t(offer, { budget: answer.value?.needs ?? 0 }) : "";
  Object.assign(button("#offer"), { hidden: !onclick, textContent, onclick });
  element("#line-hint").hidden = !isLine(answer.scene);
  element("#idle-hint").hidden = !hasIdlePassages(answer.scene);
  element("#link-hint").hidden = !hasBlockedLinks(answer.scene);
  showJudge(answer);
}

export function startAnswer() {
  watch(["answer", "language"], showAnswer);
  watch(["answer", "scene", "opening"], () => {
    element("#answer").ariaBusy = String(state.opening || state.answer?.scene !== state.scene);
  });
}
