// The links, thin walls and one-way cells of a scene. Each edit returns the same scene if it changes nothing.

import { borderBetween, layoutOf } from "./layout.js";
import { contains, isFloor, samePoint } from "./scene.js";

/** @param {Point[]} wall @param {Point[]} cells */
const isBetween = (wall, cells) => cells.every((cell) => wall.some((p) => samePoint(p, cell)));

/** @param {Scene} scene @param {Point[]} cells */
export const hasThinWall = (scene, cells) => scene.thinWalls.some((wall) => isBetween(wall, cells));

/** @param {Scene} scene @param {Point[]} cells @returns {Scene} */
export function withThinWall(scene, cells) {
  if (!cells.every((cell) => contains(scene, cell)) || hasThinWall(scene, cells)) return scene;
  return { ...scene, thinWalls: [...scene.thinWalls, cells] };
}

/**
 * Takes down the thin walls between two cells, or all round one.
 * @param {Scene} scene @param {Point[]} cells @returns {Scene}
 */
export function withoutThinWalls(scene, cells) {
  const thinWalls = scene.thinWalls.filter((wall) => !isBetween(wall, cells));
  return thinWalls.length < scene.thinWalls.length ? { ...scene, thinWalls } : scene;
}

/** Adds a link, in place of any that goes the same way. @param {Scene} scene @param {Link} link @returns {Scene} */
export function withLink(scene, link) {
  if (!contains(scene, link.from) || samePoint(link.from, link.to)) return scene;
  const others = scene.links.filter(({ from, to }) => !samePoint(from, link.from) || !samePoint(to, link.to));
  return { ...scene, links: [...others, link] };
}

/** @param {Scene} scene @param {Point} cell @returns {Scene} */
export function withoutLinksAt(scene, cell) {
  const links = scene.links.filter(({ from, to }) => !samePoint(from, cell) && !samePoint(to, cell));
  return links.length < scene.links.length ? { ...scene, links } : scene;
}

/** Returns the side by which a tile must be left, if it has one. @param {Layout} layout @param {Tile} tile */
export const exitOf = (layout, tile) => layout.sides.find(({ name }) => name === tile.oneWay);

/** @param {Scene} scene @param {(tile: Tile) => unknown} test */
const hasTile = (scene, test) => scene.palette.some((tile, i) => test(tile) && scene.cells.includes(i));

/** @param {Scene} scene */
export const hasPassages = (scene) =>
  scene.links.length + scene.thinWalls.length > 0 || hasTile(scene, (tile) => tile.oneWay);

/** @param {Scene} scene */
export const hasBlockedLinks = (scene) => scene.links.some(({ to }) => !isFloor(scene, to));

/** Whether some were drawn on cells of another shape, and belong to a side that these lack. @param {Scene} scene */
export function hasIdlePassages(scene) {
  const layout = layoutOf(scene);
  return (
    scene.thinWalls.some(([a, b]) => !borderBetween(layout, a, b)) ||
    hasTile(scene, (tile) => tile.oneWay && !exitOf(layout, tile))
  );
}
