// Draws what lies over the ground: thin walls, one-way cells and links.

import { cellSize, centreOf, eachInView, pixelAt } from "./cells.js";
import { colour } from "./colours.js";
import { format } from "./i18n.js";
import { borderBetween } from "./layout.js";
import { linkArc, stroke } from "./marks.js";
import { exitOf } from "./passages.js";
import { clamp, tileAt } from "./scene.js";

/** @import { Pen } from "./cells.js" */

/** The sizes of a cell, in CSS pixels, from which it shows each detail. */
const arrowsFrom = 6;
const termsFrom = 14;

/** Adds the head of an arrow. @param {Path2D} path @param {Point} tip @param {Point} heading @param {number} size */
function addHead(path, tip, heading, size) {
  const scale = size / Math.hypot(heading.x, heading.y);
  const [x, y] = [heading.x * scale, heading.y * scale];
  path.moveTo(tip.x - x - y, tip.y - y + x);
  path.lineTo(tip.x, tip.y);
  path.lineTo(tip.x - x + y, tip.y - y - x);
}

/** @param {Pen} pen @param {Frame} frame @param {Scene} scene */
function drawOneWays(pen, frame, scene) {
  if (cellSize(frame) < arrowsFrom || !scene.palette.some((tile) => tile.oneWay)) return;
  const arrows = new Path2D();
  eachInView(frame, scene, (p) => {
    const heading = exitOf(frame.layout, tileAt(scene, p))?.heading;
    if (!heading) return;
    const [{ x, y }, ahead] = [centreOf(frame, p), frame.scale * 0.15];
    addHead(arrows, { x: x + heading.x * ahead, y: y + heading.y * ahead }, heading, frame.scale * 0.28);
  });
  stroke(pen, arrows, colour("link"), Math.max(frame.scale * 0.09, frame.density));
}

/** @param {Pen} pen @param {Frame} frame @param {Scene} scene */
function drawThinWalls(pen, frame, scene) {
  const walls = new Path2D();
  for (const [a, b] of scene.thinWalls) {
    const [from, to] = borderBetween(frame.layout, a, b)?.ends.map((end) => pixelAt(frame, end)) ?? [];
    if (!from) continue;
    walls.moveTo(from.x, from.y);
    walls.lineTo(to.x, to.y);
  }
  stroke(pen, walls, colour("bedrock"), clamp(frame.scale * 0.16, frame.density, 7 * frame.density));
}

/** Writes a link's length and price, as the queue does an entry's. @param {Pen} pen @param {Frame} frame @param {Link} link */
function writeTerms(pen, frame, { from, to, length, price }) {
  const { x, y } = linkArc(frame, from, to).middle;
  const text = price > 0 ? `${format(length)} · ${format(price)}` : format(length);
  Object.assign(pen, { font: `600 ${11 * frame.density}px system-ui, sans-serif`, textAlign: "center" });
  const [width, height] = [pen.measureText(text).width + 10 * frame.density, 16 * frame.density];
  pen.fillStyle = colour("link");
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
  pen.fill();
  pen.fillStyle = colour("casing");
  pen.fillText(text, x, y + 4 * frame.density);
}

/** @param {Pen} pen @param {Frame} frame @param {Scene} scene */
export function drawFences(pen, frame, scene) {
  drawOneWays(pen, frame, scene);
  drawThinWalls(pen, frame, scene);
}

/** Draws each link as an arrow from a ring. @param {Pen} pen @param {Frame} frame @param {Scene} scene */
export function drawLinks(pen, frame, scene) {
  const arrows = new Path2D();
  const size = clamp(frame.scale * 0.24, 3 * frame.density, 9 * frame.density);
  for (const link of scene.links) {
    const { path, from, to, lastHeading } = linkArc(frame, link.from, link.to);
    arrows.addPath(path);
    addHead(arrows, to, lastHeading, size);
    arrows.moveTo(from.x + size, from.y);
    arrows.arc(from.x, from.y, size, 0, 2 * Math.PI);
  }
  stroke(pen, arrows, colour("link"), 1.8 * frame.density);
  if (cellSize(frame) >= termsFrom) for (const link of scene.links) writeTerms(pen, frame, link);
}
