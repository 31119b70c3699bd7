// Which part of the map a canvas shows.

import { centreOf } from "./cells.js";
import { extentOf, layoutOf } from "./layout.js";
import { clamp, wholeMap } from "./scene.js";
import { state, update } from "./store.js";

/** In CSS pixels. */
const margin = 12;
const largestCell = 96;

/** @param {HTMLCanvasElement} canvas */
function fittingScale({ width, height }) {
  const room = 2 * margin * devicePixelRatio;
  const extent = extentOf(state.scene);
  const scale = Math.min((width - room) / extent.x, (height - room) / extent.y);
  return clamp(scale, 0.01, largestCell * devicePixelRatio);
}

/** @param {HTMLCanvasElement} canvas @returns {Frame} */
export function frameOf(canvas) {
  const { width, height } = canvas;
  const { zoom, centre } = state.camera;
  const exact = fittingScale(canvas) * zoom;
  const scale = exact < 8 ? exact : Math.floor(exact); // Whole pixels keep the edges of cells sharp.
  const [left, top] = [Math.round(width / 2 - centre.x * scale), Math.round(height / 2 - centre.y * scale)];
  return { scale, left, top, width, height, density: devicePixelRatio, layout: layoutOf(state.scene) };
}

/**
 * Returns the place on the map that is under a point of the window.
 * @param {HTMLCanvasElement} canvas @param {Point} client
 */
export function placeAt(canvas, client) {
  const { scale, left, top, density } = frameOf(canvas);
  const box = canvas.getBoundingClientRect();
  return { x: ((client.x - box.left) * density - left) / scale, y: ((client.y - box.top) * density - top) / scale };
}

/** Looks at a place, without letting the map slide out of view. @param {HTMLCanvasElement} canvas @param {Camera} camera */
function look(canvas, { zoom, centre }) {
  const scale = fittingScale(canvas) * zoom;
  const within = (/** @type {number} */ value, /** @type {number} */ cells, /** @type {number} */ pixels) => {
    const half = Math.min((pixels / 2 - margin * devicePixelRatio) / scale, cells / 2);
    return clamp(value, half, cells - half);
  };
  const { x: width, y: height } = extentOf(state.scene);
  update({
    camera: { zoom, centre: { x: within(centre.x, width, canvas.width), y: within(centre.y, height, canvas.height) } },
  });
}

/** Zooms, keeping one place still. @param {HTMLCanvasElement} canvas @param {number} factor @param {Point} [still] */
export function zoomBy(canvas, factor, still = state.camera.centre) {
  const { zoom: before, centre } = state.camera;
  const zoom = clamp(before * factor, 1, (largestCell * devicePixelRatio) / fittingScale(canvas));
  const shrink = before / zoom;
  look(canvas, {
    zoom,
    centre: { x: still.x + (centre.x - still.x) * shrink, y: still.y + (centre.y - still.y) * shrink },
  });
}

/** Slides the map, by CSS pixels. @param {HTMLCanvasElement} canvas @param {number} dx @param {number} dy */
export function panBy(canvas, dx, dy) {
  const { scale, density } = frameOf(canvas);
  const { zoom, centre } = state.camera;
  look(canvas, { zoom, centre: { x: centre.x - (dx * density) / scale, y: centre.y - (dy * density) / scale } });
}

/** Brings a cell into view. @param {HTMLCanvasElement} canvas @param {Point} cell */
export function reveal(canvas, cell) {
  const frame = frameOf(canvas);
  const { scale, width, height, density } = frame;
  const [{ x, y }, room] = [centreOf(frame, cell), 1.5 * scale];
  panBy(canvas, (clamp(x, room, width - room) - x) / density, (clamp(y, room, height - room) - y) / density);
}

export const showWholeMap = () => update({ camera: wholeMap(state.scene) });
