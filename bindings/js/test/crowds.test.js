// Crowds, legal moves, and fields whose ends come and go.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, FACINGS, Finder, Grid, StaleFieldError, STATUSES, WALL } from "sapper-pathfinding";

test("two crowds pass in a corridor", () => {
  const grid = Grid.fromRows(
    Array.from({ length: 10 }, (_row, y) => Array.from({ length: 20 }, (_, x) => Number(y > 1 && x > 7 && x < 12))),
  );
  const [finder, crowd] = [new Finder(grid, { moves: 8 }), new Crowd(grid)];
  const [east, west] = [finder.fieldTo({ x: 19, y: 5 }), finder.fieldTo({ x: 0, y: 5 })];
  let all = Array.from({ length: 40 }, (_, id) => ({ id, at: [[1, 2, 17, 18][id % 4], id >> 2] }));
  for (let step = 0; step < 200; step++) {
    const [units, statuses] = [Int32Array.from(all.flatMap((u) => u.at)), new Uint8Array(all.length)];
    const fields = all.map((u) => (u.id % 4 < 2 ? east : west));
    crowd.step(units, fields, { ids: all.map((u) => u.id), statuses });
    all = all.map(({ id }, i) => ({ id, at: [units[2 * i], units[2 * i + 1]] }));
    assert.equal(new Set(all.map((u) => u.at.join())).size, all.length);
    all = all.filter((_, i) => STATUSES[statuses[i]] !== "arrived");
  }
  assert.deepEqual(all, []);
});

test("a step reports breaks, budgets and facings, on floors", () => {
  const grid = new Grid(3, 3, { depth: 2 });
  for (const y of [0, 1, 2]) grid.set({ x: 1, y, z: 1 }, WALL);
  const field = new Finder(grid, { breakPrice: 2 }).fieldTo(Int32Array.of(2, 0, 1, 2, 1, 1, 2, 2, 1), { budget: 5 });
  const units = Int32Array.of(0, 0, 1, 0, 1, 1, 0, 2, 1, 0, 0, 0);
  const arrays = {
    budgets: Float64Array.of(5, Infinity, 1, 0),
    facings: new Uint8Array(4).fill(FACINGS.indexOf("north")),
    actions: new Int8Array(4),
    statuses: new Uint8Array(4),
    stalled: new Int32Array(4),
  };
  new Crowd(grid).step(units, [field, field, field, null], arrays);
  assert.deepEqual(units, Int32Array.of(1, 0, 1, 1, 1, 1, 0, 2, 1, 0, 0, 0));
  assert.deepEqual(
    Object.values(arrays).map((array) => array.join()),
    ["3,Infinity,1,0", "3,3,1,1", "2,2,0,0", "0,0,3,4", "0,0,1,0"],
  );
});

test("bad units are named, and nothing moves", () => {
  const grid = new Grid(4, 3);
  const [field, crowd] = [new Finder(grid).fieldTo({ x: 0, y: 0 }), new Crowd(grid)];
  const two = Int32Array.of(2, 1, 2, 2);
  assert.throws(() => crowd.step(Int32Array.of(2, 1, 2, 1), field), /units 0 and 1 are both on cell 2,1/);
  assert.throws(() => crowd.step(two, new Finder(grid, { size: 2 }).fieldTo({ x: 0, y: 0 })), /size 2/);
  assert.throws(() => crowd.step(two, [field]), /2 units take one field or 2/);
  assert.throws(() => crowd.step(two, [field, undefined]), TypeError);
  assert.throws(() => crowd.step([{ x: 1, y: 1 }], field), /must be an Int32Array/);
  assert.throws(() => crowd.step(two, field, { budgets: Float64Array.of(0.5, 1) }), /whole number/);
  assert.throws(() => crowd.step(two, field, { ids: [3, 3] }), /the ID 3/);
  assert.throws(() => crowd.step(two, field, { budget: 3 }), /not one of the options/);
  grid.set({ x: 3, y: 2 }, WALL);
  assert.throws(() => crowd.step(two, field), StaleFieldError);
  assert.deepEqual(two, Int32Array.of(2, 1, 2, 2));
});

test("ends come and go", () => {
  const finder = new Finder(new Grid(9, 2));
  for (const kind of ["fieldTo", "fieldFrom"]) {
    const field = finder[kind](Int32Array.of(0, 0, 8, 0));
    assert.deepEqual(field.endOf({ x: 6, y: 1 }), { x: 8, y: 0, number: 1 });
    field.removeEnd(1);
    assert.equal(field.addEnd({ x: 4, y: 1 }, { headStart: -1 }), 2);
    assert.throws(() => field.lengths(), StaleFieldError);
    finder.repair(field);
    assert.deepEqual(field.lengths(), finder[kind](Int32Array.of(0, 0, 4, 1), { headStarts: [0, -1] }).lengths());
    assert.throws(() => field.removeEnd(1), /number 1/);
    field.removeEnd(0);
    field.removeEnd(2);
    finder.repair(field);
    assert.equal(field.endOf({ x: 0, y: 0 }), null);
  }
});

test("legal moves come best first", () => {
  const finder = new Finder(Grid.fromRows([[0, 0, 1, 0]]), { breakPrice: 2, turnLength: 0.5 });
  assert.deepEqual(finder.fieldTo({ x: 3, y: 0 }, { budget: 2 }).legalMoves({ x: 1, y: 0 }, { facing: "east" }), [
    { x: 2, y: 0, action: "break", price: 2, facing: "east", length: 1, restLength: 1, restSpent: 0 },
    { x: 0, y: 0, action: "walk", price: 0, facing: "west", length: 2, restLength: 4, restSpent: 2 },
  ]);
});
