// Taking up another scene: a link, a preset or a new map.

import { formDialog } from "./dialog.js";
import { button, input, menu, select } from "./dom.js";
import { ask } from "./engine.js";
import { readField, stepField } from "./fields.js";
import { edit, show } from "./history.js";
import { methodsFor } from "./methods.js";
import { complain, notifyOfNotes, Refusal } from "./notice.js";
import { blankScene, isLine, wholeMap, withGoalInside } from "./scene.js";
import { state, update } from "./store.js";
import { decodeScene } from "./wire.js";

/** @param {Opened} opened @param {Rules} [rules] to keep, in place of those opened */
export function takeUp({ scene: wire, view, notes }, rules) {
  const scene = rules ? withGoalInside({ ...decodeScene(wire), rules }) : decodeScene(wire);
  const methods = view.methods ?? methodsFor(scene, state.methods.length);
  const others = { methods, spent: view.spent ?? null, camera: wholeMap(scene), step: 0, playing: false };
  if (state.scene === blankScene) show(scene, others);
  else edit(scene, {}, others);
  notifyOfNotes(notes ?? []); // With none, this takes down those of the last map.
}

/** Counts the requests, so that a slow one does not replace the scene of a later one. */
let requests = 0;

/**
 * @param {{link?: string, preset?: string, new?: object, file?: string, files?: object[], flags?: string, problem?: string}} source
 * @param {{rules?: Rules, signal?: AbortSignal}} [options]
 */
export async function openScene(source, { rules, signal } = {}) {
  const request = ++requests;
  update({ opening: true });
  try {
    /** @type {Opened} */
    const opened = await ask("open", source, signal);
    if (signal?.aborted || request !== requests) return;
    if (source.link) opened.view.methods ??= [];
    takeUp(opened, rules);
  } finally {
    if (request === requests) update({ opening: false });
  }
}

export function startOpening() {
  menu("#preset-menu", (preset) => openScene({ preset }).catch(complain));
  const sides = [input("#new-width"), input("#new-height")];
  for (const side of sides) side.onkeydown = (event) => void stepField(side, event);
  button("#new").onclick = formDialog("#new-dialog", async (signal) => {
    const [width, height] = sides.map(readField);
    const refusal = width.refusal ?? height.refusal;
    if (refusal) throw new Refusal(refusal);
    const recipe = { width: width.value, height: height.value, fill: select("#new-fill").value, seed: Date.now() };
    await openScene({ new: recipe }, { rules: isLine(state.scene) ? undefined : state.scene.rules, signal });
    return true;
  });
}
