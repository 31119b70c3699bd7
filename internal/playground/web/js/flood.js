// Draws a moment of a search: the cells visited, the frontier, and the way to the latest visit.

import { addCell, CellImage, cellSize, eachInView, writeIn } from "./cells.js";
import { colour, pixel } from "./colours.js";
import { blocksFrom } from "./ground.js";
import { drawOutline, drawRoute } from "./marks.js";
import { wayTo } from "./moment.js";
import { indexOf, isLine, pointOf } from "./scene.js";

/** @import { Pen } from "./cells.js" */

/** A cell darkens each time that it is visited, which shows the work that a budget adds. */
const opacities = [0.3, 0.42, 0.52, 0.6, 0.67, 0.73];
const distancesFrom = 20;

const image = new CellImage();

/** @param {Pen} pen @param {Frame} frame @param {Scene} scene @param {Moment} moment */
export function drawFlood(pen, frame, scene, moment) {
  const { trace, visits, queue, over } = moment;
  const { cell } = trace.entries;
  const inks = opacities.map((opacity) => pixel(colour("visited"), opacity));
  const frontier = pixel(colour("frontier"));
  const roomy = cellSize(frame) >= blocksFrom;
  const times = new Uint8Array(scene.cells.length);
  image.set(scene, (pixels) => {
    for (let i = 0; i < visits; i++) {
      const at = cell[trace.visits.entry[i]];
      if (times[at] < inks.length) pixels[at] = inks[times[at]++];
    }
    if (!roomy) for (const entry of queue) pixels[cell[entry]] = frontier;
  });
  image.draw(pen, frame, scene);
  if (roomy) drawFrontier(pen, frame, scene, new Set(queue.map((entry) => cell[entry])));
  if (cellSize(frame) >= distancesFrom && !isLine(scene)) drawDistances(pen, frame, scene, moment);

  const latest = trace.visits.entry[visits - 1];
  if (over && trace.route) {
    drawRoute(pen, frame, scene, trace.route);
  } else if (visits > 0 && !over) {
    drawRoute(pen, frame, scene, wayTo(trace, latest));
    drawOutline(pen, frame, pointOf(scene, cell[latest]), colour("ink"));
  }
}

/**
 * Draws each queued cell as a token, round which its kind and its visits still show.
 * @param {Pen} pen @param {Frame} frame @param {Scene} scene @param {Set<number>} queued
 */
function drawFrontier(pen, frame, scene, queued) {
  const side = frame.scale * (cellSize(frame) < distancesFrom ? 0.68 : 0.82);
  pen.fillStyle = colour("frontier");
  eachInView(frame, scene, (p) => {
    if (!queued.has(indexOf(scene, p))) return;
    const token = new Path2D();
    addCell(token, frame, p, side);
    pen.fill(token);
  });
}

/** Writes the best that each cell has been queued with. @param {Pen} pen @param {Frame} frame @param {Scene} scene @param {Moment} moment */
function drawDistances(pen, frame, scene, { trace: { entries }, pushed }) {
  const values = scene.rules.question === "cheapest" ? entries.spent : entries.length;
  const best = new Float64Array(scene.cells.length).fill(Infinity);
  for (let i = 0; i < pushed; i++) best[entries.cell[i]] = Math.min(best[entries.cell[i]], values[i]);
  pen.fillStyle = `${colour("ink")}dd`;
  eachInView(frame, scene, (p) => {
    const value = best[indexOf(scene, p)];
    if (value < Infinity) writeIn(pen, frame, p, String(Math.round(value * 10) / 10));
  });
}
