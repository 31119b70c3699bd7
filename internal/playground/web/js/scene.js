// Reading and editing scenes.

import { extentOf, sum } from "./layout.js";

/** @type {Tile} */
export const plainFloor = { kind: "floor", cost: 1, strength: 1 };

/** @type {Scene} */
export const blankScene = {
  width: 1,
  height: 1,
  palette: [plainFloor],
  cells: new Uint16Array(1),
  from: { x: 0, y: 0 },
  to: { x: 0, y: 0 },
  rules: {
    question: "shortest",
    moves: "four",
    breakPrice: 0,
    jumpPrice: 0,
    jumpSpan: 1,
    budget: null,
    breakLength: 0,
    diagonal: null,
    size: 1,
  },
  links: [],
  thinWalls: [],
};

/** Whether the cells stand for numbers, in the judge problem that has no grid. @param {Scene} scene */
export const isLine = (scene) => scene.problem === "1697";

/** @param {Scene} scene */
export const hasDiagonals = (scene) => scene.rules.moves.startsWith("eight");

/** @param {Scene} scene */
export const isPriced = ({ rules, links }) =>
  rules.breakPrice > 0 || rules.jumpPrice > 0 || links.some(({ price }) => price > 0);

/** @param {Scene} scene @param {Point} p */
export const contains = (scene, p) => p.x >= 0 && p.y >= 0 && p.x < scene.width && p.y < scene.height;

/** @param {Scene} scene @param {Point} p */
export const indexOf = (scene, p) => p.y * scene.width + p.x;

/** @param {Scene} scene @param {number} cell */
export const pointOf = (scene, cell) => ({ x: cell % scene.width, y: Math.floor(cell / scene.width) });

/** @param {Scene} scene @param {Point} p */
export const tileAt = (scene, p) => scene.palette[scene.cells[indexOf(scene, p)]];

/** @param {Scene} scene @param {Point} p */
export const isFloor = (scene, p) => contains(scene, p) && tileAt(scene, p).kind === "floor";

/** @param {Scene} scene @param {Point} p */
export const nameOf = (scene, p) => (isLine(scene) ? String(indexOf(scene, p)) : `${p.x},${p.y}`);

/** @param {Point} a @param {Point} b */
export const samePoint = (a, b) => a.x === b.x && a.y === b.y;

/** @param {Tile} a @param {Tile} b */
export const sameTile = (a, b) =>
  a.kind === b.kind && a.cost === b.cost && a.strength === b.strength && a.oneWay === b.oneWay;

/** @param {Scene} a @param {Scene} b */
export const sameSize = (a, b) => a.width === b.width && a.height === b.height;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Scene} scene @param {Point} p */
export const nearestCell = (scene, p) => ({ x: clamp(p.x, 0, scene.width - 1), y: clamp(p.y, 0, scene.height - 1) });

/** @param {Scene} scene @returns {Camera} */
export const wholeMap = (scene) => ({ zoom: 1, centre: { x: extentOf(scene).x / 2, y: extentOf(scene).y / 2 } });

/** A large unit breaks all the walls that a move newly covers. @param {Scene} scene @param {Route} route */
export function wallsBroken(scene, { cells = [], actions = "" }) {
  const { size } = scene.rules;
  const footprint = Array.from({ length: size * size }, (_, i) => ({ x: i % size, y: Math.floor(i / size) }));
  const under = (/** @type {number} */ cell) => footprint.map((offset) => sum(pointOf(scene, cell), offset));
  return cells.flatMap((cell, i) => {
    if (actions[i] !== "b") return [];
    const before = under(cells[i - 1]);
    const isNew = (/** @type {Point} */ p) => !before.some((other) => samePoint(p, other));
    return under(cell).filter((p) => contains(scene, p) && tileAt(scene, p).kind === "wall" && isNew(p));
  });
}

/**
 * Returns the scene with a tile at the points, or the same scene if that changes nothing.
 * @param {Scene} scene @param {Point[]} points @param {Tile} tile
 * @returns {Scene}
 */
export function painted(scene, points, tile) {
  const isEnd = (/** @type {Point} */ p) => samePoint(p, scene.from) || samePoint(p, scene.to);
  const changed = points.filter(
    (p) => contains(scene, p) && !sameTile(tileAt(scene, p), tile) && (tile.kind === "floor" || !isEnd(p)),
  );
  if (changed.length === 0 || isLine(scene)) return scene;
  const known = scene.palette.findIndex((other) => sameTile(other, tile));
  const cells = scene.cells.slice();
  for (const p of changed) cells[indexOf(scene, p)] = known < 0 ? scene.palette.length : known;
  return { ...scene, cells, palette: known < 0 ? [...scene.palette, tile] : scene.palette };
}

/**
 * Returns the scene with its start or its goal as near p as it can be with the whole unit on the map.
 * @param {Scene} scene @param {"from" | "to"} end @param {Point} p
 * @returns {Scene}
 */
export function withEnd(scene, end, p) {
  const { width, height, rules } = scene;
  const at = nearestCell(scene, { x: Math.min(p.x, width - rules.size), y: Math.min(p.y, height - rules.size) });
  // A route on the line may pass its goal by one.
  if (isLine(scene) && indexOf(scene, at) === scene.cells.length - 1) at.x--;
  return samePoint(scene[end], at) ? scene : { ...scene, [end]: at };
}

/** A large unit would hang off the map at a goal on its right or bottom edge. @param {Scene} scene */
export const withGoalInside = (scene) => withEnd(scene, "to", scene.to);
