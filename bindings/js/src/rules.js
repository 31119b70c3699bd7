import { checkOptions, describe, placeAmong, whole } from "./checks.js";

/** @import {Layer} from "./layer.js" */
/** @import {StepLayer} from "./steps.js" */

/** @typedef {"odd-r" | "even-r" | "odd-q" | "even-q"} Hex Which rows (r) or columns (q) of hexagons are shifted. */

/**
 * @typedef {object} Terrain What a terrain number means to one kind of unit.
 * @property {number} [cost] the length of a move into the cell, from 0.001 to 1e12
 * @property {number} [strength] it multiplies the break price and the break length of a wall
 * @property {boolean} [blocked] the cell is bedrock
 * @property {boolean} [locked] the cell, if it is floor, is a wall: a door that others walk through
 */

/**
 * @typedef {object} Rules How one kind of unit moves. By default it walks on floor, in four directions.
 * @property {4 | 6 | 8} [moves] the directions; 6 is for hexagons
 * @property {"never" | "one" | "always"} [cutCorners] whether a diagonal may pass walls
 * @property {Hex} [hex] "odd-r" by default
 * @property {number} [diagonal] a diagonal's factor, from 1 to 2, in place of √2
 * @property {number} [size] the side of the square that the unit covers. A point names its top left cell
 * @property {number} [breakPrice] what a move into a wall spends. At 0 it cannot break, but for a `breakLength`
 * @property {number} [breakLength] what a break adds to the length
 * @property {number} [jumpPrice] what a jump over walls spends. At 0 it cannot jump
 * @property {number} [jumpSpan] the most walls that one jump clears
 * @property {Record<number, Terrain | number>} [terrain] what the grid's terrain numbers mean: a Terrain, or just a cost
 * @property {ArrayLike<number> | Layer<Float64Array>} [costs] its own, in place of all the grid's: an array, which
 *   is copied, or the `costs` of another Finder or grid, which are shared
 * @property {boolean} [meanCost] a move costs the mean of the cell left and the cell entered
 * @property {number | bigint} [unit] the kinds that it is of, a bit each, for a link's `closedTo`
 * @property {number} [turnLength] what each notch of a turn adds. A notch is 90°, 60° or 45°, with 4, 6 or 8 moves
 * @property {number} [climbLength] a move adds this times the height that it gains; see the grid's `heights`
 * @property {number} [dropLength] likewise for the height that it loses
 * @property {number} [maxClimb] the most height that a move may gain. At 0 the unit cannot climb
 * @property {number} [maxDrop] the most that it may lose
 * @property {boolean} [tobler] slopes multiply lengths, by Tobler's hiking function. Not with climb or drop lengths
 * @property {number} [runScale] for that, how far a length of 1 goes on the ground, in the unit of the heights
 * @property {StepLayer} [steps] factors for the ways that each cell is left, which are shared
 * @property {number} [cellWidth] the factor of a move east or west. Not with hexagons or `diagonal`
 * @property {number} [cellHeight] that of a move north or south
 * @property {number} [vertical] that of a walk or a break to the floor above or below. Without it only links join floors
 * @property {number} [clearance] how many cells, up to 0.5, a straight line keeps from all that is not floor
 * @property {number} [memoryLimit] a search that needs more bytes throws a MemoryLimitError. The default is 1 GiB
 */

/** The rules that go into sapper_rules as they are given, and their defaults. */
const PLAIN_RULES = {
  moves: 4,
  diagonal: NaN,
  size: 1,
  breakPrice: 0,
  breakLength: 0,
  jumpPrice: 0,
  jumpSpan: 1,
  meanCost: false,
  unit: 0,
  turnLength: 0,
  climbLength: 0,
  dropLength: 0,
  maxClimb: Infinity,
  maxDrop: Infinity,
  tobler: false,
  runScale: 1,
  cellWidth: 1,
  cellHeight: 1,
  vertical: 0,
  clearance: 0,
};
const NAMES = [...Object.keys(PLAIN_RULES), "cutCorners", "hex", "terrain", "costs", "steps", "memoryLimit"];
const MOST_TERRAIN = 2 ** 20 - 1; // the table has an entry for every number up to its greatest

/** Returns the engine's number for a layout of hexagons, which is 0 for none. @param {Hex | undefined} hex */
export function layoutOf(hex) {
  return hex === undefined ? 0 : 1 + placeAmong(hex, "hex", ["odd-r", "even-r", "odd-q", "even-q"]);
}

/** Returns the fields of sapper_rules, but for the costs and the steps. @param {Rules} rules */
export function rulesOf(rules) {
  checkOptions(rules, NAMES);
  if (Number.isNaN(rules.diagonal)) throw new RangeError("diagonal must be from 1 to 2, not NaN");
  const { cutCorners = "never" } = rules;
  const given = /** @type {Record<string, unknown>} */ (rules);
  const plain = Object.entries(PLAIN_RULES).map(([name, usual]) => [
    name,
    given[name] === undefined ? usual : given[name],
  ]);
  return {
    ...Object.fromEntries(plain),
    cutCorners: placeAmong(cutCorners, "cutCorners", ["never", "one", "always"]),
    hex: layoutOf(rules.hex),
    terrains: terrainOf(rules.terrain ?? {}),
  };
}

/** @param {Record<number, Terrain | number>} table */
function terrainOf(table) {
  if (typeof table !== "object" || table instanceof Map) {
    throw new TypeError(`terrain must be an array or a plain object, not ${describe(table)}`);
  }
  /** @type {Terrain[]} */
  const byNumber = [];
  for (const [key, entry] of Object.entries(table)) {
    const terrain = typeof entry === "number" ? { cost: entry } : entry;
    checkOptions(terrain, ["cost", "strength", "blocked", "locked"]);
    byNumber[whole(/^-?\d+$/.test(key) ? Number(key) : key, "a key of terrain", 0, MOST_TERRAIN)] = terrain;
  }
  return Array.from(byNumber, (terrain) => {
    const { cost = 1, strength = 1, blocked, locked } = terrain ?? {};
    return { cost, strength, blocked, locked };
  });
}
