import { call, invoke, withMemory } from "./call.js";
import { checkOptions, number } from "./checks.js";
import { memory } from "./engine.js";
import { allocate, budgetOf, POINT, put, readDoubles, readInts } from "./layouts.js";
import { handleOf, Resource } from "./resource.js";
import { ACTIONS, Route } from "./route.js";
import { MOVE, POINTS, ROUTES } from "./structs.js";

/** @import {Point} from "./points.js" */
/** @import {Action} from "./route.js" */

/** @typedef {{budget?: number}} Purse What a unit has left to spend: by default, all that the field was made with. */

const [LENGTHS, SPENT, NEXT] = [0, 1, 2];

/**
 * The answer for every cell, from one search: see `Finder.fieldTo` and `Finder.fieldFrom`. After an edit of the grid
 * its methods throw a StaleFieldError, until `Finder.repair` has brought it up to date.
 *
 * In its arrays, the value of x,y is at `y * width + x`.
 */
export class Field extends Resource {
  /** @internal */ _avoided;

  /** @internal @param {number} handle @param {{width: number, height: number}} size @param {Point[]} avoided */
  constructor(handle, size, avoided) {
    super(handle);
    /** @readonly */
    this.width = size.width;
    /** @readonly */
    this.height = size.height;
    this._avoided = avoided;
  }

  /** Returns the length of each cell's route, or Infinity where there is none. @param {Purse} [options] @returns {Float64Array} */
  lengths(options = {}) {
    return this._array(LENGTHS, options, readDoubles);
  }

  /** Returns what each cell's route spends, or 0 where there is none. @param {Purse} [options] @returns {Float64Array} */
  spent(options = {}) {
    return this._array(SPENT, options, readInts);
  }

  /**
   * Returns the cell that each cell moves to, as `y * width + x`, in a field to goals. A goal, and a cell with no
   * route, is its own next cell.
   * @param {Purse} [options] @returns {Int32Array}
   */
  nextCells(options = {}) {
    return this._array(NEXT, options, (at, count) => {
      const xy = new Int32Array(memory().buffer, at, 2 * count);
      return new Int32Array(count).map((_, i) => xy[2 * i + 1] * this.width + xy[2 * i]);
    });
  }

  /**
   * Returns the route from a cell to a goal, or from a start to the cell, or null if there is none.
   * @param {Point} cell @param {Purse & {totalsOnly?: boolean}} [options] @returns {Route | null}
   */
  route(cell, options = {}) {
    const budget = budgetIn(options, ["budget", "totalsOnly"]);
    const totalsOnly = options.totalsOnly ? 1n : 0n;
    const found = call(
      "sapper_field_route",
      () => [handleOf(this, Field), put(POINT, cell, "cell"), budget, totalsOnly],
      ROUTES,
    );
    return found && new Route(found[0], this._avoided);
  }

  /**
   * Returns the move that a unit should make, in a field to goals, or null if it has no route. At a goal it stays,
   * with the action "start". A cheapest field with a `maxLength` and something to spend throws, since the moves could
   * pass that length; follow its `route`.
   * @param {Point} cell @param {Purse} [options] @returns {(Point & {action: Action, price: number}) | null}
   */
  next(cell, options = {}) {
    const move = call(
      "sapper_field_next",
      () => [handleOf(this, Field), put(POINT, cell, "cell"), budgetIn(options)],
      MOVE,
    );
    return move && { x: move.to.x, y: move.to.y, action: ACTIONS[move.action], price: move.price };
  }

  /** Returns the cells whose routes are at most so long: a movement range. @param {number} length @returns {Point[]} */
  within(length) {
    return call("sapper_field_within", () => [handleOf(this, Field), number(length, "length")], POINTS);
  }

  /**
   * @internal
   * @template T @param {number} which @param {Purse} options @param {(at: number, count: number) => T} read
   */
  _array(which, options, read) {
    return withMemory(() => {
      const [count, arrays] = [this.width * this.height, [0, 0, 0]];
      arrays[which] = allocate(8 * count);
      invoke("sapper_field_get", handleOf(this, Field), budgetIn(options), ...arrays);
      return read(arrays[which], count);
    });
  }
}

/** @param {Purse} options */
function budgetIn(options, names = ["budget"]) {
  checkOptions(options, names);
  const { budget = Infinity } = options;
  return budgetOf(budget);
}
