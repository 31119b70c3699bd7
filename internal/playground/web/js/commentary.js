// The words and numbers beside a replay: its counts, what just happened, and the queue.

import { element, find, make, setText } from "./dom.js";
import { format, t } from "./i18n.js";
import { pushedBy } from "./moment.js";
import { isPriced, nameOf, pointOf } from "./scene.js";
import { state } from "./store.js";

/** A queue too long to see shows its front, and this many entries at its back. */
const atBack = 3;
const mostShown = 500;

/** @param {Trace} trace @param {number} entry */
const cellName = (trace, entry) => nameOf(state.scene, pointOf(state.scene, trace.entries.cell[entry]));

/** @param {Moment} moment @param {string} method */
function story({ trace, visits, pushed, over }, method) {
  const { route, truncated, totalVisits } = trace;
  if (over) {
    const found = method === "deque" ? "story.foundCheapest" : "story.found";
    const ending = route ? t(found, { length: route.length, spent: route.spent }) : t("story.none");
    return truncated ? `${t("story.truncated", { n: totalVisits })} ${ending}` : ending;
  }
  if (visits === 0) return t("story.start");
  const cell = cellName(trace, trace.visits.entry[visits - 1]);
  const outcome = { e: "expanded", d: "dropped", a: "arrived" }[trace.visits.outcomes[visits - 1]];
  const n = pushed - pushedBy(trace, visits - 1);
  return t(outcome === "expanded" && n === 0 ? "story.deadEnd" : `story.${outcome}`, { cell, n });
}

/** @param {Moment} moment @param {number} room the entries that can be seen at once */
function queueItems({ trace, visits, queue }, room) {
  const { length, spent } = trace.entries;
  const item = (/** @type {number} */ entry) => {
    const totals = format(Math.round(length[entry] * 10) / 10) + (isPriced(state.scene) ? `·${spent[entry]}` : "");
    const isFresh = entry >= pushedBy(trace, visits - 1);
    return make("li", isFresh ? "fresh" : "", make("b", "", cellName(trace, entry)), make("small", "", totals));
  };
  const front = Math.max(room - atBack - 1, 1);
  const between = queue.length - front - atBack;
  if (between <= 1) return queue.map(item);
  return [
    ...queue.slice(0, front).map(item),
    make("li", "gap", `+${format(between)}`),
    ...queue.slice(-atBack).map(item),
  ];
}

/** @param {HTMLElement} pane @param {Moment | null} moment @param {string} method */
export function showCommentary(pane, moment, method) {
  const queue = element(".queue", pane);
  const inTwoRows = 2 * Math.floor(queue.clientWidth / entryWidth(state.scene));
  const items = moment
    ? queueItems(moment, find(".whole-queue", HTMLInputElement, pane).checked ? mostShown : inTwoRows)
    : [];
  const cutShort = moment?.over && moment.trace.truncated;
  setText(element(".visits", pane), moment ? format(cutShort ? moment.trace.totalVisits : moment.visits) : "–");
  setText(element(".queued", pane), moment && !cutShort ? format(moment.queue.length) : "–");
  setText(element(".peak", pane), moment ? format(cutShort ? moment.trace.peakQueue : moment.peak) : "–");
  setText(element(".story", pane), moment ? story(moment, method) : "");
  setText(element(".queue-key", pane), t(isPriced(state.scene) ? "queue.key.priced" : "queue.key"));
  queue.replaceChildren(...items);
}

/** About the CSS pixels that an entry takes, which grow with the digits of its cell. @param {Scene} scene */
const entryWidth = (scene) => (Math.max(scene.width, scene.height) > 100 ? 64 : 57);
