// Races dist/ against hand-written JavaScript on the middle 256² of each map, and checks every length.
//
//   node bench/jobs.js DIR [MAP...]
//
// DIR holds movingai/FAMILY/NAME.map, as for the Go benchmark.

import assert from "node:assert/strict";
import { Finder, FLOOR, Grid } from "sapper-pathfinding";
import { bestTimes, drawQueries, middleOf, report, TERRAIN, terrainOf } from "./race.js";

/** @import {Padded} from "./handwritten.js" */
/** @import {Board, Point} from "./race.js" */

const [QUERIES, FIELDS, ROUNDS, CHARGES] = [50, 10, 9, 3];

/** Returns the first method's time over each other's. @template T @param {T[]} inputs @param {((input: T) => unknown)[]} methods */
function leads(inputs, methods) {
  const jobs = methods.map((method) => () => inputs.forEach((input) => method(input)));
  const [theirs, ...ours] = bestTimes(ROUNDS, jobs);
  return ours.map((time) => theirs / time);
}

/** Compares the lengths of the floor. @param {Padded} padded @param {Float64Array} ours @param {(cell: number) => number[]} theirs */
function checkField(padded, ours, theirs) {
  const { width, cells } = padded.board;
  ours.forEach((length, i) => {
    const found = theirs(padded.indexOf({ x: i % width, y: Math.floor(i / width) })).filter((its) => its >= 0);
    if (cells[i] === FLOOR) assert.equal(length, Math.min(...found));
  });
}

let copies = 0;

/** @param {Board} board */
async function measure(board) {
  // Each map has its own copy of the code. V8 then builds the arrays into it, as it would in a game with one map.
  /** @type {typeof import("./handwritten.js")} */
  const { fieldWithCharges, Padded, plainField, routeOnTerrain } = await import(`./handwritten.js?${copies++}`);
  const middle = middleOf(board);
  const [padded, terrain] = [new Padded(middle), terrainOf(middle)];
  const grid = new Grid(middle.width, middle.height, { cells: middle.cells, terrain });
  const [walker, sapper] = [new Finder(grid), new Finder(grid, { breakPrice: 1 })];
  const hiker = new Finder(grid, { moves: 8, terrain: TERRAIN });
  const queries = drawQueries(middle, walker, QUERIES);
  const goals = queries.slice(0, FIELDS).map(([, goal]) => goal);

  const aStar = routeOnTerrain(padded, terrain);
  for (const [from, to] of queries) {
    assert.ok(Math.abs(aStar(from, to).length - (hiker.shortest(from, to)?.length ?? NaN)) < 1e-6);
  }
  const [route] = leads(queries, [([from, to]) => aStar(from, to), ([from, to]) => hiker.shortest(from, to)]);

  const reuse = walker.fieldTo(goals[0]);
  const [plainSearch, searchWithCharges] = [plainField(padded), fieldWithCharges(padded, CHARGES)];
  const withCharges = (/** @type {Point} */ goal) => sapper.fieldTo(goal, { budget: CHARGES, reuse });
  for (const goal of goals) {
    const [plain, byState] = [plainSearch(goal), searchWithCharges(goal)];
    checkField(padded, walker.fieldTo(goal, { reuse }).lengths(), (cell) => [plain[cell]]);
    checkField(padded, withCharges(goal).lengths(), (cell) => [
      ...byState.subarray(cell * (CHARGES + 1), (cell + 1) * (CHARGES + 1)),
    ]);
  }
  const [charges] = leads(goals, [searchWithCharges, withCharges]);
  const into = reuse.lengths();
  const [plain, plainInto] = leads(goals, [
    plainSearch,
    (goal) => walker.fieldTo(goal, { reuse }).lengths(),
    (goal) => walker.fieldTo(goal, { reuse }).lengths({ into }),
  ]);
  for (const resource of [reuse, walker, sapper, hiker, grid]) resource.free();
  return {
    "A route on terrain, in eight directions: A*": route,
    "A field with 3 charges: least-spent BFS": charges,
    "A plain field, with `lengths()`: BFS": plain,
    "A plain field, into an array that is kept: BFS": plainInto,
  };
}

await report("Jobs", measure);
