// Times the ways to read a field, beside making it, on the middle 256² of each map. Times are µs.
//
//   node bench/reading.js DIR [MAP...]

import { Finder, Grid } from "sapper-pathfinding";
import { bestTimes, drawQueries, middleOf, report, TERRAIN, terrainOf } from "./race.js";

/** @import {Rules} from "sapper-pathfinding" */
/** @import {Board} from "./race.js" */

const [UNITS, ROUNDS, CHARGES] = [500, 40, 3];

/** @type {Record<string, Rules>} */
const RULES = {
  plain: {},
  "3 charges": { breakPrice: 1 },
  terrain: { moves: 8, terrain: TERRAIN },
  "terrain, 3 charges": { moves: 8, terrain: TERRAIN, breakPrice: 1 },
};

/** @param {Rules} rules @param {Board} board */
function measure(rules, board) {
  const middle = middleOf(board);
  const grid = new Grid(middle.width, middle.height, { cells: middle.cells, terrain: terrainOf(middle) });
  const finder = new Finder(grid, rules);
  const queries = drawQueries(middle, finder, UNITS);
  const goal = queries[0][1];
  const units = Int32Array.from(queries.flatMap(([{ x, y }]) => [x, y]));
  const field = finder.fieldTo(goal, { budget: CHARGES });
  const [numbers, cells, steps] = [field.lengths(), field.nextCells(), units.slice()];
  const [making, lengths, spent, nextCells, nextSteps] = bestTimes(ROUNDS, [
    () => finder.fieldTo(goal, { budget: CHARGES, reuse: field }),
    () => field.lengths({ into: numbers }),
    () => field.spent({ into: numbers }),
    () => field.nextCells({ into: cells }),
    () => field.nextSteps(units, { into: steps }),
  ]);
  for (const resource of [field, finder, grid]) resource.free();
  return { making, lengths, spent, nextCells, nextSteps };
}

for (const [name, rules] of Object.entries(RULES)) {
  await report(name, (board) => measure(rules, board));
}
