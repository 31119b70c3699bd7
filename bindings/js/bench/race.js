// What the benchmarks share: the maps, the queries, the clock and the table.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

/** @import {Finder} from "sapper-pathfinding" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number, cells: Uint8Array}} Board */

const MAPS =
  "brc202d den520d w_woundedcoast AR0011SR Aftershock Paris_1_512 16room_000 maze512-4-0 random512-20-0 random512-40-0";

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

/** Returns the middle 256². @param {Board} board @returns {Board} */
export function middleOf(board) {
  const SIDE = 256;
  const [width, height] = [Math.min(SIDE, board.width), Math.min(SIDE, board.height)];
  const first = ((board.height - height) >> 1) * board.width + ((board.width - width) >> 1);
  const at = (/** @type {number} */ i) => board.cells[first + Math.floor(i / width) * board.width + (i % width)];
  return { width, height, cells: Uint8Array.from({ length: width * height }, (_, i) => at(i)) };
}

/** Gives each patch of 5×5 cells a cost of 1 to 9. @param {Board} board */
export function terrainOf({ width, cells }) {
  let state = 7;
  const costs = Array.from(cells, () => 1 + ((state = (state * 48271) % 2147483647) % 9));
  return cells.map((_, i) => costs[Math.floor(i / width / 5) * width + Math.floor((i % width) / 5)]);
}

/** The rule under which those are the costs. */
export const TERRAIN = Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((cost) => [cost, cost]));

/** Returns seeded pairs of floor cells that walking joins. @param {Board} board @param {Finder} finder @param {number} count */
export function drawQueries({ width, cells }, finder, count) {
  let state = 1;
  const floorCell = () => {
    for (;;) {
      const cell = (state = (state * 48271) % 2147483647) % cells.length;
      if (cells[cell] === 0) return { x: cell % width, y: Math.floor(cell / width) };
    }
  };
  const queries = [];
  while (queries.length < count) {
    const pair = [floorCell(), floorCell()];
    if (finder.reachable(pair[0], pair[1])) queries.push(pair);
  }
  return queries;
}

/** Returns each job's µs: the best of interleaved rounds. @param {number} rounds @param {(() => unknown)[]} jobs */
export function bestTimes(rounds, jobs) {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, i) => {
      const began = performance.now();
      job();
      best[i] = Math.min(best[i], (performance.now() - began) * 1000);
    });
  }
  return best;
}

/** @param {string} title @param {string[][]} rows of which the first is the heading */
function printTable(title, rows) {
  const lines = rows.map((row) => `| ${row.join(" | ")} |`);
  console.log([`### ${title}\n`, lines[0], `|${"---|".repeat(rows[0].length)}`, ...lines.slice(1), ""].join("\n"));
}

/** @typedef {Record<string, number>} Row */

/**
 * Prints a row for each map that the command line names, or for all. A figure whose name has the form
 * "job: rival" is a lead, and goes in a second table with its geometric mean and its least.
 * @param {string} title @param {(board: Board) => Row | Promise<Row>} measure
 */
export async function report(title, measure) {
  const [dir, ...given] = process.argv.slice(2);
  if (!dir) throw new Error("give the directory that holds movingai/, and then any names of maps");
  const names = given.length ? given : MAPS.split(" ");
  /** @type {Row[]} */
  const rows = [];
  for (const name of names) rows.push(await measure(readBoard(dir, name)));
  const figure = (/** @type {number} */ x) => (x < 99.95 ? x.toPrecision(3) : x.toFixed(0));
  const columns = Object.keys(rows[0]);
  const byMap = rows.map((row, i) => [names[i], ...Object.values(row).map(figure)]);
  printTable(`${title}, by map`, [["Map", ...columns], ...byMap]);
  const leads = columns
    .filter((column) => column.includes(": "))
    .map((column) => {
      const values = rows.map((row) => row[column]);
      const mean = Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
      return [...column.split(": "), `${figure(mean)}×`, `${figure(Math.min(...values))}×`];
    });
  if (leads.length) printTable(title, [["Job", "Rival", "Mean", "Worst"], ...leads]);
  printTable("Versions", [["JavaScript"], [`Node ${process.versions.node}`]]);
}
