import { call, invoke, withMemory } from "./call.js";
import { checkOptions, number, outputArray, whole } from "./checks.js";
import { memory } from "./engine.js";
import { allocate, budgetOf, copyOut, doublesAt, doublesFromInts, INT, packedList, POINT, put } from "./layouts.js";
import { axesOf, checkPoint, located, packedPoints, writePoint } from "./points.js";
import { handleOf } from "./resource.js";
import { ACTIONS, Route } from "./route.js";
import { Shaped } from "./shaped.js";
import { facingOf, FACINGS } from "./sides.js";
import { AMOUNTS, END, LEGAL_MOVES, MOVE, POINTS, ROUTES } from "./structs.js";

/** @import {Point, Points} from "./points.js" */
/** @import {Action} from "./route.js" */
/** @import {Facing} from "./sides.js" */

const PACKED_POINTS = packedList(2);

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
 * @property {Uint8Array} [facings] the way that each unit faces, numbered as in `FACINGS`. The steps turn them
 */

/** @typedef {Purse & {facing?: Facing}} Unit A field to goals answers for any `facing`, and by default for its own. */

/**
 * @typedef {Point & {action: Action, price: number, facing: Facing, length: number, restLength: number, restSpent: number}} LegalMove
 * The last two are the totals of the field's route from there: Infinity and 0 if it has none.
 */

const { action: ACTION_AT, price: PRICE_AT } = MOVE.offsets;

/**
 * The answer for every cell, from one search: see `Finder.fieldTo` and `Finder.fieldFrom`. After an edit of the grid,
 * or of its ends, to read it throws a StaleFieldError until `Finder.repair` has brought it up to date.
 *
 * In its arrays, the value of x,y is at `y * width + x`, and each floor follows the one before.
 */
export class Field extends Shaped {
  /** The avoided cells, which all its routes share. @internal @type {Int32Array} */
  _avoided = new Int32Array();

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
   * Returns the cell that each cell moves to, as its place in such an array, in a field to goals. A goal, and a cell with no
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
   * Returns where `next` takes each of some units, as x, y and any z in turn. One at a goal, or with no route, stays.
   * @param {Points} units fastest as an Int32Array @param {StepOptions} [options] @returns {Int32Array}
   */
  nextSteps(units, options = {}) {
    checkOptions(options, ["budget", "into", "actions", "prices", "facings"]);
    const cells = packedPoints(units, "units", this._floors);
    const count = cells.length / 2;
    const floors = this._floors;
    const axes = axesOf(floors);
    const { budget = Infinity } = options;
    const budgets = typeof budget === "object" ? budget : [budget];
    if (budgets === budget && budgets?.length !== count)
      throw new RangeError(`${count} units take one budget or ${count}, not ${budgets?.length}`);
    const into = outputArray(options.into, "into", Int32Array, axes * count) ?? new Int32Array(axes * count);
    const actions = outputArray(options.actions, "actions", Int8Array, count);
    const prices = outputArray(options.prices, "prices", Float64Array, count);
    const facings = outputArray(options.facings, "facings", Uint8Array, count);
    withMemory(() => {
      const at = allocate(count * MOVE.size);
      const sides = facings ? allocate(count) : 0;
      if (facings) new Uint8Array(memory().buffer, sides, count).set(facings);
      invoke(
        "sapper_field_next_moves_facing",
        handleOf(this, Field),
        put(PACKED_POINTS, cells),
        sides,
        put(AMOUNTS, budgets),
        at,
      );
      facings?.set(new Uint8Array(memory().buffer, sides, count));
      const view = memory();
      for (let i = 0, move = at; i < count; i++, move += MOVE.size) {
        writePoint(into, axes * i, view.getInt32(move, true), view.getInt32(move + 4, true), floors);
        if (actions) actions[i] = view.getInt32(move + ACTION_AT, true);
        if (prices) prices[i] = INT.read(move + PRICE_AT);
      }
    });
    return into;
  }

  /**
   * Returns the route from a cell to a goal, or from a start to the cell, or null if there is none.
   * @param {Point} cell @param {Unit & {totalsOnly?: boolean}} [options] @returns {Route | null}
   */
  route(cell, options = {}) {
    const budget = budgetIn(options, ["budget", "facing", "totalsOnly"]);
    const at = checkPoint(cell, "cell", this._floors);
    const facing = options.facing === undefined ? [] : [BigInt(facingOf(options.facing))];
    const found = call(
      facing.length ? "sapper_field_route_facing" : "sapper_field_route",
      () => [handleOf(this, Field), put(POINT, at), ...facing, budget, options.totalsOnly ? 1n : 0n],
      ROUTES,
    );
    return found && new Route({ ...found[0], avoided: this._avoided }, this._floors);
  }

  /**
   * Returns the move that a unit should make, in a field to goals, or null if it has no route. At a goal it stays,
   * with the action "start". A cheapest field with a `maxLength` and something to spend throws, since the moves could
   * pass that length; follow its `route`.
   *
   * Given a `facing`, the move has the one after it, to give at the next call. Where turning costs, only such moves
   * together make the shortest route.
   * @param {Point} cell @param {Unit} [options]
   * @returns {(Point & {action: Action, price: number, facing?: Facing}) | null}
   */
  next(cell, options = {}) {
    const budget = budgetIn(options, ["budget", "facing"]);
    const at = checkPoint(cell, "cell", this._floors);
    const { facing } = options;
    if (facing === undefined) {
      return this._move(call("sapper_field_next", () => [handleOf(this, Field), put(POINT, at), budget], MOVE));
    }
    return withMemory(() => {
      const side = put(INT, facingOf(facing));
      const move = call("sapper_field_next_facing", () => [handleOf(this, Field), put(POINT, at), side, budget], MOVE);
      return move && { ...this._move(move), facing: FACINGS[INT.read(side)] };
    });
  }

  /**
   * Returns every move that the rules and the budget allow from a cell, best first, in a field to goals.
   * @param {Point} cell @param {Unit} [options] the facing is "any" by default @returns {LegalMove[]}
   */
  legalMoves(cell, options = {}) {
    const budget = budgetIn(options, ["budget", "facing"]);
    const at = checkPoint(cell, "cell", this._floors);
    const side = BigInt(facingOf(options.facing ?? "any"));
    const layOut = () => [handleOf(this, Field), put(POINT, at), side, budget];
    return call("sapper_field_legal_moves", layOut, LEGAL_MOVES).map(
      (/** @type {any} */ { move, facing, ...totals }) => ({
        ...this._move(move),
        facing: FACINGS[facing],
        ...totals,
      }),
    );
  }

  /**
   * Returns the goal that a cell's route reaches, or the start that it leaves, with its number. With no route it is null.
   * @param {Point} cell @param {Purse} [options] @returns {(Point & {number: number}) | null}
   */
  endOf(cell, options = {}) {
    const budget = budgetIn(options, ["budget"]);
    const at = checkPoint(cell, "cell", this._floors);
    const end = call("sapper_field_end_of", () => [handleOf(this, Field), put(POINT, at), budget], END);
    return end && { ...located(end.at, this._floors), number: end.number };
  }

  /**
   * Gives the field one more goal, or start, and returns its number. The field then needs `Finder.repair`.
   *
   * Its first ends are numbered from 0, and each new one takes the next. No number changes, or is used again. Lengths
   * are measured from the greatest head start that the field has ever had.
   * @param {Point} cell @param {{headStart?: number}} [options] @returns {number}
   */
  addEnd(cell, options = {}) {
    checkOptions(options, ["headStart"]);
    const at = checkPoint(cell, "cell", this._floors);
    const headStart = number(options.headStart ?? 0, "headStart");
    return call("sapper_field_add_end", () => [handleOf(this, Field), put(POINT, at), headStart], INT);
  }

  /** Takes away the goal, or the start, that has a number. The field then needs `Finder.repair`. @param {number} end */
  removeEnd(end) {
    call("sapper_field_remove_end", () => [handleOf(this, Field), BigInt(whole(end, "an end's number"))]);
  }

  /** @internal @param {{to: Point, action: number, price: number} | null} move */
  _move(move) {
    if (!move) return null;
    const { x, y, z } = located(move.to, this._floors);
    const action = ACTIONS[move.action];
    const { price } = move;
    return this._floors ? { x, y, z, action, price } : { x, y, action, price };
  }

  /** Returns the cells whose routes are at most so long: a movement range. @param {number} length @returns {Point[]} */
  within(length) {
    const cells = call("sapper_field_within", () => [handleOf(this, Field), number(length, "length")], POINTS);
    return this._floors ? cells.map((/** @type {Point} */ cell) => located(cell, this._floors)) : cells;
  }

  /**
   * Checks the options, and lends memory in the engine for a value for each cell.
   * @internal
   * @template {Float64Array | Int32Array} T
   * @param {new (length: number) => T} kind @param {ReadOptions<T>} options
   * @param {(handle: bigint, budget: bigint, at: number, count: number, into?: T) => T} read
   */
  _read(kind, options, read) {
    const [budget, count] = [budgetIn(options, ["budget", "into"]), this._cellCount];
    const into = outputArray(options.into, "into", kind, count);
    const bytes = count * kind.prototype.BYTES_PER_ELEMENT;
    return withMemory(() => read(handleOf(this, Field), budget, allocate(bytes), count, into));
  }
}

/** @param {Purse} options @param {string[]} names of all the options */
function budgetIn(options, names) {
  checkOptions(options, names);
  const { budget = Infinity } = options;
  return budgetOf(budget);
}
