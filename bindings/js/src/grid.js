import { call } from "./call.js";
import { checkOptions, countOrDefault, describe, number, placeAmong, whole } from "./checks.js";
import { Layer } from "./layer.js";
import { FLAG, INT, put } from "./layouts.js";
import { checkPoint, located, pointsOf } from "./points.js";
import { handleOf } from "./resource.js";
import { layoutOf } from "./rules.js";
import { Shaped } from "./shaped.js";
import { FENCE, FENCES, LINK, LINKS, POINTS } from "./structs.js";

/** @import {Floors, Point, Points} from "./points.js" */
/** @import {Hex} from "./rules.js" */

/** @typedef {typeof FLOOR | typeof WALL | typeof BEDROCK} Kind */

/** A cell that is walked on. */
export const FLOOR = 0;
/** A cell that is broken or jumped, where the rules give a price. */
export const WALL = 1;
/** A cell that is never entered or jumped. */
export const BEDROCK = 2;

/**
 * @typedef {object} Link A one-way move between any two cells: stairs, a teleporter or a ferry.
 * @property {Point} from
 * @property {Point} to where the unit must stand on floor
 * @property {number} [length] whatever the cells cost. It is 1 by default, and may be 0
 * @property {number} [price] what it spends of the budget
 * @property {number | bigint} [closedTo] it shuts out a unit if this shares a bit with its rules' `unit`
 */

/** @typedef {"x" | "y" | "xy"} Wrap The edges that join: left and right, top and bottom, or both. */

/**
 * @typedef {object} Shape
 * @property {number} [depth] how many floors there are. If it is given, every point has a z
 * @property {Wrap} [wrap]
 */

/** @template Values @typedef {{costs?: Values, terrain?: Values, heights?: Values}} Layers */

const LAYER_NAMES = /** @type {const} */ (["cells", "costs", "terrain", "heights"]);
const OPTIONS = [...LAYER_NAMES, "depth", "wrap"];

/** A grid of cells, with any links and fences between them. It stays in the engine between queries. */
export class Grid extends Shaped {
  /**
   * Makes a grid that is all floor, but for any layers that are given. Each is a flat array, row by row and floor by
   * floor, and is copied.
   * @param {number} width @param {number} height of each floor
   * @param {{cells?: ArrayLike<number | boolean>} & Layers<ArrayLike<number>> & Shape} [options]
   */
  constructor(width, height, options = {}) {
    if (Array.isArray(width)) throw new TypeError("new Grid takes a width and a height; for rows, use Grid.fromRows");
    if (Array.isArray(options) || ArrayBuffer.isView(options))
      throw new TypeError("name the array: {cells}, {costs}, {terrain} or {heights}");
    checkOptions(options, OPTIONS);
    const depth = countOrDefault(options.depth, "depth") || 1;
    const wrap = options.wrap === undefined ? 0 : 1 + placeAmong(options.wrap, "wrap", ["x", "y", "xy"]);
    const size = [whole(width, "width"), whole(whole(height, "height") * depth, "the count of rows")].map(BigInt);
    const _floors = options.depth === undefined ? undefined : { width, height, depth };
    super(
      call("sapper_map_new", () => size, INT),
      { width, height, _floors },
    );
    /** The edges that join, if any. @readonly */
    this.wrap = options.wrap;
    if (depth > 1 || wrap) call("sapper_map_set_shape", () => [this._live(), BigInt(depth), BigInt(wrap)]);
    for (const name of LAYER_NAMES) {
      if (options[name] !== undefined) this[name].setAll(options[name]);
    }
  }

  /**
   * Makes a grid from an array of rows, in which 0 is floor, 1 is a wall and 2 is bedrock. A `depth` divides them
   * into floors.
   * @param {ArrayLike<ArrayLike<number | boolean>>} rows
   * @param {Layers<ArrayLike<ArrayLike<number>>> & Shape} [options] the layers are rows too
   */
  static fromRows(rows, options = {}) {
    checkOptions(options, OPTIONS.slice(1));
    const { depth, wrap, ...layers } = options;
    const width = rows?.[0]?.length;
    const given = Object.entries({ cells: rows, ...layers }).filter(
      ([name, its]) => name === "cells" || its !== undefined,
    );
    const flat = Object.fromEntries(given.map(([name, its]) => [name, flatten(its, width, name)]));
    const height = rows.length / (countOrDefault(depth, "depth") || 1);
    if (!Number.isInteger(height)) throw new RangeError(`${rows.length} rows do not divide into ${depth} floors`);
    return new Grid(width, height, { ...flat, depth, wrap });
  }

  /** Each cell's kind: FLOOR, WALL or BEDROCK. @returns {Layer<Uint8Array, Kind>} */
  get cells() {
    return new Layer(this, "cells");
  }

  /** The length of a move into each cell, from 0 up. Infinity and NaN are bedrock. @returns {Layer<Float64Array>} */
  get costs() {
    return new Layer(this, "costs");
  }

  /** A number for each cell, to which each Finder's rules give a meaning. @returns {Layer<Uint32Array>} */
  get terrain() {
    return new Layer(this, "terrain");
  }

  /** Each cell's height, for the rules on climbing. One that is not finite is bedrock. @returns {Layer<Float64Array>} */
  get heights() {
    return new Layer(this, "heights");
  }

  /** Returns a cell's kind; short for `cells.get`. @param {Point} point */
  get(point) {
    return this.cells.get(point);
  }

  /** Makes a cell FLOOR, WALL or BEDROCK; short for `cells.set`. @param {Point} point @param {Kind} kind */
  set(point, kind) {
    this.cells.set(point, kind);
  }

  /** Returns a grid that shares nothing with this one. */
  clone() {
    const twin = new Grid(this.width, this.height, { depth: this._floors?.depth, wrap: this.wrap });
    twin.copyFrom(this);
    return twin;
  }

  /** Makes this equal to a grid of its shape, by editing what differs, so its fields can be repaired. @param {Grid} source */
  copyFrom(source) {
    const handle = handleOf(source, Grid);
    this._checkFloors(source, "the source");
    this._call("sapper_map_copy", () => [this._live(), handle]);
  }

  /** Adds a link. Several may join the same two cells. @param {Link} link */
  addLink(link) {
    this._call("sapper_map_add_link", () => [this._live(), putLink(link, this._floors)]);
  }

  /** Removes one link that is like this in every way, and says if there was one. @param {Link} link @returns {boolean} */
  removeLink(link) {
    return this._call("sapper_map_remove_link", () => [this._live(), putLink(link, this._floors)], FLAG);
  }

  /**
   * Links each of some cells to all the others.
   * @param {Points} cells
   * @param {number} [length] of each link, from 0 up
   */
  addPortal(cells, length = 1) {
    this._call("sapper_map_add_portal_of_length", () => [
      this._live(),
      put(POINTS, pointsOf(cells, "cell", this._floors)),
      number(length, "length"),
    ]);
  }

  /** Returns the links, in the reading order of the cells that they leave. @returns {Required<Link>[]} */
  links() {
    return this._call("sapper_map_links", () => [this._live()], LINKS).map((/** @type {Ends} */ ends) =>
      withFromAndTo(ends, this._floors),
    );
  }

  /** Stops every move from a cell to its neighbour, and not the way back. @param {Point} from @param {Point} to */
  addFence(from, to) {
    this._call("sapper_map_add_fences", () => [this._live(), put(FENCES, [endsOf(from, to, this._floors)])]);
  }

  /** Puts up a fence each way between two neighbours. @param {Point} from @param {Point} to */
  addThinWall(from, to) {
    this.addFence(from, to);
    this.addFence(to, from);
  }

  /**
   * Fences a cell so that it can be left only toward one neighbour, like a conveyor. That may lie outside the grid,
   * or across a wrapped edge. A cell that is one-way already is turned.
   * @param {Point} cell @param {Point} toward @param {{hex?: Hex}} [options] give `hex` if the cells are hexagons
   */
  addOneWay(cell, toward, options = {}) {
    checkOptions(options, ["hex"]);
    const hex = BigInt(layoutOf(options.hex));
    const [start, end] = [checkPoint(cell, "from", this._floors), checkPoint(toward, "to")];
    if (this._floors && toward.z !== cell.z)
      throw new RangeError(`a one-way cell is left on its own floor, so toward's z must be ${cell.z}`);
    end.y += start.y - cell.y;
    this._call("sapper_map_add_one_way", () => [this._live(), put(FENCE, { start, end }), hex]);
  }

  /** Takes a fence down, and says if it was there. @param {Point} from @param {Point} to @returns {boolean} */
  removeFence(from, to) {
    return this._call(
      "sapper_map_remove_fences",
      () => [this._live(), put(FENCES, [endsOf(from, to, this._floors)])],
      FLAG,
    );
  }

  /** Returns the fences, in the reading order of the cells that they stop a unit leaving. @returns {{from: Point, to: Point}[]} */
  fences() {
    return this._call("sapper_map_fences", () => [this._live()], FENCES).map((/** @type {Ends} */ ends) =>
      withFromAndTo(ends, this._floors),
    );
  }

  /** @internal @returns {bigint} */
  _live() {
    return handleOf(this, Grid);
  }
}

/** @typedef {{start: Point, end: Point}} Ends Those of a link or a fence, as sapper.h has them. */

/** @param {Link} link @param {Floors} floors */
function putLink(link, floors) {
  checkOptions(link, ["from", "to", "length", "price", "closedTo"]);
  const { from, to, length = 1, price = 0, closedTo = 0 } = link;
  return put(LINK, { ...endsOf(from, to, floors), length, price, closedTo });
}

/** @param {Point} from @param {Point} to @param {Floors} floors @returns {Ends} */
function endsOf(from, to, floors) {
  return { start: checkPoint(from, "from", floors), end: checkPoint(to, "to", floors) };
}

/** The inverse. @param {Ends} listed @param {Floors} floors */
function withFromAndTo({ start, end, ...others }, floors) {
  return { from: located(start, floors), to: located(end, floors), ...others };
}

/** @param {ArrayLike<ArrayLike<number | boolean>>} rows @param {number} width @param {string} name */
function flatten(rows, width, name) {
  if (!rows?.length) throw new TypeError(`${name} must be an array of one or more rows, not ${describe(rows)}`);
  const values = [];
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    if (row?.length === undefined)
      throw new TypeError(`row ${y} of the ${name} must be an array, not ${describe(row)}`);
    if (row.length !== width)
      throw new RangeError(`row ${y} of the ${name} has ${row.length} values, and the grid is ${width} wide`);
    for (let x = 0; x < width; x++) values.push(row[x]);
  }
  return values;
}
