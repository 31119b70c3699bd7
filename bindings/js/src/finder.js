import { call, invoke, withMemory } from "./call.js";
import { checkOptions, countOrDefault, describe } from "./checks.js";
import { CAUSES } from "./diagnosis.js";
import { Field } from "./field.js";
import { Grid } from "./grid.js";
import { Layer } from "./layer.js";
import { allocate, doublesAt, doublesFromInts, FLAG, INT, POINT, put } from "./layouts.js";
import { TAKES, termsOf } from "./options.js";
import { checkPoint, located, pointsOf } from "./points.js";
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
import { putRoute, Route } from "./route.js";
import { rulesOf } from "./rules.js";
import { StepLayer } from "./steps.js";
import { DIAGNOSIS, FIELD_QUERY, INDEX, MATRIX_QUERY, POINTS, QUERY, ROUTES, RULES, SIGHT } from "./structs.js";
import { TaskMaker } from "./task.js";

/** @import {Diagnosis} from "./diagnosis.js" */
/** @import {FieldOptions, Limits, QueryOptions, Radius, ReachOptions} from "./options.js" */
/** @import {Floors, Point, Points} from "./points.js" */
/** @import {Rules} from "./rules.js" */

const DEFAULT_MEMORY_LIMIT = 2 ** 30; // all of WebAssembly's memory is 4 GiB, and garbage takes its share

/** The grids that hold one Finder's costs, and go with it. @type {WeakSet<object>} */
const unshared = new WeakSet();

/** What `Finder.buildIndex` builds. Any number of Finders may share it. */
export class Index extends Resource {
  /** @internal @param {{handle: number, method: number, bytes: number}} built */
  constructor(built) {
    super(built.handle);
    /** What it holds. Landmarks gain less than hub labels. @readonly */
    this.method = /** @type {const} */ (["nothing", "landmarks", "hub labels"])[built.method];
    /** The memory that it keeps. @readonly */
    this.bytes = built.bytes;
  }
}

/**
 * Searches one grid under one unit's rules. It sees edits at once, and keeps its scratch memory between searches, so
 * make one and keep it. Where a goal may be several points, the route may reach any.
 */
export class Finder extends Resource {
  /** @internal @type {Floors} */ _floors;

  /** @param {Grid} grid @param {Rules} [rules] */
  constructor(grid, rules = {}) {
    const [map, plain] = [handleOf(grid, Grid), rulesOf(rules)];
    const owner = ownerOf(rules.costs, grid);
    const steps = rules.steps === undefined ? 0 : Number(handleOf(rules.steps, StepLayer));
    if (rules.steps) grid._checkFloors(rules.steps, "the step layer");
    const limit = BigInt(countOrDefault(rules.memoryLimit, "memoryLimit") || DEFAULT_MEMORY_LIMIT);
    super(
      call(
        "sapper_finder_new",
        () => [map, put(RULES, { ...plain, costsFrom: Number(owner._live()), steps }), limit],
        INT,
      ),
    );
    /** @readonly */
    this.grid = grid;
    this._floors = grid._floors;
    /** Its own costs, if the rules gave it some. @readonly @type {Layer<Float64Array> | undefined} */
    this.costs = rules.costs === undefined ? undefined : owner.costs;
  }

  /** Frees its memory now, and any costs that it alone has. The garbage collector does that too, but late. */
  free() {
    super.free();
    if (this.costs && unshared.has(this.costs._owner)) this.costs._owner.free();
  }

  /**
   * Returns the route of least length and, among those, of least spent, or null if there is none.
   * @param {Point} start @param {Points} goal @param {QueryOptions} [options] @returns {Route | null}
   */
  shortest(start, goal, options = {}) {
    return this._routes(SHORTEST, start, goal, options)[0] ?? null;
  }

  /**
   * Returns the route of least spent and, among those, of least length, or null if there is none.
   * @param {Point} start @param {Points} goal @param {QueryOptions} [options] @returns {Route | null}
   */
  cheapest(start, goal, options = {}) {
    return this._routes(CHEAPEST, start, goal, options)[0] ?? null;
  }

  /**
   * Returns the shortest route to the reachable cell that is nearest a goal. There always is one.
   * @param {Point} start @param {Points} goal @param {QueryOptions} [options] @returns {Route}
   */
  closest(start, goal, options = {}) {
    return this._routes(CLOSEST, start, goal, options)[0];
  }

  /**
   * Returns the trade-off curve: routes of which each spends more than the last, and is shorter. It may be empty.
   * @param {Point} start @param {Points} goal @param {QueryOptions} [options] @returns {Route[]}
   */
  tradeoffs(start, goal, options = {}) {
    return this._routes(TRADEOFFS, start, goal, options);
  }

  /**
   * Says whether there is a route, on the grid as it would be after the `trial` edits. The grid is left alone.
   * @param {Point} start @param {Points} goal @param {ReachOptions} [options] @returns {boolean}
   */
  reachable(start, goal, options = {}) {
    const query = reachRequest(this._floors, start, goal, options);
    return call("sapper_search", () => [this._live(), put(QUERY, query), 0]);
  }

  /**
   * Says why there is no route. It loosens one of the terms at a time, so it may take several searches.
   * @param {Point} start @param {Points} goal @param {QueryOptions} [options] @returns {Diagnosis}
   */
  diagnose(start, goal, options = {}) {
    const query = routeRequest(this._floors, SHORTEST, start, goal, options);
    const found = call("sapper_diagnose", () => [this._live(), put(QUERY, query)], DIAGNOSIS);
    return { ...found, cause: CAUSES[found.cause] };
  }

  /**
   * Returns the nearest cell at which the unit stands on floor, which is the cell itself if it does there. It suits a
   * click on a wall. For the nearest cell that can be reached, use `closest`.
   * @param {Point} cell @param {{avoid?: Points}} [options] @returns {Point}
   */
  snap(cell, options = {}) {
    const { avoid } = termsOf(options, ["avoid"], this._floors);
    const layOut = () => [this._live(), put(POINT, checkPoint(cell, "cell", this._floors)), put(POINTS, avoid)];
    return located(call("sapper_snap", layOut, POINT), this._floors);
  }

  /**
   * Returns a route whose points are waypoints, and whose walks are straight lines at any angle. Each line is clear,
   * as `lineOfSight` says, keeps off the cells that the route avoided, and costs no more than what it replaces.
   * @param {Route} route @returns {Route}
   */
  smooth(route) {
    if (!(route instanceof Route)) throw new TypeError(`a Route is needed, not ${describe(route)}`);
    return new Route(call("sapper_smooth", () => [this._live(), putRoute(route), 0], ROUTES)[0], this._floors);
  }

  /**
   * Says whether the straight line between two cells' centres is clear. It is if the unit can stand on floor in every
   * cell that it touches, and it crosses no fence.
   * @param {Point} start @param {Point} end @param {{avoid?: Points}} [options] @returns {boolean}
   */
  lineOfSight(start, end, options = {}) {
    return this._sight(start, end, options).clear;
  }

  /**
   * Returns the last cell that such a line passes through before it is blocked, which is its end if it is clear.
   * @param {Point} start @param {Point} end @param {{avoid?: Points}} [options] @returns {Point}
   */
  castRay(start, end, options = {}) {
    return located(this._sight(start, end, options).last, this._floors);
  }

  /**
   * Returns the totals from each start to each goal, with one search for each start: `lengths[i][j]` is from the ith
   * to the jth. With no route they are Infinity and 0.
   * @param {Points} starts @param {Points} [goals] by default the starts
   * @param {Limits & {cheapest?: boolean}} [options] @returns {{lengths: Float64Array[], spent: Float64Array[]}}
   */
  matrix(starts, goals, options = {}) {
    const rows = pointsOf(starts, "start", this._floors);
    const columns = goals === undefined ? rows : pointsOf(goals, "goal", this._floors);
    const query = {
      starts: rows,
      goals: columns,
      terms: termsOf(options, TAKES.matrix, this._floors),
      cheapest: options.cheapest,
      workers: 1,
    };
    const rowBytes = 8 * columns.length;
    return withMemory(() => {
      const [lengths, spent] = [allocate(rows.length * rowBytes), allocate(rows.length * rowBytes)];
      invoke("sapper_matrix", this._live(), put(MATRIX_QUERY, query), lengths, spent);
      return {
        lengths: rows.map((_, i) => doublesAt(lengths + i * rowBytes, columns.length).slice()),
        spent: rows.map((_, i) => doublesFromInts(spent + i * rowBytes, columns.length).slice()),
      };
    });
  }

  /** Returns the routes from every cell to the nearest goal. @param {Points} goals @param {FieldOptions & Radius} [options] */
  fieldTo(goals, options = {}) {
    return this._field(goals, false, options);
  }

  /** Returns the routes to every cell from the nearest start. @param {Points} starts @param {FieldOptions} [options] */
  fieldFrom(starts, options = {}) {
    return this._field(starts, true, options);
  }

  /**
   * Brings a field up to date with the edits of the grid and of its ends. It must have been made under these rules, on
   * this grid. The time follows how many lengths change.
   * @param {Field} field
   */
  repair(field) {
    call("sapper_field_repair", () => [this._live(), handleOf(field, Field)]);
  }

  /**
   * Spreads a search, a field or a repair over frames: `finder.begin.shortest(start, goal)` returns a Task, whose `run`
   * does a slice of it.
   */
  get begin() {
    return new TaskMaker(this);
  }

  /**
   * Builds an index, and uses it. It speeds up the queries on a grid that seldom changes, under rules with nothing to
   * spend, and never changes a length. By default it keeps at most 64 bytes a cell.
   * @param {{memoryLimit?: number}} [options]
   */
  buildIndex(options = {}) {
    checkOptions(options, ["memoryLimit"]);
    const limit = BigInt(countOrDefault(options.memoryLimit, "memoryLimit"));
    return new Index(call("sapper_index_build", () => [this._live(), limit, 1n], INDEX));
  }

  /** Shares an index that was built under the same rules, or uses none. @param {Index | null} index */
  useIndex(index) {
    call("sapper_index_use", () => [this._live(), index === null ? 0n : handleOf(index, Index)]);
  }

  /** Whether it has an index, and no cell is now more open or cheaper than that knows. @returns {boolean} */
  get indexIsUsable() {
    return call("sapper_index_is_usable", () => [this._live()], FLAG);
  }

  /** @internal @returns {bigint} */
  _live() {
    return handleOf(this, Finder);
  }

  /**
   * @internal
   * @param {number} question @param {Point} start @param {Points} goal @param {QueryOptions} options @returns {Route[]}
   */
  _routes(question, start, goal, options) {
    const query = routeRequest(this._floors, question, start, goal, options);
    return routesOf(
      call("sapper_search", () => [this._live(), put(QUERY, query)], ROUTES),
      this._floors,
    );
  }

  /** @internal @param {Point} start @param {Point} end @param {{avoid?: Points}} options */
  _sight(start, end, options) {
    const { avoid } = termsOf(options, ["avoid"], this._floors);
    const [from, to] = [checkPoint(start, "start", this._floors), checkPoint(end, "end", this._floors)];
    const layOut = () => [this._live(), put(POINT, from), put(POINT, to), put(POINTS, avoid)];
    return call("sapper_line_of_sight", layOut, SIGHT);
  }

  /** @internal @param {Points} ends @param {boolean} fromStarts @param {FieldOptions} options @returns {Field} */
  _field(ends, fromStarts, options) {
    const { query, reused, fieldOf } = fieldRequest(this.grid, ends, fromStarts, options);
    return withMemory(() => {
      const at = put(INT, Number(reused));
      invoke("sapper_field_search", this._live(), put(FIELD_QUERY, query), at);
      return fieldOf(INT.read(at));
    });
  }
}

/** Returns the grid that holds a Finder's costs. @param {Rules["costs"]} costs @param {Grid} grid @returns {Grid} */
function ownerOf(costs, grid) {
  if (costs === undefined) return grid;
  if (!(costs instanceof Layer)) {
    const owner = new Grid(grid.width, grid.height, { costs, depth: grid._floors?.depth });
    unshared.add(owner);
    return owner;
  }
  if (!(costs._owner instanceof Grid)) throw new TypeError("costs cannot be a side of a StepLayer");
  if (costs._name !== "costs") throw new TypeError(`costs cannot be a grid's ${costs._name}`);
  grid._checkFloors(costs._owner, "the layer of costs");
  unshared.delete(costs._owner);
  return costs._owner;
}
