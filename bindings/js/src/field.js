import { call, invoke, withMemory } from "./call.js";
import { checkOptions, number, outputArray } from "./checks.js";
import { memory } from "./engine.js";
import { allocate, budgetOf, copyOut, doublesAt, doublesFromInts, INT, packedList, POINT, put } from "./layouts.js";
import { packedPoints } from "./points.js";
import { handleOf, Resource } from "./resource.js";
import { ACTIONS, Route } from "./route.js";
import { AMOUNTS, MOVE, POINTS, ROUTES } from "./structs.js";

/** @import {Point, Points} from "./points.js" */

const PACKED_POINTS = packedList(2);
/** @import {Action} from "./route.js" */

/** @typedef {{budget?: number}} Purse What a unit has left to spend: by default, all that the field was made with. */

/**
 * @template {Float64Array | Int32Array} T
 * @typedef {Purse & {into?: T}} ReadOptions `into` is an array to fill and return, in place of a new one.
 */

/**
 * @typedef {object} StepOptions
 * @property {number | ArrayLike<number>} [budget] what the units have left to spend: one amount, or one for each
 * @property {Int32Array} [into] an array to fill and return. It may be the units' own, which then moves them
 * @property {Int8Array} [actions] gets each unit's action, numbered as in `Route.packed`, or -1 if it has no route
 * @property {Float64Array} [prices] gets what each unit's step spends
 */

/** Where the fields of sapper_move lie. */
const [ACTION_AT, PRICE_AT] = [8, 16];

/**
 * The answer for every cell, from one search: see `Finder.fieldTo` and `Finder.fieldFrom`. After an edit of the grid
 * its methods throw a StaleFieldError, until `Finder.repair` has brought it up to date.
 *
 * In its arrays, the value of x,y is at `y * width + x`.
 */
export class Field extends Resource {
  /** The avoided cells, which all its routes share. @internal @type {Int32Array} */
  _avoided = new Int32Array();

  /** @internal @param {number} handle @param {{width: number, height: number}} size */
  constructor(handle, size) {
    super(handle);
    /** @readonly */
    this.width = size.width;
    /** @readonly */
    this.height = size.height;
  }

  /**
   * Returns the length of each cell's route, or Infinity where there is none.
   * @param {ReadOptions<Float64Array>} [options] @returns {Float64Array}
   */
  lengths(options = {}) {
    return this._read(Float64Array, options, (handle, budget, at, count, into) => {
      invoke("sapper_field_get", handle, budget, at, 0, 0);
      return copyOut(doublesAt(at, count), into);
    });
  }

  /**
   * Returns what each cell's route spends, or 0 where there is none.
   * @param {ReadOptions<Float64Array>} [options] @returns {Float64Array}
   */
  spent(options = {}) {
    return this._read(Float64Array, options, (handle, budget, at, count, into) => {
      invoke("sapper_field_get", handle, budget, 0, at, 0);
      return copyOut(doublesFromInts(at, count), into);
    });
  }

  /**
   * Returns the cell that each cell moves to, as `y * width + x`, in a field to goals. A goal, and a cell with no
   * route, is its own next cell.
   * @param {ReadOptions<Int32Array>} [options] @returns {Int32Array}
   */
  nextCells(options = {}) {
    return this._read(Int32Array, options, (handle, budget, at, count, into) => {
      invoke("sapper_field_next_cells", handle, budget, at);
      return copyOut(new Int32Array(memory().buffer, at, count), into);
    });
  }

  /**
   * Returns where `next` takes each of some units, as x and y in turn. One that is at a goal, or has no route, stays.
   * @param {Points} units fastest as an Int32Array @param {StepOptions} [options] @returns {Int32Array}
   */
  nextSteps(units, options = {}) {
    checkOptions(options, ["budget", "into", "actions", "prices"]);
    const cells = packedPoints(units, "units");
    const count = cells.length / 2;
    const { budget = Infinity } = options;
    const budgets = typeof budget === "object" ? budget : [budget];
    if (budgets === budget && budgets?.length !== count)
      throw new RangeError(`${count} units take one budget or ${count}, not ${budgets?.length}`);
    const into = outputArray(options.into, "into", Int32Array, 2 * count) ?? new Int32Array(2 * count);
    const actions = outputArray(options.actions, "actions", Int8Array, count);
    const prices = outputArray(options.prices, "prices", Float64Array, count);
    withMemory(() => {
      const at = allocate(count * MOVE.size);
      invoke("sapper_field_next_moves", handleOf(this, Field), put(PACKED_POINTS, cells), put(AMOUNTS, budgets), at);
      const view = memory();
      for (let i = 0, move = at; i < count; i++, move += MOVE.size) {
        into[2 * i] = view.getInt32(move, true);
        into[2 * i + 1] = view.getInt32(move + 4, true);
        if (actions) actions[i] = view.getInt32(move + ACTION_AT, true);
        if (prices) prices[i] = INT.read(move + PRICE_AT);
      }
    });
    return into;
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
    return found && new Route({ ...found[0], avoided: this._avoided });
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
   * Checks the options, and lends memory in the engine for a value for each cell.
   * @internal
   * @template {Float64Array | Int32Array} T
   * @param {new (length: number) => T} kind @param {ReadOptions<T>} options
   * @param {(handle: bigint, budget: bigint, at: number, count: number, into?: T) => T} read
   */
  _read(kind, options, read) {
    const [budget, count] = [budgetIn(options, ["budget", "into"]), this.width * this.height];
    const into = outputArray(options.into, "into", kind, count);
    const bytes = count * kind.prototype.BYTES_PER_ELEMENT;
    return withMemory(() => read(handleOf(this, Field), budget, allocate(bytes), count, into));
  }
}

/** @param {Purse} options */
function budgetIn(options, names = ["budget"]) {
  checkOptions(options, names);
  const { budget = Infinity } = options;
  return budgetOf(budget);
}
