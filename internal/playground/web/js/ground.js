// Draws the map itself.

import { CellImage, cellSize, eachInView, inView, showsHexagons, writeIn } from "./cells.js";
import { colour, coloursOf, mix, pixel } from "./colours.js";
import { extentOf, squares } from "./layout.js";
import { contains, indexOf, isLine, tileAt } from "./scene.js";
import { state } from "./store.js";

/** @import { Pen } from "./cells.js" */

/** The sizes of a cell, in CSS pixels, from which it shows each detail. */
export const blocksFrom = 11;
const gridFrom = 6;
const numbersFrom = 20;

const image = new CellImage();
/** What the image was made from. @type {{cells?: Uint16Array, theme?: string, blocks?: boolean, colours: string[]}} */
let drawn = { colours: [] };

/** @param {Pen} pen @param {Frame} frame @param {Scene} scene */
export function drawGround(pen, frame, scene) {
  const { cells, palette } = scene;
  const blocks = frame.layout === squares && cellSize(frame) >= blocksFrom;
  if (drawn.cells !== cells || drawn.theme !== state.theme || drawn.blocks !== blocks) {
    drawn = { cells, theme: state.theme, blocks, colours: coloursOf(palette) };
    const inks = drawn.colours.map((hex, i) => pixel(blocks && palette[i].kind !== "floor" ? colour("floor") : hex));
    image.set(scene, (pixels) => {
      for (let i = 0; i < cells.length; i++) pixels[i] = inks[cells[i]];
    });
  }
  image.draw(pen, frame, scene);
  if (blocks) drawBlocks(pen, frame, scene);
  if (frame.layout === squares && cellSize(frame) >= gridFrom) drawGrid(pen, frame, scene);
  if (!showsHexagons(frame)) drawBorder(pen, frame, scene);
}

/** Draws walls and bedrock as raised blocks, rounded where they stand free. @param {Pen} pen @param {Frame} frame @param {Scene} scene */
function drawBlocks(pen, frame, scene) {
  const { scale, left, top } = frame;
  const isOpen = (/** @type {number} */ x, /** @type {number} */ y) =>
    contains(scene, { x, y }) && tileAt(scene, { x, y }).kind === "floor";
  const lip = Math.round(scale * 0.11);
  /** @type {string[]} */
  const shades = [];
  eachInView(frame, scene, ({ x, y }) => {
    if (isOpen(x, y)) return;
    const [north, east, south, west] = [isOpen(x, y - 1), isOpen(x + 1, y), isOpen(x, y + 1), isOpen(x - 1, y)];
    const radii = [north && west, north && east, south && east, south && west].map((free) => (free ? scale * 0.24 : 0));
    const block = (/** @type {string} */ fill, /** @type {number} */ height) => {
      pen.fillStyle = fill;
      pen.beginPath();
      pen.roundRect(left + x * scale, top + y * scale, scale, height, radii);
      pen.fill();
    };
    const tile = scene.cells[indexOf(scene, { x, y })];
    if (south) block((shades[tile] ??= mix(drawn.colours[tile], "#000000", 0.22)), scale);
    block(drawn.colours[tile], south ? scale - lip : scale);
  });
}

/** @param {Pen} pen @param {Frame} frame @param {Scene} scene */
function drawGrid(pen, frame, scene) {
  const { scale, left, top } = frame;
  const { x0, y0, x1, y1 } = inView(frame, scene);
  const line = Math.max(1, Math.floor(frame.density));
  pen.fillStyle = `${colour("grid")}12`;
  for (let x = x0 + 1; x < x1; x++)
    pen.fillRect(Math.round(left + x * scale), top + y0 * scale, line, (y1 - y0) * scale);
  for (let y = y0 + 1; y < y1; y++)
    pen.fillRect(left + x0 * scale, Math.round(top + y * scale), (x1 - x0) * scale, line);
}

/** @param {Pen} pen @param {Frame} frame @param {Scene} scene */
function drawBorder(pen, { scale, left, top }, scene) {
  const extent = extentOf(scene);
  Object.assign(pen, { strokeStyle: `${colour("grid")}2e`, lineWidth: 1 });
  pen.strokeRect(left - 0.5, top - 0.5, extent.x * scale + 1, extent.y * scale + 1);
}

/** Writes each strength and cost that is not 1 or, on the line, each cell's number. @param {Pen} pen @param {Frame} frame @param {Scene} scene */
export function drawGroundNumbers(pen, frame, scene) {
  if (cellSize(frame) < numbersFrom) return;
  eachInView(frame, scene, (p) => {
    const { kind, cost, strength } = tileAt(scene, p);
    const value = kind === "wall" ? strength : cost;
    if (!isLine(scene) && (value === 1 || kind === "bedrock")) return;
    pen.fillStyle = kind === "wall" ? `${colour("floor")}cc` : `${colour("ink")}${isLine(scene) ? "cc" : "59"}`;
    writeIn(pen, frame, p, isLine(scene) ? String(indexOf(scene, p)) : value === 0.5 ? "½" : String(value));
  });
}
