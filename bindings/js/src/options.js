import { checkOptions } from "./checks.js";
import { pointsOf } from "./points.js";
import { facingOf } from "./sides.js";

/** @import {Field} from "./field.js" */
/** @import {Kind} from "./grid.js" */
/** @import {Floors, Point, Points} from "./points.js" */
/** @import {Facing} from "./sides.js" */

/**
 * @typedef {object} Limits
 * @property {number} [budget] the most that a route spends. By default there is no limit
 * @property {number} [maxLength] longer routes do not count
 * @property {Points} [avoid] cells that are bedrock for this call alone
 * @property {Facing} [facing] the way that the unit faces before its first move, for the rules' `turnLength`
 */

/**
 * @typedef {object} Radius
 * @property {number} [within] every cell at most so far from a goal is a goal
 * @property {boolean} [inSight] of those, only the ones whose line to the goal is clear, but for the goal's own cell
 */

/** @typedef {Limits & Radius & {totalsOnly?: boolean}} QueryOptions With `totalsOnly` a route has no points. */

/** @typedef {Point & {kind: Kind, terrain?: number}} Edit A cell's kind and, if it changes, its terrain. */

/** @typedef {Limits & Radius & {trial?: readonly Edit[]}} ReachOptions */

/**
 * @typedef {object} FieldChoices
 * @property {boolean} [cheapest] answer as `cheapest` does, and not as `shortest`
 * @property {ArrayLike<number>} [headStarts] a length for each goal, or each start, which then counts as so much
 *   nearer. The field's lengths are measured from the greatest
 * @property {boolean} [fullBudgetOnly] every unit has the whole budget. With no limit, that takes far less memory
 * @property {Field} [reuse] a field of this size to overwrite and return, in place of new memory
 */

/** @typedef {Limits & FieldChoices} FieldOptions */

const LIMITS = ["budget", "maxLength", "avoid", "facing"];
const FIELD = [...LIMITS, "cheapest", "headStarts", "fullBudgetOnly", "reuse"];

/** The options that each kind of call takes. */
export const TAKES = {
  query: [...LIMITS, "within", "inSight", "totalsOnly"],
  reachable: [...LIMITS, "within", "inSight", "trial"],
  matrix: [...LIMITS, "cheapest"],
  fieldFrom: FIELD,
  fieldTo: [...FIELD, "within", "inSight"],
};

/**
 * Returns the fields of sapper_terms.
 * @param {Limits & Radius} options @param {string[]} names of all the options @param {Floors} floors
 */
export function termsOf(options, names, floors) {
  checkOptions(options, names);
  const { budget = Infinity, maxLength = Infinity, within = 0, inSight, avoid, facing } = options;
  return {
    budget,
    maxLength,
    within,
    inSight,
    avoid: avoid === undefined ? [] : pointsOf(avoid, "avoid", floors),
    facing: facing === undefined ? 0 : facingOf(facing),
  };
}
