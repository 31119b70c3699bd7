// Edits of the scene, and their undoing.

import { layoutOf } from "./layout.js";
import { dismiss } from "./notice.js";
import { sameSize, wholeMap } from "./scene.js";
import { state, update } from "./store.js";

const mostSteps = 200;
const mostCellsKept = 1 << 26;

/** @typedef {Pick<State, "scene" | "spent">} Snapshot */

/** @returns {Snapshot} */
const snapshot = () => ({ scene: state.scene, spent: state.spent });

/** @type {Snapshot[]} */
const past = [];
/** @type {Snapshot[]} */
const future = [];
/** @type {unknown} */
let lastGesture;
/** What there was to redo when that gesture began. @type {Snapshot[]} */
let lostFuture = [];

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/**
 * Replaces the scene. Edits in a row that name the same gesture are undone together.
 * @param {Scene} scene
 * @param {unknown} [gesture]
 * @param {Partial<State>} [others] changes of the state to make at the same time
 */
export function edit(scene, gesture = {}, others = {}) {
  if (scene === state.scene) return;
  if (gesture === lastGesture && scene === past.at(-1)?.scene) return cancel(gesture);
  if (gesture !== lastGesture) {
    past.push(snapshot());
    lostFuture = future.splice(0);
  }
  lastGesture = gesture;
  past.splice(0, past.length - Math.min(mostSteps, Math.floor(mostCellsKept / scene.cells.length)));
  show(scene, others);
}

/** Takes back a gesture that was not meant, as if it had never begun. @param {unknown} gesture */
export function cancel(gesture) {
  if (gesture !== lastGesture) return;
  future.push(...lostFuture);
  travel(past, []);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** @param {Snapshot[]} from @param {Snapshot[]} to */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(snapshot());
  lastGesture = undefined;
  dismiss(); // It may speak of the map that goes.
  show(next.scene, next);
}

/**
 * Replaces the scene, leaving no step to undo.
 * @param {Scene} scene
 * @param {Partial<State>} [others]
 */
export function show(scene, others = {}) {
  const sameShape = sameSize(scene, state.scene) && layoutOf(scene) === layoutOf(state.scene);
  const reframed = sameShape ? {} : { camera: wholeMap(scene), cursor: null };
  update({ scene, ...reframed, ...others });
}
