// Races dist/ against PathFinding.js and l1-path-finder, and checks every length.
//
//   node bench/libraries.js DIR [MAP...]
//
// DIR holds movingai/FAMILY/NAME.map, as for the Go benchmark.

import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";
import { Finder, Grid } from "sapper-pathfinding";
import { bestTimes, drawQueries, report } from "./race.js";

/** @import {Board, Point} from "./race.js" */
/** @typedef {(from: Point, to: Point) => number} Method Finds a route, and returns its length. */

const [QUERIES, ROUNDS] = [200, 7];
const [SLOW_QUERIES, SLOW_ROUNDS] = [20, 2]; // for PathFinding.js

/** Returns each method's µs for a query: the best of interleaved rounds. @param {Point[][]} queries @param {number} rounds @param {Method[]} methods */
function race(queries, rounds, methods) {
  for (const [from, to] of queries) {
    const lengths = methods.map((method) => method(from, to));
    if (!(Math.max(...lengths) - Math.min(...lengths) < 1e-6))
      throw new Error(`from ${from.x},${from.y} the lengths are ${lengths}`);
  }
  const jobs = methods.map((method) => () => queries.forEach(([from, to]) => method(from, to)));
  return bestTimes(rounds, jobs).map((time) => time / queries.length);
}

/** @param {Finder} finder @param {"packed" | "points"} form of the route that is read @returns {Method} */
function sapper(finder, form) {
  return (from, to) => {
    const route = finder.shortest(from, to);
    return route?.[form].length ? route.length : NaN;
  };
}

/**
 * PathFinding.js marks its grid, so its guide copies that for each query. The copy is timed apart, and taken off.
 * @param {Board} board @param {Point[][]} queries @param {Finder} finder @param {boolean} diagonals
 */
function leadOverPathFinding({ width, height, cells }, queries, finder, diagonals) {
  const rows = Array.from({ length: height }, (_, y) => Array.from(cells.subarray(y * width, (y + 1) * width)));
  const grid = new PF.Grid(rows);
  const diagonalMovement = diagonals ? PF.DiagonalMovement.OnlyWhenNoObstacles : PF.DiagonalMovement.Never;
  const heuristic = diagonals ? PF.Heuristic.octile : PF.Heuristic.manhattan;
  const some = queries.slice(0, SLOW_QUERIES);
  const [own] = race(some, ROUNDS, [sapper(finder, "points")]);
  return [PF.AStarFinder, PF.JumpPointFinder].map((Rival) => {
    const rival = new Rival({ diagonalMovement, heuristic });
    let total = 0;
    for (const [from, to] of some) {
      let best = Infinity;
      for (let round = 0; round < SLOW_ROUNDS; round++) {
        const copy = grid.clone();
        const began = performance.now();
        const path = rival.findPath(from.x, from.y, to.x, to.y, copy);
        best = Math.min(best, performance.now() - began);
        const [theirs, ours] = [PF.Util.pathLength(path), sapper(finder, "points")(from, to)];
        if (!(Math.abs(theirs - ours) < 1e-6))
          throw new Error(`from ${from.x},${from.y} PathFinding.js gives ${theirs}, and Sapper ${ours}`);
      }
      total += best;
    }
    return (total * 1000) / some.length / own;
  });
}

/** @template T @param {() => T} build @returns {[T, number]} */
function timed(build) {
  const began = performance.now();
  return [build(), (performance.now() - began) / 1000];
}

/** Returns a row of the table. @param {Board} board */
function measure(board) {
  const grid = new Grid(board.width, board.height, { cells: board.cells });
  const [plain, indexed, eight] = [new Finder(grid), new Finder(grid), new Finder(grid, { moves: 8 })];
  const queries = drawQueries(board, plain, QUERIES);
  const [index, ourBuild] = timed(() => indexed.buildIndex());
  const [planner, theirBuild] = timed(() =>
    createPlanner(ndarray(board.cells, [board.width, board.height], [1, board.width])),
  );
  const [l1, unaided, packed, points] = race(queries, ROUNDS, [
    (from, to) => planner.search(from.x, from.y, to.x, to.y, []),
    sapper(plain, "packed"),
    sapper(indexed, "packed"),
    sapper(indexed, "points"),
  ]);
  const [aStar4, jps4] = leadOverPathFinding(board, queries, plain, false);
  const [aStar8, jps8] = leadOverPathFinding(board, queries, eight, true);
  for (const resource of [index, plain, indexed, eight, grid]) resource.free();
  return {
    µs: unaided,
    "µs, indexed": packed,
    "Four directions: PathFinding.js, A*": aStar4,
    "Four directions: PathFinding.js, JPS": jps4,
    "Eight directions: PathFinding.js, A*": aStar8,
    "Eight directions: PathFinding.js, JPS": jps8,
    "Four directions: l1-path-finder": l1 / unaided,
    "The same with the index: l1-path-finder": l1 / packed,
    "The same with an object for each point: l1-path-finder": l1 / points,
    "build, s": ourBuild,
    "l1's": theirBuild,
  };
}

await report("Libraries", measure);
