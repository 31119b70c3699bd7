import { call } from "./call.js";
import { put } from "./layouts.js";
import { located, writePoint } from "./points.js";
import { ROUTE, ROUTES } from "./structs.js";

/** @import {Floors, Point} from "./points.js" */

/** @typedef {"start" | "walk" | "break" | "jump" | "link"} Action How a step reaches its cell. */

/** @type {Action[]} */
export const ACTIONS = ["start", "walk", "break", "jump", "link"];

/** @param {Int32Array} steps the engine's @param {Floors} floors */
function unpackPoints(steps, floors) {
  /** @type {Point[]} */
  const points = new Array(steps.length / 3);
  for (let i = 0; i < points.length; i++) points[i] = located({ x: steps[3 * i], y: steps[3 * i + 1] }, floors);
  return points;
}

/** @param {Int32Array} steps the engine's */
function unpackActions(steps) {
  return Array.from({ length: steps.length / 3 }, (_, i) => ACTIONS[steps[3 * i + 2]]);
}

/** Returns x, y, z and an action for each step. @param {Int32Array} steps the engine's @param {Floors} floors */
function packOnFloors(steps, floors) {
  const packed = new Int32Array((steps.length / 3) * 4);
  for (let i = 0; i < steps.length / 3; i++) {
    writePoint(packed, 4 * i, steps[3 * i], steps[3 * i + 1], floors);
    packed[4 * i + 3] = steps[3 * i + 2];
  }
  return packed;
}

/** A way from a start to a goal. It has no memory in the engine, and needs no freeing. */
export class Route {
  /** @internal */ _hex;
  /** @internal */ _avoided;
  /** @internal */ _steps;
  /** @internal */ _floors;
  /**
   * What has been read so far. It is an object of its own, since users may freeze the route.
   * @internal @type {{points?: Point[], actions?: Action[]}}
   */
  _unpacked = {};

  /**
   * @internal
   * @param {{length: number, spent: number, hex: number, goal: number, steps: Int32Array, avoided: Int32Array}} found
   * @param {Floors} floors
   */
  constructor(found, floors) {
    /** The sum of its moves' lengths, which is not the number of its points. @readonly */
    this.length = found.length;
    /** The sum of its moves' prices. @readonly */
    this.spent = found.spent;
    /**
     * The number of the goal that it reached, from 0. It is null if there are several and it has no points, or if
     * `closest` fell short.
     * @readonly
     */
    this.goal = found.goal < 0 ? null : found.goal;
    /**
     * The steps, with no object made for any: x, y, on floors z, and an action for each. The actions are 0 for the
     * start, 1 for a walk, 2 for a break, 3 for a jump and 4 for a link.
     * @readonly
     * @type {Int32Array}
     */
    this.packed = floors ? packOnFloors(found.steps, floors) : found.steps;
    this._steps = found.steps;
    this._floors = floors;
    this._hex = found.hex;
    this._avoided = found.avoided;
  }

  /** The cells from the start to the goal, both included, or none if only the totals were asked for. @returns {Point[]} */
  get points() {
    return (this._unpacked.points ??= unpackPoints(this._steps, this._floors));
  }

  /** How each point is reached. A jump or a link is listed where it lands. @returns {Action[]} */
  get actions() {
    return (this._unpacked.actions ??= unpackActions(this._steps));
  }

  /** Returns the route with only its ends, its turns, and where one action gives way to another. @returns {Route} */
  corners() {
    return new Route(call("sapper_corners", () => [putRoute(this)], ROUTES)[0], this._floors);
  }

  /** Returns plain data, for `JSON.stringify` or `postMessage`. */
  toJSON() {
    return {
      length: this.length,
      spent: this.spent,
      goal: this.goal,
      points: unpackPoints(this._steps, this._floors),
      actions: unpackActions(this._steps),
    };
  }
}

/** @param {Route} route */
export function putRoute(route) {
  const { length, spent, _hex: hex, _steps: steps, _avoided: avoided } = route;
  return put(ROUTE, { length, spent, hex, steps, avoided, goal: route.goal ?? -1 });
}
