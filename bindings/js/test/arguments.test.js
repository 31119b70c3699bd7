import assert from "node:assert/strict";
import { test } from "node:test";
import { Finder, Grid, MemoryLimitError, StepLayer } from "sapper-pathfinding";

const grid = new Grid(5, 3);
const finder = new Finder(grid);
const [a, b] = [
  { x: 0, y: 0 },
  { x: 4, y: 2 },
];

const tower = new Grid(5, 3, { depth: 2 });
const climber = new Finder(tower);
const [below, above] = [
  { x: 0, y: 2, z: 0 },
  { x: 0, y: 0, z: 1 },
];

function freed(resource) {
  resource.free();
  resource.free();
  return resource;
}

const mistakes = [
  [() => new Grid(0, 3), RangeError, "0×3 has no cells"],
  [() => new Grid(2 ** 32 + 1, 1), RangeError, "past the limit"],
  [() => new Grid("5", 3), TypeError, 'width must be a number, not "5"'],
  [() => new Grid(1, 1, [[0]]), TypeError, "name the array"],
  [() => new Grid(2, 2, { cells: [0, 0, 0] }), RangeError, "takes 4 cells"],
  [() => Grid.fromRows([]), TypeError, "one or more rows"],
  [() => Grid.fromRows([[0, 0], [0]]), RangeError, "row 1 of the cells has 1 values"],
  [() => Grid.fromRows([[0, 3]]), RangeError, "cell 1,0: 3 is not 0 (floor)"],
  [() => Grid.fromRows([[256]]), RangeError, "not 256"],
  [() => Grid.fromRows(["#."]), TypeError, 'not "#"'],
  [() => grid.set({ x: 5, y: 0 }, 1), RangeError, "5,0 is outside the 5×3 map"],
  [() => grid.costs.set(a), TypeError, "not undefined"],
  [() => grid.costs.set(b, -1), RangeError, "cell 4,2: a cost of -1 is negative"],
  [() => grid.terrain.set(a, -1), RangeError, "whole numbers from 0"],
  [() => new Grid(2 ** 14, 2 ** 14).costs.set(a, 2), MemoryLimitError, "costs on a map of more than"],
  [() => grid.addFence(a, b), RangeError, "not neighbours"],
  [() => grid.addLink({ from: a, to: b, cost: 2 }), TypeError, "cost is not one of the options"],
  [() => new Finder([[0]]), TypeError, "Grid is needed, not an array"],
  [() => new Finder(grid, { allowDiagonal: true }), TypeError, "allowDiagonal is not one of the options: moves"],
  [() => new Finder(grid, { moves: 5 }), RangeError, "4, 6 or 8, not 5"],
  [() => new Finder(grid, { moves: 8, diagonal: NaN }), RangeError, "from 1 to 2"],
  [() => new Finder(grid, { breakPrice: 0.5 }), RangeError, "breakPrice must be a whole number"],
  [() => new Finder(grid, { size: 0 }), RangeError, "size 0"],
  [() => new Finder(grid, { unit: 1n << 64n }), RangeError, "64 bits"],
  [() => new Finder(grid, { terrain: { 1: 0 } }), RangeError, "terrain 1: cost 0"],
  [() => new Finder(grid, { terrain: { mud: 2 } }), TypeError, 'not "mud"'],
  [() => new Finder(grid, { terrain: new Map([[1, 2]]) }), TypeError, "not Map"],
  [() => new Finder(grid, { costs: grid.terrain }), TypeError, "a grid's terrain"],
  [() => Grid.fromRows([[0], [0], [0]], { depth: 2 }), RangeError, "3 rows do not divide into 2 floors"],
  [() => new Grid(2, 2, { depth: 0 }), RangeError, "depth must be from 1"],
  [() => new Grid(2, 2, { depth: 2, heights: [0, 0, 0, 0] }), RangeError, "2×2×2 takes 8 heights"],
  [() => new Grid(2, 3, { wrap: "x" }), RangeError, "at least 3 columns"],
  [() => new Grid(3, 3, { wrap: true }), RangeError, '"x", "y", "xy"'],
  [() => tower.heights.set(above, 1e13), RangeError, "cell 0,0,1: a height of 1e+13"],
  [() => tower.addFence(below, above), RangeError, "from 0,2,0 to 0,0,1: the cells are not neighbours"],
  [() => tower.addOneWay(below, above), RangeError, "on its own floor"],
  [() => tower.copyFrom(new Grid(5, 6)), RangeError, "the source is 5×6×1, but the grid is 5×3×2"],
  [() => climber.shortest(below, a), TypeError, "goal needs a z"],
  [() => climber.shortest({ ...below, y: 3 }, above), RangeError, "start 0,3,0 is outside the 5×3×2 grid"],
  [() => climber.fieldTo(Int32Array.of(0, 0)), RangeError, "x, y and z in turn"],
  [() => new Finder(tower, { costs: new Grid(5, 6).costs }), RangeError, "costs is 5×6×1"],
  [() => new Finder(tower, { steps: new StepLayer(new Grid(5, 6)) }), RangeError, "step layer is 5×6×1"],
  [() => new Finder(grid, { steps: { east: [] } }), TypeError, "StepLayer is needed"],
  [() => new StepLayer(grid, { up: [] }), TypeError, "up is not one of the options: north"],
  [() => new StepLayer(grid).toward("east").set(b, -1), RangeError, "cell 4,2: a step's factor of -1"],
  [() => finder.shortest(a, b, { facing: "up" }), RangeError, "facing must be one of"],
  [() => finder.shortest(a, b, { facing: "north-east" }), RangeError, "cannot face north-east"],
  [() => finder.fieldTo(b).nextSteps([a], { facings: Uint8Array.of(9) }), RangeError, "cannot face"],
  [() => new Finder(grid, { tobler: true, climbLength: 1 }), RangeError, "does not go with Tobler"],
  [() => new Finder(grid, { cellWidth: 0 }), RangeError, "cannot be 0"],
  [() => new Finder(grid, { vertical: 1 }), RangeError, "several floors"],
  [() => finder.shortest([0, 0], b), TypeError, "start must be a point"],
  [() => finder.shortest(a, [4, 2]), TypeError, "goal must be a point such as {x: 1, y: 2}, not an array"],
  [() => finder.shortest(a, { x: "4", y: 2 }), TypeError, `goal's x must be a number, not "4"`],
  [() => finder.shortest(a, b, { avoid: new Uint8Array(16) }), TypeError, "not Uint8Array"],
  [() => finder.reachable(a, b, { trial: [{ ...a, kind: 1, terain: 1 }] }), TypeError, "terain is not"],
  [() => finder.smooth(finder.shortest(a, b).corners()), RangeError, "needs every step"],
  [() => grid.set(a, false), TypeError, "must be a number, not false"],
  [() => (grid.cells[1] = 1), TypeError, "not extensible"],
  [() => new Grid([[0]]), TypeError, "use Grid.fromRows"],
  [() => finder.shortest(0, 0, 4, 2), TypeError, "start must be a point"],
  [() => finder.shortest({ x: 0.5, y: 0 }, b), RangeError, "start's x must be a whole number"],
  [() => finder.shortest(a, { x: 2 ** 32, y: 0 }), RangeError, "goal's x"],
  [() => finder.shortest(a, { x: -1, y: 0 }), RangeError, "goal -1,0 is outside"],
  [() => finder.shortest(a, Int32Array.of(1, 2, 3)), RangeError, "x and y in turn"],
  [() => finder.shortest(a, []), RangeError, "needs a goal"],
  [() => finder.shortest(a, b, 3), TypeError, "options must be an object"],
  [() => finder.shortest(a, b, { budget: NaN }), RangeError, "budget must be a whole number"],
  [() => finder.shortest(a, b, { budget: -1 }), RangeError, "negative"],
  [() => finder.reachable(a, b, { trial: [{ ...a, kind: 7 }] }), RangeError, "7 is not 0 (floor)"],
  [() => finder.fieldFrom(a, { within: 2 }), TypeError, "within is not one of the options"],
  [() => finder.smooth(null), TypeError, "a Route is needed, not null"],
  [() => finder.repair(freed(finder.fieldTo(a))), TypeError, "the Field has been freed"],
  [() => freed(new Finder(grid)).shortest(a, b), TypeError, "the Finder has been freed"],
  [
    () => new Finder(new Grid(500, 500), { memoryLimit: 1000 }).fieldTo(a),
    MemoryLimitError,
    "of 1000 B; raise that with memoryLimit",
  ],
];

for (const [mistake, kind, words] of mistakes) {
  test(`a mistake is named: ${words}`, () => {
    assert.throws(mistake, (error) => assert.ok(error instanceof kind && error.message.includes(words), error) ?? true);
    assert.equal(finder.shortest(a, b).length, 6);
  });
}

test("no route is null, and a limit of 0 is a limit", () => {
  assert.equal(finder.shortest(a, b, { maxLength: 0 }), null);
  assert.deepEqual(finder.tradeoffs(a, b, { maxLength: 0 }), []);
  assert.deepEqual(finder.shortest(a, a, { maxLength: 0 }).points, [a]);
});

test("a frozen route has its points", () => {
  assert.equal(Object.freeze(finder.shortest(a, b)).points.length, 7);
});

test("objects work through a proxy, and a point may be a library's vector", () => {
  const vector = { ...b, [Symbol.iterator]: () => [b.x, b.y].values() };
  assert.equal(new Proxy(finder, {}).shortest(a, vector).length, 6);
});
