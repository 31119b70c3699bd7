// What a Finder's methods ask of the engine, whether at once or in a task.

import { checkOptions, describe, whole } from "./checks.js";
import { Field } from "./field.js";
import { TAKES, termsOf } from "./options.js";
import { checkPoint, packedPoints, pointsOf } from "./points.js";
import { handleOf } from "./resource.js";
import { Route } from "./route.js";

/** @import {Grid} from "./grid.js" */
/** @import {FieldOptions, QueryOptions, ReachOptions} from "./options.js" */
/** @import {Floors, Point, Points} from "./points.js" */

export const [SHORTEST, CHEAPEST, CLOSEST, TRADEOFFS, REACHABLE] = [0, 1, 2, 3, 4];

/**
 * Returns the fields of sapper_query.
 * @param {Floors} floors @param {number} question @param {Point} from @param {Points} goal @param {QueryOptions} options
 */
export function routeRequest(floors, question, from, goal, options) {
  const start = checkPoint(from, "start", floors); // first, to explain a call with four numbers
  const terms = termsOf(options, TAKES.query, floors);
  return { question, start, goals: pointsOf(goal, "goal", floors), terms, totalsOnly: options.totalsOnly, trial: [] };
}

/** Returns the routes of an answer. @param {any[] | null} found @param {Floors} floors @returns {Route[]} */
export function routesOf(found, floors) {
  return (found ?? []).map((route) => new Route(route, floors));
}

/** The same for `reachable`. @param {Floors} floors @param {Point} from @param {Points} goal @param {ReachOptions} options */
export function reachRequest(floors, from, goal, options) {
  const start = checkPoint(from, "start", floors);
  const terms = termsOf(options, TAKES.reachable, floors);
  const { trial: edits = [] } = options;
  if (!Array.isArray(edits)) throw new TypeError(`trial must be an array of {x, y, kind}, not ${describe(edits)}`);
  for (const edit of edits) checkOptions(edit, ["x", "y", "z", "kind", "terrain"]);
  const trial = edits.map((at) => ({
    at: checkPoint(at, "a trial's cell", floors),
    kind: at.kind,
    terrain: at.terrain === undefined ? -1 : whole(at.terrain, "terrain", 0),
  }));
  return { question: REACHABLE, start, goals: pointsOf(goal, "goal", floors), terms, trial };
}

/**
 * Returns the fields of sapper_field_query, the handle to reuse or 0, and how to make a Field of the answer.
 * @param {Grid} grid @param {Points} points @param {boolean} fromStarts @param {FieldOptions} options
 */
export function fieldRequest(grid, points, fromStarts, options) {
  const ends = pointsOf(points, fromStarts ? "start" : "goal", grid._floors);
  const terms = termsOf(options, fromStarts ? TAKES.fieldFrom : TAKES.fieldTo, grid._floors);
  const { cheapest, fullBudgetOnly, headStarts = [], reuse } = options;
  const avoided = packedPoints(terms.avoid, "avoid");
  return {
    query: { ends, fromStarts, terms, cheapest, fullBudgetOnly, headStarts, bareRoutes: true, workers: 1 },
    reused: reuse === undefined ? 0n : handleOf(reuse, Field),
    /** @param {number} handle @returns {Field} */
    fieldOf(handle) {
      const field = reuse ?? new Field(handle, grid);
      field._avoided = avoided;
      field._floors = grid._floors;
      return field;
    },
  };
}
