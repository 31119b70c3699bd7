// What a game does within a frame: reading fields, moving many units, and tasks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Finder, FLOOR, Grid, GridChangedError, MemoryLimitError, StaleFieldError, WALL } from "sapper-pathfinding";

const at = (x, y) => ({ x, y });
const [WIDTH, HEIGHT] = [70, 45];
const [CORNER, FAR] = [at(0, 0), at(WIDTH - 1, HEIGHT - 1)];
const ACTIONS = ["start", "walk", "break", "jump", "link"];
const ALL_RULES = [{}, { breakPrice: 2 }, { moves: 8, terrain: { 1: 3 } }, { moves: 6, breakPrice: 1, jumpPrice: 2 }];

function noise() {
  let state = 1;
  const some = (oneIn) =>
    Uint8Array.from({ length: WIDTH * HEIGHT }, () => (state = (state * 48271) % 2147483647) % oneIn === 0);
  return new Grid(WIDTH, HEIGHT, { cells: some(4).fill(FLOOR, 0, WIDTH).fill(FLOOR, -WIDTH), terrain: some(3) });
}

const everyCell = () => Array.from({ length: WIDTH * HEIGHT }, (_, i) => at(i % WIDTH, Math.floor(i / WIDTH)));

function finish(task, work = 50) {
  let slices = 1;
  while (!task.run(work)) slices++;
  return { result: task.result, slices };
}

test("a field fills the caller's arrays", () => {
  for (const rules of ALL_RULES) {
    const field = new Finder(noise(), rules).fieldTo(CORNER, { budget: 4 });
    for (const method of ["lengths", "spent", "nextCells"]) {
      const wanted = field[method]({ budget: 2 });
      const into = wanted.map(() => 77);
      assert.equal(field[method]({ budget: 2, into }), into);
      assert.deepEqual(into, wanted);
      assert.throws(() => field[method]({ into: into.subarray(1) }), /into must have 3150 elements, not 3149/);
      assert.throws(() => field[method]({ into: new Uint8Array(into.length) }), TypeError);
    }
  }
});

test("many units take the steps that each would take alone", () => {
  for (const rules of ALL_RULES) {
    const field = new Finder(noise(), rules).fieldTo(CORNER, { budget: 4 });
    const cells = everyCell();
    const units = Int32Array.from(cells.flatMap(({ x, y }) => [x, y]));
    const budget = cells.map((_, i) => i % 5);
    const [actions, prices] = [new Int8Array(cells.length), new Float64Array(cells.length)];
    const nextCells = field.nextCells();
    assert.deepEqual(
      field.nextSteps(cells),
      Int32Array.from([...nextCells].flatMap((next) => [next % WIDTH, Math.floor(next / WIDTH)])),
    );
    assert.equal(field.nextSteps(units, { budget, into: units, actions, prices }), units);
    cells.forEach((cell, i) => {
      const alone = field.next(cell, { budget: budget[i] }) ?? { ...cell, action: undefined, price: 0 };
      assert.deepEqual({ x: units[2 * i], y: units[2 * i + 1], action: ACTIONS[actions[i]], price: prices[i] }, alone);
    });
  }
});

test("bad steps are refused, and move nobody", () => {
  const finder = new Finder(noise());
  const field = finder.fieldTo(CORNER);
  const units = Int32Array.of(5, 0, 70, 0);
  assert.throws(() => field.nextSteps(units, { into: units }), /70,0 is outside/);
  assert.deepEqual(units, Int32Array.of(5, 0, 70, 0));
  assert.throws(() => field.nextSteps(units, { budget: [1] }), /2 units take one budget or 2, not 1/);
  assert.throws(() => field.nextSteps(units.subarray(1)), /x and y in turn/);
  assert.throws(() => field.nextSteps(at(1, 0), { budget: -1 }), /negative/);
  assert.throws(() => finder.fieldFrom(CORNER).nextSteps(FAR), /no next step/);
  assert.deepEqual(field.nextSteps([]), new Int32Array(0));
});

test("a task gives what the same call gives at once", () => {
  const finder = new Finder(noise(), { moves: 8, breakPrice: 1, terrain: { 1: 3 } });
  for (const method of ["shortest", "cheapest", "closest", "tradeoffs", "reachable"]) {
    for (const options of [{ budget: 3 }, { budget: 0, maxLength: 5 }]) {
      const { result } = finish(finder.begin[method](CORNER, FAR, options));
      assert.deepEqual(result, finder[method](CORNER, FAR, options));
    }
  }
  for (const method of ["fieldTo", "fieldFrom"]) {
    const task = finder.begin[method](CORNER, { budget: 2 });
    assert.throws(() => task.result, /not done/);
    const { result, slices } = finish(task);
    assert.ok(slices > 5 && task.work > 250 && task.done && task.run(1));
    assert.deepEqual(result.lengths(), finder[method](CORNER, { budget: 2 }).lengths());
    assert.equal(finish(finder.begin[method](FAR, { reuse: result, budget: 0 }), Infinity).result, result);
    assert.equal(result.route(FAR).length, 0);
  }
});

test("a repair is spread over frames", () => {
  const grid = noise();
  const finder = new Finder(grid, { moves: 8 });
  const field = finder.fieldTo(CORNER);
  const task = finder.begin.repair(field);
  grid.set(at(1, 0), WALL); // before the first slice, which is in time
  assert.equal(task.run(1), false);
  assert.throws(() => field.lengths(), StaleFieldError);
  assert.equal(finish(task).result, field);
  assert.deepEqual(field.lengths(), finder.fieldTo(CORNER).lengths());
});

test("a task holds its Finder until it is done, fails or is freed", () => {
  const grid = noise();
  const finder = new Finder(grid, { moves: 8 });
  const interruptions = [
    (task) => task.free(),
    (task) => {
      grid.set(at(9, 0), WALL);
      assert.throws(() => task.run(1), GridChangedError);
      assert.throws(() => task.result, GridChangedError);
    },
  ];
  for (const interrupt of interruptions) {
    const task = finder.begin.fieldTo(CORNER);
    assert.throws(() => task.run(0), RangeError);
    task.run(1);
    assert.throws(() => finder.shortest(CORNER, CORNER), /in the middle of a task/);
    assert.throws(() => finder.begin.fieldTo(FAR), /in the middle of a task/);
    interrupt(task);
    assert.equal(finder.shortest(CORNER, at(2, 0)).length, 2);
  }
  assert.throws(() => finish(finder.begin.shortest(CORNER, at(99, 0))), RangeError);
  assert.throws(() => finish(new Finder(grid, { moves: 8, memoryLimit: 1 }).begin.fieldTo(FAR)), MemoryLimitError);
});
