// Races dist/ against PathFinding.js and l1-path-finder, and checks every length.
//
//   node bench.js DIR [MAP...]
//
// DIR holds movingai/FAMILY/NAME.map, as for the Go benchmark.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";
import { Finder, Grid } from "sapper-pathfinding";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {(from: Point, to: Point) => number} Method Finds a route, and returns its length. */
/** @typedef {{width: number, height: number, cells: Uint8Array}} Board */

const MAPS =
  "brc202d den520d w_woundedcoast AR0011SR Aftershock Paris_1_512 16room_000 maze512-4-0 random512-20-0 random512-40-0";
const [QUERIES, ROUNDS] = [200, 7];
const [SLOW_QUERIES, SLOW_ROUNDS] = [20, 2]; // for PathFinding.js

/** @param {string} dir @param {string} name @returns {Board} */
function readBoard(dir, name) {
  const file = readdirSync(join(dir, "movingai"), { recursive: true, encoding: "utf8" }).find(
    (path) => basename(path) === `${name}.map`,
  );
  if (!file) throw new Error(`${dir} has no ${name}.map`);
  const rows = readFileSync(join(dir, "movingai", file), "latin1")
    .trim()
    .split(/\r?\n/)
    .slice(4);
  const cells = Uint8Array.from(rows.join(""), (c) => (".GS".includes(c) ? 0 : 1));
  return { width: rows[0].length, height: rows.length, cells };
}

/** Returns seeded pairs of floor cells that walking joins. @param {Board} board @param {Finder} finder */
function drawQueries({ width, cells }, finder) {
  let state = 1;
  const floorCell = () => {
    for (;;) {
      const cell = (state = (state * 48271) % 2147483647) % cells.length;
      if (cells[cell] === 0) return { x: cell % width, y: Math.floor(cell / width) };
    }
  };
  const queries = [];
  while (queries.length < QUERIES) {
    const pair = [floorCell(), floorCell()];
    if (finder.reachable(pair[0], pair[1])) queries.push(pair);
  }
  return queries;
}

/** Returns each method's µs for a query: the best of interleaved rounds. @param {Point[][]} queries @param {number} rounds @param {Method[]} methods */
function race(queries, rounds, methods) {
  for (const [from, to] of queries) {
    const lengths = methods.map((method) => method(from, to));
    if (!(Math.max(...lengths) - Math.min(...lengths) < 1e-6))
      throw new Error(`from ${from.x},${from.y} the lengths are ${lengths}`);
  }
  const best = methods.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    methods.forEach((method, i) => {
      const began = performance.now();
      for (const [from, to] of queries) method(from, to);
      best[i] = Math.min(best[i], ((performance.now() - began) * 1000) / queries.length);
    });
  }
  return best;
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
  const queries = drawQueries(board, plain);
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
    "× A* 4": aStar4,
    "× JPS 4": jps4,
    "× A* 8": aStar8,
    "× JPS 8": jps8,
    "× l1": l1 / unaided,
    "× l1, indexed": l1 / packed,
    "with points": l1 / points,
    "build, s": ourBuild,
    "l1's": theirBuild,
  };
}

/** @param {string} name @param {(string | number)[]} values */
function printRow(name, values) {
  console.log(`| ${name} | ${values.map((v) => (typeof v === "number" ? Number(v.toPrecision(3)) : v)).join(" | ")} |`);
}

const [dir, ...names] = process.argv.slice(2);
if (!dir) throw new Error("usage: node bench.js DIR [MAP...]");
/** @type {number[][]} */
const rows = [];
for (const name of names.length ? names : MAPS.split(" ")) {
  const row = measure(readBoard(dir, name));
  if (rows.length === 0) printRow("Map", Object.keys(row));
  rows.push(Object.values(row));
  printRow(name, Object.values(row));
}
printRow(
  "geometric mean",
  rows[0].map((_, i) => Math.exp(rows.reduce((sum, row) => sum + Math.log(row[i]), 0) / rows.length)),
);
