// Points at the edge. The engine's have no z: its floors lie one below another, as they do in a flat array.

import { describe, whole } from "./checks.js";

/** @typedef {{x: number, y: number, z?: number}} Point A cell, from 0 at the top left. On floors it has a z. */
/** @typedef {Point | Iterable<Point> | Int32Array} Points One point, several, or x, y and any z in turn. */
/** @typedef {{width: number, height: number, depth: number} | undefined} Floors The size of a grid that has floors. */

/** How many numbers a point has. @param {Floors} floors */
export const axesOf = (floors) => (floors ? 3 : 2);

/** Returns the engine's point. @param {Point} point @param {string} name @param {Floors} [floors] @returns {Point} */
export function checkPoint(point, name, floors) {
  if (point?.x === undefined) {
    throw new TypeError(`${name} must be a point such as {x: 1, y: 2}, not ${describe(point)}`);
  }
  if (floors) return pointOnFloor(point, name, floors);
  const { x, y } = point;
  if (typeof x === "number" && typeof y === "number" && (x | 0) === x && (y | 0) === y) return { x, y };
  return { x: whole(x, `${name}'s x`, 0, 2 ** 24), y: whole(y, `${name}'s y`, 0, 2 ** 24) };
}

/** @param {Point} point @param {string} name @param {NonNullable<Floors>} floors */
function pointOnFloor(point, name, { width, height, depth }) {
  if (point.z === undefined) throw new TypeError(`${name} needs a z, since the grid has floors`);
  const { x, y } = checkPoint(point, name);
  const z = whole(point.z, `${name}'s z`);
  if (x < 0 || x >= width || y < 0 || y >= height || z < 0 || z >= depth) {
    throw new RangeError(`${name} ${x},${y},${z} is outside the ${width}×${height}×${depth} grid`);
  }
  return { x, y: z * height + y };
}

/** Returns a point that came from the engine. @param {Point} point @param {Floors} floors @returns {Point} */
export function located(point, floors) {
  return floors ? { x: point.x, y: point.y % floors.height, z: Math.floor(point.y / floors.height) } : point;
}

/** Returns the engine's points, in a new list. @param {Points} points @param {string} name @param {Floors} [floors] */
export function pointsOf(points, name, floors) {
  if (ArrayBuffer.isView(points)) {
    const [axes, parts] = [axesOf(floors), floors ? "x, y and z" : "x and y"];
    // Another type is more likely a mask of the cells, which would be misread.
    if (!(points instanceof Int32Array)) {
      throw new TypeError(`${name} must be points, or an Int32Array of ${parts} in turn, not ${describe(points)}`);
    }
    if (points.length % axes) {
      throw new RangeError(`${name} must hold ${parts} in turn, but has ${points.length} numbers`);
    }
    return Array.from({ length: points.length / axes }, (_, i) =>
      checkPoint({ x: points[axes * i], y: points[axes * i + 1], z: points[axes * i + axes - 1] }, name, floors),
    );
  }
  // The vectors of some game libraries are iterable too.
  if (typeof points !== "object" || points === null || "x" in points || !(Symbol.iterator in points)) {
    return [checkPoint(/** @type {Point} */ (points), name, floors)];
  }
  return Array.from(points, (point) =>
    checkPoint(typeof point === "number" ? /** @type {any} */ (points) : point, name, floors),
  );
}

/**
 * Returns the engine's x and y in turn. An Int32Array that has just those is returned as it is.
 * @param {Points} points @param {string} name @param {Floors} [floors]
 */
export function packedPoints(points, name, floors) {
  if (!floors && points instanceof Int32Array && points.length % 2 === 0) return points;
  const listed = pointsOf(points, name, floors);
  const packed = new Int32Array(2 * listed.length);
  for (let i = 0; i < listed.length; i++) {
    packed[2 * i] = listed[i].x;
    packed[2 * i + 1] = listed[i].y;
  }
  return packed;
}

/**
 * Writes a point that came from the engine into an array, as x, y and any z.
 * @param {Int32Array} array @param {number} at @param {number} x @param {number} y @param {Floors} floors
 */
export function writePoint(array, at, x, y, floors) {
  array[at] = x;
  array[at + 1] = floors ? y % floors.height : y;
  if (floors) array[at + 2] = y / floors.height;
}
