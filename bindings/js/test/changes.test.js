// Edits, fields, the index and memory.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { BEDROCK, Finder, FLOOR, Grid, StaleFieldError, WALL } from "sapper-pathfinding";

const at = (x, y) => ({ x, y });

function noise(width, height) {
  let state = 1;
  const cells = Uint8Array.from({ length: width * height }, () => (state = (state * 48271) % 2147483647) % 5 === 0);
  return new Grid(width, height, { cells: cells.fill(FLOOR, 0, width) });
}

function runScript(source, ...flags) {
  const opening = `import { Finder, Grid } from ${JSON.stringify(import.meta.resolve("sapper-pathfinding"))};`;
  return execFileSync(process.execPath, [...flags, "--input-type=module", "-e", opening + source], {
    encoding: "utf8",
  });
}

test("layers are read and written by the cell, and whole", () => {
  const grid = Grid.fromRows([[false, true, 0], Int8Array.of(0, 0, 2)], {
    costs: [
      [1, 2, 3],
      [4, 5, Infinity],
    ],
  });
  grid.set(at(0, 1), BEDROCK);
  grid.costs.set(at(2, 0), 0.5);
  grid.terrain.setAll(Float32Array.of(0, 1, 2, 3, 4, 2 ** 31));
  assert.deepEqual(grid.cells.getAll(), Uint8Array.of(0, 1, 0, 2, 0, 2));
  assert.deepEqual(grid.clone().costs.getAll(), Float64Array.of(1, 2, 0.5, 4, 5, Infinity));
  assert.deepEqual([grid.get(at(1, 0)), grid.terrain.get(at(2, 1))], [WALL, 2 ** 31]);
});

test("links and fences come and go", () => {
  const grid = new Grid(4, 1);
  const finder = new Finder(grid, { unit: 1n << 63n });
  const reaches = () => [finder.reachable(at(0, 0), at(3, 0)), finder.reachable(at(3, 0), at(0, 0))];
  grid.addThinWall(at(1, 0), at(2, 0));
  assert.deepEqual(reaches(), [false, false]);
  assert.deepEqual([grid.removeFence(at(2, 0), at(1, 0)), grid.removeFence(at(2, 0), at(1, 0))], [true, false]);
  assert.deepEqual(grid.fences(), [{ from: at(1, 0), to: at(2, 0) }]);
  grid.addLink({ from: at(0, 0), to: at(3, 0), closedTo: 1n << 63n });
  assert.deepEqual(reaches(), [false, true]);
  grid.addPortal([at(1, 0), at(2, 0)]);
  assert.deepEqual(reaches(), [true, true]);
  assert.deepEqual(
    grid.links().map((link) => grid.removeLink(link)),
    [true, true, true],
  );
  grid.addPortal([at(1, 0), at(2, 0)], 0);
  assert.deepEqual(
    grid.links().map((link) => [link.length, grid.removeLink(link)]),
    [
      [0, true],
      [0, true],
    ],
  );
  grid.addOneWay(at(3, 0), at(4, 0));
  assert.deepEqual(reaches(), [false, false]);
});

test("a repaired field equals a new one, even if the grid gains costs", () => {
  const grid = noise(45, 30);
  const finder = new Finder(grid);
  const field = finder.fieldTo(at(0, 0));
  for (const edit of [
    () => grid.set(at(3, 0), WALL),
    () => grid.costs.set(at(1, 0), 7),
    () => grid.copyFrom(noise(45, 30)),
  ]) {
    edit();
    assert.throws(() => field.next(at(1, 1)), StaleFieldError);
    new Finder(grid).repair(field);
    assert.deepEqual(field.lengths(), new Finder(grid.clone()).fieldTo(at(0, 0)).lengths());
  }
});

test("the ways of reading a field agree", () => {
  const finder = new Finder(
    Grid.fromRows([
      [0, 1, 0, 2, 0],
      [0, 0, 0, 2, 0],
    ]),
    { breakPrice: 2 },
  );
  const field = finder.fieldTo(at(0, 0), { budget: 2 });
  assert.deepEqual(field.next(at(2, 0)), { x: 1, y: 0, action: "break", price: 2 });
  assert.deepEqual(field.next(at(2, 0), { budget: 1 }), { x: 2, y: 1, action: "walk", price: 0 });
  assert.deepEqual([field.next(at(4, 0)), field.route(at(4, 0))], [null, null]);
  assert.deepEqual(field.nextCells({ budget: 0 }).slice(0, 3), Int32Array.of(0, 0, 7));
  assert.deepEqual(field.within(1), [at(0, 0), at(1, 0), at(0, 1)]);
  const route = {
    length: 2,
    spent: 2,
    goal: 0,
    points: [at(2, 0), at(1, 0), at(0, 0)],
    actions: ["start", "break", "walk"],
  };
  assert.deepEqual(JSON.parse(JSON.stringify(field.route(at(2, 0)))), route);
  assert.equal(finder.fieldFrom(at(4, 0), { reuse: field }), field);
  assert.deepEqual(field.within(9), [at(4, 0), at(4, 1)]);
});

test("an index changes no length, and a matrix has the same ones", () => {
  const grid = noise(45, 30);
  const [builder, sharer] = [new Finder(grid), new Finder(grid)];
  const index = builder.buildIndex();
  sharer.useIndex(index);
  assert.deepEqual([index.method, index.bytes > 0, sharer.indexIsUsable], ["hub labels", true, true]);
  const [starts, goals] = [[at(0, 0), at(44, 0)], Array.from({ length: 30 }, (_, i) => at(i, i))];
  const lengths = starts.map((start) =>
    Float64Array.from(goals, (goal) => sharer.shortest(start, goal)?.length ?? Infinity),
  );
  assert.deepEqual(new Finder(grid).matrix(starts, goals).lengths, lengths);
  grid.cells.setAll(new Uint8Array(45 * 30));
  assert.equal(sharer.indexIsUsable, false);
});

test("finders have their own costs, or share them", () => {
  const grid = new Grid(3, 1);
  const wary = new Finder(grid, { costs: Float32Array.of(1, 5, 1) });
  const finders = [new Finder(grid), wary, new Finder(grid, { costs: wary.costs })];
  wary.costs.set(at(2, 0), 3);
  grid.free();
  assert.deepEqual(
    finders.map((finder) => finder.shortest(at(0, 0), at(2, 0)).length),
    [2, 8, 8],
  );
  wary.free();
  finders[2].costs.set(at(1, 0), 1);
  assert.deepEqual([finders[0].costs, finders[2].shortest(at(0, 0), at(2, 0)).length], [undefined, 4]);
});

test("a getter may call Sapper, and make its memory grow, in the middle of a call", () => {
  const finder = new Finder(new Grid(5, 5));
  const start = {
    get x() {
      return new Finder(new Grid(1500, 1500)).fieldTo(at(0, 0)).lengths()[4];
    },
    y: 0,
  };
  assert.equal(finder.shortest(start, at(0, 4)).length, 8);
});

// Each loop would fill the engine's 4 GiB if its grids were kept.
for (const [how, ending] of [
  ["free()", "grid.free()"],
  ["the garbage collector", "gc(); await new Promise((go) => setTimeout(go))"],
]) {
  test(`${how} frees memory`, () => {
    const loop = `for (let i = 0; i < 40; i++) { const grid = new Grid(4000, 4000); grid.costs.set({ x: 0, y: 0 }, 2); ${ending}; }`;
    assert.equal(runScript(`${loop} console.log("done")`, "--expose-gc"), "done\n");
  });
}

test("running out of memory gives an error that says so, and then the same again", () => {
  const printed = runScript(`
    const kept = [];
    for (let errors = 0; errors < 2; ) {
      try { kept.push(new Grid(2 ** 15, 2 ** 15)); } catch (error) { errors++; console.log(error.message); }
    }`);
  assert.match(printed, /^(Sapper has stopped.*4 GiB are full.*\n){2}$/);
});

test("after the caller's stack overflows, the engine works or says that it has stopped", () => {
  const printed = runScript(`
    const [grid, origin] = [new Grid(2, 2), { x: 0, y: 0 }];
    const descend = () => grid.get(origin) + descend();
    try { descend(); } catch {}
    try { grid.set(origin, 1); console.log(grid.get(origin)); } catch (error) { console.log(error.message); }`);
  assert.match(printed, /^(1|Sapper has stopped.*call stack.*)\n$/);
});

test("a goal in a wall is diagnosed, and snapped to floor", () => {
  const finder = new Finder(Grid.fromRows([[0, 0, 1, 1, 1, 0]]));
  assert.deepEqual(finder.diagnose(at(0, 0), at(3, 0)), { cause: "goal is wall", length: 0, budget: 2 });
  assert.deepEqual(finder.diagnose(at(0, 0), at(1, 0), { maxLength: 0.5 }), {
    cause: "too long",
    length: 1,
    budget: 0,
  });
  assert.equal(finder.diagnose(at(0, 0), at(1, 0)).cause, "has route");
  assert.deepEqual(finder.snap(at(2, 0)), at(1, 0));
  assert.deepEqual(finder.snap(at(2, 0), { avoid: at(1, 0) }), at(0, 0));
});

test("a smoothed route keeps off the cells that its query or its field avoided", () => {
  const finder = new Finder(new Grid(5, 3));
  const [start, goal, avoid] = [at(0, 1), at(4, 1), at(2, 1)];
  for (const route of [finder.shortest(start, goal, { avoid }), finder.fieldTo(goal, { avoid }).route(start)]) {
    assert.ok(finder.smooth(route).length > 4.4);
  }
  assert.equal(finder.smooth(finder.shortest(start, goal)).length, 4);
});
