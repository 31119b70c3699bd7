// Keeps the answer and the traces up to date with the scene.

import { ask, isOffline, retryMilliseconds } from "./engine.js";
import { latest } from "./latest.js";
import { state, update, watch } from "./store.js";
import { encodeScene } from "./wire.js";

/**
 * @param {"solve" | "trace"} route @param {Scene} scene @param {object} request @param {AbortSignal} signal
 * @returns {Promise<Outcome<any>>}
 */
function outcome(route, scene, request, signal) {
  return ask(route, { scene: encodeScene(scene), ...request }, signal).then(
    (value) => ({ scene, value }),
    (error) => ({ scene, error }),
  );
}

/** @param {AbortSignal} signal */
async function solve(signal) {
  const answer = await outcome("solve", state.scene, { spent: state.spent }, signal);
  if (!signal.aborted) update({ answer });
}

/** @param {AbortSignal} signal */
async function trace(signal) {
  const { scene, methods, spent } = state;
  const traces = await Promise.all(methods.map((method) => outcome("trace", scene, { method, spent }, signal)));
  if (!signal.aborted && methods === state.methods) update({ traces });
}

export function startSolver() {
  const [solveAgain, traceAgain] = [latest(solve), latest(trace)];
  watch(["scene", "spent"], solveAgain);
  watch(["methods"], () => update({ traces: [] }));
  watch(["scene", "spent", "methods"], traceAgain);
  setInterval(() => {
    if (isOffline(state.answer?.error)) solveAgain();
    if (state.traces.some((result) => isOffline(result?.error))) traceAgain();
  }, retryMilliseconds);
}
