// The mouse, pens and fingers on a board.

import { beginStroke, drawsPassages } from "./brush.js";
import { frameOf, panBy, placeAt, zoomBy } from "./camera.js";
import { finishTyping } from "./fields.js";
import { cancel, edit } from "./history.js";
import { distance, layoutOf } from "./layout.js";
import { endRadius } from "./marks.js";
import { contains, isLine, samePoint, withEnd } from "./scene.js";
import { state, update } from "./store.js";

/** How near, in CSS pixels, a finger that cannot draw must come to the start or the goal to take it. */
const fingerReach = 22;

/** How far, in CSS pixels, the first finger of a pinch may move before the second lands. */
const pinchSlack = 32;

/** @param {MouseEvent} event */
const clientOf = (event) => ({ x: event.clientX, y: event.clientY });

/** @param {HTMLCanvasElement} canvas @param {MouseEvent} event */
const cellAt = (canvas, event) => layoutOf(state.scene).cellAt(placeAt(canvas, clientOf(event)));

const onlyPans = () => state.brush === "pan" || isLine(state.scene);

/** @param {HTMLCanvasElement} canvas @param {PointerEvent} event @returns {"from" | "to" | undefined} */
function endAt(canvas, event) {
  if (drawsPassages() && !onlyPans()) return undefined; // A link, above all, may begin at an end.
  const { scene } = state;
  const [frame, place] = [frameOf(canvas), placeAt(canvas, clientOf(event))];
  const reach = event.pointerType === "touch" && onlyPans() ? fingerReach * frame.density : endRadius(frame);
  const gap = (/** @type {Point} */ p) => distance(frame.layout.centre(p), place) * frame.scale;
  const end = gap(scene.from) <= gap(scene.to) ? "from" : "to";
  return gap(scene[end]) <= reach || samePoint(scene[end], cellAt(canvas, event)) ? end : undefined;
}

/**
 * Decides what a press does. The press names the gesture, for undo.
 * @param {HTMLCanvasElement} canvas @param {PointerEvent} press
 * @returns {{press: PointerEvent, move: (event: PointerEvent, before: Point) => void, end?: () => void, pans?: boolean}}
 */
function beginDrag(canvas, press) {
  const end = endAt(canvas, press);
  if (press.button === 0 && end) {
    return { press, move: (event) => edit(withEnd(state.scene, end, cellAt(canvas, event)), press) };
  }
  if (press.button !== 0 || onlyPans()) {
    return {
      press,
      pans: true,
      move: (event, before) => panBy(canvas, event.clientX - before.x, event.clientY - before.y),
    };
  }
  const stroke = beginStroke(placeAt(canvas, clientOf(press)), press);
  return { press, move: (event) => stroke.moveTo(placeAt(canvas, clientOf(event))), end: stroke.end };
}

/** One finger has moved while the other held. @param {HTMLCanvasElement} canvas @param {Point} held @param {Point} before @param {Point} after */
function pinch(canvas, held, before, after) {
  const spread = (/** @type {Point} */ p) => Math.max(distance(p, held), 1);
  const middle = { x: (held.x + before.x) / 2, y: (held.y + before.y) / 2 };
  zoomBy(canvas, spread(after) / spread(before), placeAt(canvas, middle));
  panBy(canvas, (after.x - before.x) / 2, (after.y - before.y) / 2);
}

/** @param {HTMLCanvasElement} canvas @param {PointerEvent} event */
function hover(canvas, event) {
  const cell = cellAt(canvas, event);
  if (!contains(state.scene, cell)) update({ cursor: null });
  else if (!state.cursor || !samePoint(cell, state.cursor)) update({ cursor: cell });
  if (event.buttons === 0) canvas.style.cursor = endAt(canvas, event) ? "grab" : onlyPans() ? "move" : "crosshair";
}

/** @param {HTMLCanvasElement} canvas */
export function followPointers(canvas) {
  /** Where each pointer that is down was last. @type {Map<number, Point>} */
  const down = new Map();
  /** @type {ReturnType<typeof beginDrag> | undefined} */
  let drag;
  /** Set once a drag has gone too far to be the beginning of a pinch. */
  let isUnderWay = false;

  canvas.onpointerdown = (event) => {
    if (drag && isUnderWay && !drag.pans && !down.has(event.pointerId)) return; // It is a stray finger.
    isUnderWay = false;
    finishTyping();
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, clientOf(event));
    if (drag && down.size > 1) cancel(drag.press); // The first finger of a pinch did not mean to draw.
    drag = down.size === 1 ? beginDrag(canvas, event) : undefined;
  };
  canvas.onpointermove = (event) => {
    if (event.pointerType !== "touch") hover(canvas, event);
    const before = down.get(event.pointerId);
    if (!before) return;
    const held = [...down.values()].find((p) => p !== before);
    down.set(event.pointerId, clientOf(event));
    if (held) return pinch(canvas, held, before, clientOf(event));
    if (!drag) return;
    isUnderWay ||= distance(clientOf(drag.press), clientOf(event)) > pinchSlack;
    drag.move(event, before);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!down.delete(event.pointerId)) return;
    if (event.type === "pointerup") drag?.end?.();
    drag = undefined;
  };
  canvas.onpointerleave = () => update({ cursor: null });
  canvas.oncontextmenu = (event) => event.preventDefault(); // The right button pans.
  // Chromium takes a fast stroke for a fling, whatever the touch-action, and would spend the next tap on stopping it.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      zoomBy(canvas, 2 ** (-pixels / (event.ctrlKey ? 100 : 300)), placeAt(canvas, clientOf(event)));
    },
    { passive: false },
  );
}
