import { describe, whole } from "./checks.js";

/** @typedef {{x: number, y: number}} Point A cell, counted from 0 at the top left. */
/** @typedef {Point | Iterable<Point> | Int32Array} Points One point, several, or x and y in turn. */

/** @param {Point} point @param {string} name @returns {Point} */
export function checkPoint(point, name) {
  if (point?.x === undefined) {
    throw new TypeError(`${name} must be a point such as {x: 1, y: 2}, not ${describe(point)}`);
  }
  const { x, y } = point;
  if (typeof x === "number" && typeof y === "number" && (x | 0) === x && (y | 0) === y) return { x, y };
  return { x: whole(x, `${name}'s x`, 0, 2 ** 24), y: whole(y, `${name}'s y`, 0, 2 ** 24) };
}

/** Returns a list that shares nothing with the caller's. @param {Points} points @param {string} name */
export function pointsOf(points, name) {
  if (ArrayBuffer.isView(points)) {
    // Another type is more likely a mask of the cells, which would be misread.
    if (!(points instanceof Int32Array)) {
      throw new TypeError(`${name} must be points, or an Int32Array of x and y in turn, not ${describe(points)}`);
    }
    if (points.length % 2) throw new RangeError(`${name} must hold x and y in turn, but has ${points.length} numbers`);
    return Array.from({ length: points.length / 2 }, (_, i) =>
      checkPoint({ x: points[2 * i], y: points[2 * i + 1] }, name),
    );
  }
  // The vectors of some game libraries are iterable too.
  if (typeof points !== "object" || points === null || "x" in points || !(Symbol.iterator in points)) {
    return [checkPoint(/** @type {Point} */ (points), name)];
  }
  return Array.from(points, (point) =>
    checkPoint(typeof point === "number" ? /** @type {any} */ (points) : point, name),
  );
}

/** Returns x and y in turn. An Int32Array is returned as it is. @param {Points} points @param {string} name */
export function packedPoints(points, name) {
  if (points instanceof Int32Array && points.length % 2 === 0) return points;
  return Int32Array.from(pointsOf(points, name).flatMap(({ x, y }) => [x, y]));
}
