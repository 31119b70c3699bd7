// The keyboard: a cursor on a board, and the page's shortcuts.

import { beginStroke } from "./brush.js";
import { reveal } from "./camera.js";
import { element, keyOf, takesText } from "./dom.js";
import { edit, redo, undo } from "./history.js";
import { layoutOf, sum } from "./layout.js";
import { clamp, isLine, nearestCell, withEnd } from "./scene.js";
import { state, update } from "./store.js";
import { describeCell } from "./toolbar.js";

/** @type {Record<string, Point>} */
const arrows = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The control that each key presses. @type {Record<string, string>} */
const shortcuts = {
  "+": "#zoom-in",
  "=": "#zoom-in",
  "-": "#zoom-out",
  0: "#zoom-fit",
  p: "#play",
  ",": "#step-back",
  ".": "#step-forward",
  "?": "#help",
};

/** @type {Record<string, string>} */
const brushKeys = {
  1: "wall",
  2: "strong",
  3: "bedrock",
  4: "mud",
  5: "road",
  6: "erase",
  7: "pan",
  8: "thin-wall",
  9: "one-way",
  l: "link",
};

/** A list goes to the option that begins with a key, and has no use for other keys. @param {KeyboardEvent} event */
const choosesOption = ({ target, key }) =>
  target instanceof HTMLSelectElement && [...target.options].some(({ text }) => text.toLowerCase().startsWith(key));

/** The brush is off centre, so that a thin wall goes on the cell's left side or from its top left corner. @param {Point} cell */
const tipIn = (cell) => sum(layoutOf(state.scene).centre(cell), { x: -0.3, y: -0.2 });

/** A thin wall's tip may go one cell past the map, or it could not reach the far edges. @param {Point} cell */
function withinReach(cell) {
  const { scene, brush } = state;
  if (brush !== "thin-wall") return nearestCell(scene, cell);
  return { x: clamp(cell.x, -1, scene.width), y: clamp(cell.y, -1, scene.height) };
}

const speak = () => (element("#spoken").textContent = state.cursor && describeCell(state.cursor));

/** @param {HTMLCanvasElement} canvas */
export function followKeys(canvas) {
  /** Set while Space is held, so that the arrows draw. @type {Stroke | undefined} */
  let stroke;
  /** The cell that the stroke has come to. */
  let tip = { x: 0, y: 0 };

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, key] = [arrows[event.key], keyOf(event)];
    let cursor = state.cursor ?? state.scene.from; // With no cursor in sight, a key edits nothing and shows it.
    if (arrow) {
      const stride = event.shiftKey ? 10 : 1;
      tip = withinReach(sum(stroke ? tip : cursor, { x: arrow.x * stride, y: arrow.y * stride }));
      cursor = nearestCell(state.scene, tip);
      stroke?.moveTo(tipIn(tip));
      reveal(canvas, cursor);
    } else if (key === " ") {
      if (!stroke && state.cursor && state.brush !== "pan" && !isLine(state.scene)) {
        tip = cursor;
        stroke = beginStroke(tipIn(tip), event);
      }
    } else if (key === "s" || key === "g") {
      if (state.cursor) edit(withEnd(state.scene, key === "s" ? "from" : "to", cursor));
    } else {
      return;
    }
    event.preventDefault();
    update({ cursor });
    speak();
  };
  canvas.onkeyup = (event) => {
    if (event.key !== " ") return;
    stroke?.end();
    stroke = undefined;
    speak();
  };
  canvas.onfocus = () =>
    update({ cursor: state.cursor ?? (canvas.matches(":focus-visible") ? state.scene.from : null) });
  canvas.onblur = () => {
    stroke = undefined;
    update({ cursor: null });
  };
}

export function startShortcuts() {
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]") || event.altKey) return;
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      (key === "y" || event.shiftKey ? redo : undo)(); // Also in a field, whose own undo knows of fields alone.
    } else if (takesText(event.target) || choosesOption(event)) {
      return;
    } else if (brushKeys[key]) {
      update({ brush: brushKeys[key] });
    } else {
      if (!shortcuts[key] || element(shortcuts[key]).closest("[hidden]")) return;
      element(shortcuts[key]).click();
    }
    event.preventDefault();
  });
}
