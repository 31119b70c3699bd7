import { call } from "./call.js";
import { put } from "./layouts.js";
import { ROUTE, ROUTES } from "./structs.js";

/** @import {Point} from "./points.js" */

/** @typedef {"start" | "walk" | "break" | "jump" | "link"} Action How a step reaches its cell. */

/** @type {Action[]} */
export const ACTIONS = ["start", "walk", "break", "jump", "link"];

/** @param {Int32Array} packed */
function unpackPoints(packed) {
  /** @type {Point[]} */
  const points = new Array(packed.length / 3);
  for (let i = 0; i < points.length; i++) points[i] = { x: packed[3 * i], y: packed[3 * i + 1] };
  return points;
}

/** @param {Int32Array} packed */
function unpackActions(packed) {
  return Array.from({ length: packed.length / 3 }, (_, i) => ACTIONS[packed[3 * i + 2]]);
}

/** A way from a start to a goal. It has no memory in the engine, and needs no freeing. */
export class Route {
  /** @internal */ _hex;
  /** @internal */ _avoided;
  /**
   * What has been read so far. It is an object of its own, since users may freeze the route.
   * @internal @type {{points?: Point[], actions?: Action[]}}
   */
  _unpacked = {};

  /** @internal @param {{length: number, spent: number, hex: number, steps: Int32Array, avoided: Int32Array}} found */
  constructor(found) {
    /** The sum of its moves' lengths, which is not the number of its points. @readonly */
    this.length = found.length;
    /** The sum of its moves' prices. @readonly */
    this.spent = found.spent;
    /**
     * The steps, with no object made for any: x, y and an action for each. The actions are 0 for the start, 1 for a
     * walk, 2 for a break, 3 for a jump and 4 for a link.
     * @readonly
     * @type {Int32Array}
     */
    this.packed = found.steps;
    this._hex = found.hex;
    this._avoided = found.avoided;
  }

  /** The cells from the start to the goal, both included, or none if only the totals were asked for. @returns {Point[]} */
  get points() {
    return (this._unpacked.points ??= unpackPoints(this.packed));
  }

  /** How each point is reached. A jump or a link is listed where it lands. @returns {Action[]} */
  get actions() {
    return (this._unpacked.actions ??= unpackActions(this.packed));
  }

  /** Returns the route with only its ends, its turns, and where one action gives way to another. @returns {Route} */
  corners() {
    return new Route(call("sapper_corners", () => [putRoute(this)], ROUTES)[0]);
  }

  /** Returns plain data, for `JSON.stringify` or `postMessage`. */
  toJSON() {
    return {
      length: this.length,
      spent: this.spent,
      points: unpackPoints(this.packed),
      actions: unpackActions(this.packed),
    };
  }
}

/** @param {Route} route */
export function putRoute(route) {
  const { length, spent, _hex: hex, packed: steps, _avoided: avoided } = route;
  return put(ROUTE, { length, spent, hex, steps, avoided });
}
