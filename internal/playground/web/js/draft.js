// A copy of the state in the tab's own storage, so that a reload keeps the edits that the address lacks.
// The address is written by the engine, which takes a moment and may be out of reach.

import { state } from "./store.js";
import { encodeScene } from "./wire.js";

const key = "sapper.draft";

/** Reports whether the browser took it. */
export function keepDraft() {
  const view = { methods: state.methods, spent: state.spent };
  try {
    sessionStorage.setItem(key, JSON.stringify({ hash: location.hash, scene: encodeScene(state.scene), view }));
    return true;
  } catch {
    dropDraft(); // The map is too large, and an older one must not come back in its place.
    return false;
  }
}

export function dropDraft() {
  try {
    sessionStorage.removeItem(key);
  } catch {
    // Storage is switched off.
  }
}

/** Returns the draft, unless the user has come to another address. @returns {Opened | undefined} */
export function recallDraft() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const draft = JSON.parse(sessionStorage.getItem(key) ?? "null");
    return draft && (draft.hash === location.hash || visit?.type === "reload") ? draft : undefined;
  } catch {
    return undefined; // Storage is switched off.
  }
}
