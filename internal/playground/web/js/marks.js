// Draws routes, with their breaks, jumps and links, and the start and goal. Each differs in shape as well as in colour.

import { addCell, centreOf, pixelAt } from "./cells.js";
import { colour } from "./colours.js";
import { distance, squares } from "./layout.js";
import { clamp, pointOf, wallsBroken } from "./scene.js";

/** @import { Pen } from "./cells.js" */

/** @param {Frame} frame */
const lineWidth = ({ scale, density }) => clamp(scale * 0.2, 2 * density, 8 * density);

/** The radius of the start and the goal, which stay large enough to grab. @param {Frame} frame */
export const endRadius = ({ scale, density }) => clamp(scale * 0.52, 9 * density, 17 * density);

/**
 * Returns a curve between two pixels. It bends to its own left, or with a negative rise to its right.
 * @param {Point} from @param {Point} to @param {number} rise
 */
function arc(from, to, rise) {
  const bend = rise / (distance(from, to) || 1);
  const pulled = (/** @type {number} */ share) => ({
    x: (from.x + to.x) / 2 + (to.y - from.y) * bend * share,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bend * share,
  });
  const [control, path] = [pulled(1), new Path2D()];
  path.moveTo(from.x, from.y);
  path.quadraticCurveTo(control.x, control.y, to.x, to.y);
  return { path, from, to, middle: pulled(0.5), lastHeading: { x: to.x - control.x, y: to.y - control.y } };
}

/** Two links that run opposite ways bend apart. @param {Frame} frame @param {Point} fromCell @param {Point} toCell */
export function linkArc(frame, fromCell, toCell) {
  const [from, to] = [centreOf(frame, fromCell), centreOf(frame, toCell)];
  return arc(from, to, Math.max(distance(from, to) * 0.14, frame.scale));
}

/**
 * Returns a route's moves along the ground, its jumps and its links, and the cells where it breaks walls.
 * @param {Frame} frame @param {Scene} scene @param {Route} route
 */
function shapesOf(frame, scene, route) {
  const { cells = [], actions = "" } = route;
  const [ground, jumps, links] = [new Path2D(), new Path2D(), new Path2D()];
  const steps = cells.map((cell) => pointOf(scene, cell));
  const points = steps.map((step) => centreOf(frame, step));
  const rise = Math.max(Math.min(frame.scale * 1.2, 50 * frame.density), 14 * frame.density);
  points.forEach((to, i) => {
    const from = points[i - 1];
    // Every jump bends upwards, or else to one side.
    if (actions[i] === "j") jumps.addPath(arc(from, to, to.x >= from.x ? rise : -rise).path);
    if (actions[i] === "l") links.addPath(linkArc(frame, steps[i - 1], steps[i]).path);
    if (actions[i] === "j" || actions[i] === "l") ground.moveTo(to.x, to.y);
    ground.lineTo(to.x, to.y);
  });
  return { ground, jumps, links, steps, breaks: wallsBroken(scene, route).map((cell) => centreOf(frame, cell)) };
}

/**
 * Shades all that a large unit covers, from its top left cells.
 * @param {Pen} pen @param {Frame} frame @param {Scene} scene @param {Point[]} cells @param {string} opacity in hex
 */
export function drawFootprints(pen, frame, { rules: { size } }, cells, opacity) {
  if (size === 1 || frame.layout !== squares) return;
  const all = new Path2D();
  for (const cell of cells) {
    const { x, y } = pixelAt(frame, cell);
    all.roundRect(x, y, size * frame.scale, size * frame.scale, frame.scale * 0.3);
  }
  pen.fillStyle = colour("route") + opacity;
  pen.fill(all);
}

/** @param {Pen} pen @param {Path2D} path @param {string} ink @param {number} width */
export function stroke(pen, path, ink, width) {
  Object.assign(pen, { strokeStyle: ink, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.stroke(path);
}

/** @param {Pen} pen @param {Frame} frame @param {Scene} scene @param {Route} route */
export function drawRoute(pen, frame, scene, route) {
  const { ground, jumps, links, steps, breaks } = shapesOf(frame, scene, route);
  const width = lineWidth(frame);
  drawFootprints(pen, frame, scene, steps, "2b");
  stroke(pen, links, colour("casing"), width + 3 * frame.density);
  stroke(pen, links, colour("link"), width);
  stroke(pen, ground, colour("casing"), width + 3 * frame.density);
  stroke(pen, ground, colour("route"), width);
  stroke(pen, jumps, "#3d2e00", width + 2.5 * frame.density);
  stroke(pen, jumps, colour("jump"), width);
  const radius = clamp(frame.scale * 0.46, 5 * frame.density, 16 * frame.density);
  for (const { x, y } of breaks) {
    const diamond = new Path2D(`M${x} ${y - radius} l${radius} ${radius} ${-radius} ${radius} ${-radius} ${-radius}z`);
    stroke(pen, diamond, colour("casing"), 3 * frame.density);
    pen.fillStyle = colour("break");
    pen.fill(diamond);
  }
}

/** Draws the routes that were not chosen. @param {Pen} pen @param {Frame} frame @param {Scene} scene @param {Route[]} routes */
export function drawFaintRoutes(pen, frame, scene, routes) {
  const all = new Path2D(); // As one path, a shared stretch is no darker than the rest.
  for (const route of routes) {
    const { ground, jumps } = shapesOf(frame, scene, route);
    all.addPath(ground);
    all.addPath(jumps);
  }
  stroke(pen, all, `${colour("route")}38`, lineWidth(frame) * 0.45);
}

/** The signs on the two ends, in a circle of radius 10. */
const signs = { start: "M-3-5.2 5.6 0-3 5.2z", goal: "M-4.2-5.6H5.4L2.8-2.4 5.4.8H-2.5V6H-4.2z" };

/** @param {Pen} pen @param {Frame} frame @param {Point} p @param {"start" | "goal"} role */
export function drawEnd(pen, frame, p, role) {
  const { x, y } = centreOf(frame, p);
  const unit = endRadius(frame) / 10;
  const disc = new Path2D();
  disc.arc(0, 0, 10, 0, 2 * Math.PI);
  pen.save();
  pen.setTransform(unit, 0, 0, unit, x, y);
  Object.assign(pen, { shadowColor: "#00000059", shadowBlur: 5 * frame.density, shadowOffsetY: frame.density });
  stroke(pen, disc, colour("casing"), 3);
  pen.shadowColor = "transparent";
  pen.fillStyle = colour(role);
  pen.fill(disc);
  pen.fillStyle = "#ffffff";
  pen.fill(new Path2D(signs[role]));
  pen.restore();
}

/** @param {Pen} pen @param {Frame} frame @param {Point} p @param {string} ink */
export function drawOutline(pen, frame, p, ink) {
  const box = new Path2D();
  addCell(box, frame, p, Math.max(frame.scale, 7 * frame.density));
  stroke(pen, box, ink, 2 * frame.density);
}
