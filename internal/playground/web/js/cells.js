// What the layers of the canvas share: the places of cells, and a picture with a pixel for each.

import { extentOf, squares } from "./layout.js";
import { indexOf } from "./scene.js";

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */

/** @param {Frame} frame @param {Point} place */
export const pixelAt = ({ left, top, scale }, place) => ({ x: left + place.x * scale, y: top + place.y * scale });

/** @param {Frame} frame @param {Point} p */
export const centreOf = (frame, p) => pixelAt(frame, frame.layout.centre(p));

/**
 * Adds the shape of a cell to a path.
 * @param {Path2D} path @param {Frame} frame @param {Point} p @param {number} [size] in pixels, if not the cell's own
 */
export function addCell(path, frame, p, size = frame.scale) {
  const { x, y } = centreOf(frame, p);
  if (frame.layout === squares) return path.roundRect(x - size / 2, y - size / 2, size, size, size * 0.18);
  // Ending where it began closes the shape. In a long path, closePath is slow.
  frame.layout.sides.forEach(({ ends: [from, to] }, i) => {
    if (i === 0) path.moveTo(x + from.x * size, y + from.y * size);
    path.lineTo(x + to.x * size, y + to.y * size);
  });
}

/** The side of a cell in CSS pixels, which decides how much detail it can show. @param {Frame} frame */
export const cellSize = (frame) => frame.scale / frame.density;

/** Small hexagons are drawn as rectangles, which is far quicker and looks much the same. @param {Frame} frame */
export const showsHexagons = (frame) => frame.layout !== squares && cellSize(frame) >= 8;

/** Returns the columns and rows in view, the ends excluded. @param {Frame} frame @param {Scene} scene */
export function inView({ scale, left, top, width, height, layout }, scene) {
  const first = layout.cellAt({ x: -left / scale, y: -top / scale });
  const last = layout.cellAt({ x: (width - left) / scale, y: (height - top) / scale });
  // A hexagon reaches into the rows and columns beside its own.
  return {
    x0: Math.max(0, first.x - 1),
    y0: Math.max(0, first.y - 1),
    x1: Math.min(scene.width, last.x + 2),
    y1: Math.min(scene.height, last.y + 2),
  };
}

/** @param {Frame} frame @param {Scene} scene @param {(p: Point) => void} visit */
export function eachInView(frame, scene, visit) {
  const { x0, y0, x1, y1 } = inView(frame, scene);
  for (let y = y0; y < y1; y++) for (let x = x0; x < x1; x++) visit({ x, y });
}

/**
 * Writes in a cell, if the text fits. A large cell has room for it in a corner, clear of the route.
 * @param {Pen} pen @param {Frame} frame @param {Point} p @param {string} text
 */
export function writeIn(pen, frame, p, text) {
  const size = Math.min(frame.scale * 0.42, (frame.scale * 1.4) / text.length, 14 * frame.density);
  if (size < 8 * frame.density) return;
  const { x, y } = centreOf(frame, p);
  const inCorner = cellSize(frame) >= 48;
  const shift = inCorner ? frame.scale * (showsHexagons(frame) ? 0.27 : 0.36) : 0;
  pen.font = `500 ${Math.round(size)}px system-ui, sans-serif`;
  pen.textAlign = inCorner ? "left" : "center";
  pen.fillText(text, x - shift, y - shift + size * (inCorner ? 0.75 : 0.36));
}

/** A picture with a pixel for each cell, which is quick to draw however many are in view. */
export class CellImage {
  #canvas = new OffscreenCanvas(1, 1);
  #image = new ImageData(1, 1);

  /** @param {Scene} scene @param {(pixels: Uint32Array) => void} fill is given transparent pixels */
  set({ width, height }, fill) {
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      this.#canvas = new OffscreenCanvas(width, height);
    }
    fill(new Uint32Array(this.#image.data.buffer).fill(0));
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }

  /** @param {Pen} pen @param {Frame} frame @param {Scene} scene */
  draw(pen, frame, scene) {
    if (showsHexagons(frame)) return this.#drawHexagons(pen, frame, scene);
    const [{ scale, left, top }, extent] = [frame, extentOf(scene)];
    pen.imageSmoothingEnabled = scale < 3 && !Number.isInteger(scale); // Uneven cells would make a moiré.
    pen.drawImage(this.#canvas, left, top, extent.x * scale, extent.y * scale);
  }

  /** @param {Pen} pen @param {Frame} frame @param {Scene} scene */
  #drawHexagons(pen, frame, scene) {
    const { data } = this.#image;
    eachInView(frame, scene, (p) => {
      const at = 4 * indexOf(scene, p);
      if (data[at + 3] === 0) return;
      const hexagon = new Path2D();
      addCell(hexagon, frame, p, frame.scale - frame.density); // The gaps make the grid.
      pen.fillStyle = `rgb(${data[at]} ${data[at + 1]} ${data[at + 2]} / ${data[at + 3] / 255})`;
      pen.fill(hexagon);
    });
  }
}
