import { call } from "./call.js";
import { checkOptions, describe, number, whole } from "./checks.js";
import { Layer } from "./layer.js";
import { FLAG, INT, put } from "./layouts.js";
import { checkPoint, pointsOf } from "./points.js";
import { handleOf, Resource } from "./resource.js";
import { layoutOf } from "./rules.js";
import { FENCE, FENCES, LINK, LINKS, POINTS } from "./structs.js";

/** @import {Point, Points} from "./points.js" */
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

const LAYER_NAMES = /** @type {const} */ (["cells", "costs", "terrain"]);

/** A grid of cells, with any links and fences between them. It stays in the engine between queries. */
export class Grid extends Resource {
  /**
   * Makes a grid that is all floor, but for any layers that are given. Each is a flat array, row by row, and is copied.
   * @param {number} width @param {number} height
   * @param {{cells?: ArrayLike<number | boolean>, costs?: ArrayLike<number>, terrain?: ArrayLike<number>}} [layers]
   */
  constructor(width, height, layers = {}) {
    if (Array.isArray(width)) throw new TypeError("new Grid takes a width and a height; for rows, use Grid.fromRows");
    if (Array.isArray(layers) || ArrayBuffer.isView(layers))
      throw new TypeError("name the array: {cells}, {costs} or {terrain}");
    checkOptions(layers, LAYER_NAMES);
    super(call("sapper_map_new", () => [BigInt(whole(width, "width")), BigInt(whole(height, "height"))], INT));
    /** @readonly */
    this.width = width;
    /** @readonly */
    this.height = height;
    for (const name of LAYER_NAMES) {
      if (layers[name] !== undefined) this[name].setAll(layers[name]);
    }
  }

  /**
   * Makes a grid from an array of rows, in which 0 is floor, 1 is a wall and 2 is bedrock.
   * @param {ArrayLike<ArrayLike<number | boolean>>} rows
   * @param {{costs?: ArrayLike<ArrayLike<number>>, terrain?: ArrayLike<ArrayLike<number>>}} [layers] also as rows
   */
  static fromRows(rows, layers = {}) {
    checkOptions(layers, ["costs", "terrain"]);
    const width = rows?.[0]?.length;
    const given = Object.entries({ cells: rows, ...layers }).filter(
      ([name, its]) => name === "cells" || its !== undefined,
    );
    const flat = Object.fromEntries(given.map(([name, its]) => [name, flatten(its, width, name)]));
    return new Grid(width, rows.length, flat);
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
    const twin = new Grid(this.width, this.height);
    twin.copyFrom(this);
    return twin;
  }

  /** Makes this equal to a grid of its size, by editing what differs, so its fields can be repaired. @param {Grid} source */
  copyFrom(source) {
    call("sapper_map_copy", () => [this._live(), handleOf(source, Grid)]);
  }

  /** Adds a link. Several may join the same two cells. @param {Link} link */
  addLink(link) {
    call("sapper_map_add_link", () => [this._live(), putLink(link)]);
  }

  /** Removes one link that is like this in every way, and says if there was one. @param {Link} link @returns {boolean} */
  removeLink(link) {
    return call("sapper_map_remove_link", () => [this._live(), putLink(link)], FLAG);
  }

  /**
   * Links each of some cells to all the others.
   * @param {Points} cells
   * @param {number} [length] of each link, from 0 up
   */
  addPortal(cells, length = 1) {
    call("sapper_map_add_portal_of_length", () => [
      this._live(),
      put(POINTS, pointsOf(cells, "cell")),
      number(length, "length"),
    ]);
  }

  /** Returns the links, in the reading order of the cells that they leave. @returns {Required<Link>[]} */
  links() {
    return call("sapper_map_links", () => [this._live()], LINKS).map(withFromAndTo);
  }

  /** Stops every move from a cell to its neighbour, and not the way back. @param {Point} from @param {Point} to */
  addFence(from, to) {
    call("sapper_map_add_fences", () => [this._live(), put(FENCES, [endsOf(from, to)])]);
  }

  /** Puts up a fence each way between two neighbours. @param {Point} from @param {Point} to */
  addThinWall(from, to) {
    this.addFence(from, to);
    this.addFence(to, from);
  }

  /**
   * Fences a cell so that it can be left only toward one neighbour, like a conveyor. That may lie outside the grid.
   * A cell that is one-way already is turned.
   * @param {Point} cell @param {Point} toward @param {{hex?: Hex}} [options] give `hex` if the cells are hexagons
   */
  addOneWay(cell, toward, options = {}) {
    checkOptions(options, ["hex"]);
    const hex = BigInt(layoutOf(options.hex));
    call("sapper_map_add_one_way", () => [this._live(), put(FENCE, endsOf(cell, toward)), hex]);
  }

  /** Takes a fence down, and says if it was there. @param {Point} from @param {Point} to @returns {boolean} */
  removeFence(from, to) {
    return call("sapper_map_remove_fences", () => [this._live(), put(FENCES, [endsOf(from, to)])], FLAG);
  }

  /** Returns the fences, in the reading order of the cells that they stop a unit leaving. @returns {{from: Point, to: Point}[]} */
  fences() {
    return call("sapper_map_fences", () => [this._live()], FENCES).map(withFromAndTo);
  }

  /** @internal @returns {bigint} */
  _live() {
    return handleOf(this, Grid);
  }
}

/** @param {Link} link */
function putLink(link) {
  checkOptions(link, ["from", "to", "length", "price", "closedTo"]);
  const { from, to, length = 1, price = 0, closedTo = 0 } = link;
  return put(LINK, { ...endsOf(from, to), length, price, closedTo });
}

/** Returns the ends of a link or a fence under their names in sapper.h. @param {Point} from @param {Point} to */
function endsOf(from, to) {
  return { start: checkPoint(from, "from"), end: checkPoint(to, "to") };
}

/** The inverse. @param {{start: Point, end: Point}} listed */
function withFromAndTo({ start, end, ...others }) {
  return { from: start, to: end, ...others };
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
