import { call, invoke, withMemory } from "./call.js";
import { whole } from "./checks.js";
import { Field } from "./field.js";
import { allocate, INT, put } from "./layouts.js";
import {
  CHEAPEST,
  CLOSEST,
  fieldRequest,
  reachRequest,
  routeRequest,
  routesOf,
  SHORTEST,
  TRADEOFFS,
} from "./requests.js";
import { handleOf, Resource } from "./resource.js";
import { FIELD_QUERY, PROGRESS, QUERY } from "./structs.js";

/** @import {Finder} from "./finder.js" */
/** @import {FieldOptions, QueryOptions, Radius, ReachOptions} from "./options.js" */
/** @import {Point, Points} from "./points.js" */
/** @import {Route} from "./route.js" */

/** @typedef {{routes: any[], field: number} | null} Outcome The engine's, or null if there is no route. */

/**
 * A search that is spread over frames: see `Finder.begin`. Until it is done or freed, its Finder serves nothing else.
 * @template Result
 */
export class Task extends Resource {
  /** @internal */ _resultOf;
  /** @internal @type {{result: Result} | {error: unknown} | undefined} */ _end;

  /** How much it has done so far. The same task does the same work on every machine. */
  work = 0;

  /** @internal @param {number} handle @param {(outcome: Outcome) => Result} resultOf */
  constructor(handle, resultOf) {
    super(handle);
    this._resultOf = resultOf;
  }

  /**
   * Goes on for so much work, or a little more, and says whether the task is done. It throws what the same call
   * would at once, or a GridChangedError if the grid has been edited since the last slice.
   * @param {number} work about one cell, or one tile of 64, for each unit
   */
  run(work) {
    const slice = BigInt(work === Infinity ? Number.MAX_SAFE_INTEGER : whole(work, "work", 1));
    if (!this._end) this._runSlice(handleOf(this, Task), slice);
    if (this._end && "error" in this._end) throw this._end.error;
    return this.done;
  }

  /** Whether it has ended. */
  get done() {
    return this._end !== undefined;
  }

  /** What the same call would return at once. It throws unless the task has ended well. @returns {Result} */
  get result() {
    if (!this._end) throw new Error("the task is not done; call run until that returns true");
    if ("error" in this._end) throw this._end.error;
    return this._end.result;
  }

  /** @internal @param {bigint} handle @param {bigint} work */
  _runSlice(handle, work) {
    withMemory(() => {
      const at = allocate(PROGRESS.size);
      try {
        const hasRoute = invoke("sapper_task_run", handle, work, at);
        const progress = PROGRESS.read(at);
        this.work = progress.work;
        if (progress.done) this._end = { result: this._resultOf(hasRoute ? progress : null) };
      } catch (error) {
        this._end = { error };
      }
    });
    if (this._end) this.free();
  }
}

/** The methods of a Finder that search. Each takes the same arguments, and returns a Task that has done nothing yet. */
export class TaskMaker {
  /** @internal */ _finder;
  /** @internal */ _floors;

  /** @internal @param {Finder} finder */
  constructor(finder) {
    this._finder = finder;
    this._floors = finder.grid._floors;
  }

  /** @param {Point} start @param {Points} goal @param {QueryOptions} [options] @returns {Task<Route | null>} */
  shortest(start, goal, options = {}) {
    return this._route(SHORTEST, start, goal, options);
  }

  /** @param {Point} start @param {Points} goal @param {QueryOptions} [options] @returns {Task<Route | null>} */
  cheapest(start, goal, options = {}) {
    return this._route(CHEAPEST, start, goal, options);
  }

  /** @param {Point} start @param {Points} goal @param {QueryOptions} [options] @returns {Task<Route>} */
  closest(start, goal, options = {}) {
    return /** @type {Task<Route>} */ (this._route(CLOSEST, start, goal, options));
  }

  /** @param {Point} start @param {Points} goal @param {QueryOptions} [options] @returns {Task<Route[]>} */
  tradeoffs(start, goal, options = {}) {
    const query = routeRequest(this._floors, TRADEOFFS, start, goal, options);
    return new Task(this._search(query), (outcome) => routesOf(outcome && outcome.routes, this._floors));
  }

  /** @param {Point} start @param {Points} goal @param {ReachOptions} [options] @returns {Task<boolean>} */
  reachable(start, goal, options = {}) {
    return new Task(this._search(reachRequest(this._floors, start, goal, options)), (outcome) => outcome !== null);
  }

  /** @param {Points} goals @param {FieldOptions & Radius} [options] @returns {Task<Field>} */
  fieldTo(goals, options = {}) {
    return this._field(goals, false, options);
  }

  /** @param {Points} starts @param {FieldOptions} [options] @returns {Task<Field>} */
  fieldFrom(starts, options = {}) {
    return this._field(starts, true, options);
  }

  /** The field is stale until the task is done, and is its result. @param {Field} field @returns {Task<Field>} */
  repair(field) {
    const handle = call("sapper_task_repair", () => [this._finder._live(), handleOf(field, Field)], INT);
    return new Task(handle, () => field);
  }

  /** @internal @param {object} query @returns {number} */
  _search(query) {
    return call("sapper_task_search", () => [this._finder._live(), put(QUERY, query)], INT);
  }

  /**
   * @internal
   * @param {number} question @param {Point} start @param {Points} goal @param {QueryOptions} options
   * @returns {Task<Route | null>}
   */
  _route(question, start, goal, options) {
    const query = routeRequest(this._floors, question, start, goal, options);
    return new Task(this._search(query), (outcome) => outcome && routesOf(outcome.routes, this._floors)[0]);
  }

  /** @internal @param {Points} ends @param {boolean} fromStarts @param {FieldOptions} options */
  _field(ends, fromStarts, options) {
    const { query, reused, fieldOf } = fieldRequest(this._finder.grid, ends, fromStarts, options);
    const handle = call("sapper_task_field", () => [this._finder._live(), put(FIELD_QUERY, query), reused], INT);
    return new Task(handle, (outcome) => fieldOf(outcome?.field ?? 0));
  }
}
