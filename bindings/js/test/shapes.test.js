// Floors, wrapped edges, heights, step layers and facings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FACINGS, Finder, Grid, StaleFieldError, StepLayer, WALL } from "sapper-pathfinding";

const at = (x, y, z) => (z === undefined ? { x, y } : { x, y, z });

test("every point of a grid with a depth has its z", () => {
  for (const depth of [1, 3]) {
    const grid = new Grid(3, 1, { depth });
    const [z, start] = [depth - 1, at(0, 0, 0)];
    const goal = at(1, 0, z);
    grid.set(at(2, 0, z), WALL);
    grid.addLink({ from: start, to: goal, length: 0.5 });
    const finder = new Finder(grid, { costs: grid.costs.getAll() });
    const field = finder.fieldTo(goal);
    assert.deepEqual([grid.links()[0].to, finder.snap(at(2, 0, z)), ...field.within(0)], [goal, goal, goal]);
    assert.deepEqual(field.next(start), { ...goal, action: "link", price: 0 });
    assert.deepEqual(field.nextSteps(Int32Array.of(0, 0, 0, 1, 0, z)), Int32Array.of(1, 0, z, 1, 0, z));
    assert.deepEqual([field.nextCells()[0], field.depth], [3 * z + 1, depth]);
    assert.deepEqual(field.route(start).packed, Int32Array.of(0, 0, 0, 0, 1, 0, z, 4));
    assert.deepEqual(finder.matrix([start], [goal]).lengths, [Float64Array.of(0.5)]);
    const task = finder.begin.shortest(start, goal);
    task.run(Infinity);
    assert.deepEqual(task.result.toJSON().points, [start, goal]);
  }
});

test("a grid with no depth ignores a z, as a library's vector has", () => {
  assert.deepEqual(new Finder(new Grid(2, 1)).shortest(at(0, 0, 7), at(1, 0, 0.5)).points, [at(0, 0), at(1, 0)]);
});

test("a clone keeps the shape and all that is on it", () => {
  const rows = Array.from({ length: 4 }, () => [0, 0, 0, 0]);
  const grid = Grid.fromRows(rows, { depth: 2, wrap: "x", heights: rows.map((row, y) => row.with(3, y)) });
  grid.addOneWay(at(0, 1, 1), at(3, 1, 1));
  grid.addOneWay(at(1, 0, 1), at(1, -1, 1));
  const twin = grid.clone();
  assert.deepEqual([twin.height, twin.depth, twin.wrap, twin.fences()], [2, 2, "x", grid.fences()]);
  const finder = new Finder(twin, { climbLength: 1 });
  assert.equal(finder.shortest(at(0, 1, 1), at(1, 1, 1)).length, 6);
  assert.equal(finder.shortest(at(1, 0, 1), at(1, 1, 1)), null);
});

test("a limit of 0 on climbs is a limit", () => {
  const grid = new Grid(2, 1, { heights: [0, 0.5] });
  const ways = (finder) => [finder.reachable(at(0, 0), at(1, 0)), finder.reachable(at(1, 0), at(0, 0))];
  assert.deepEqual(ways(new Finder(grid, { maxClimb: 0 })), [false, true]);
  assert.deepEqual(ways(new Finder(grid, { maxDrop: 0 })), [true, false]);
});

test("a field is repaired after edits of heights and steps", () => {
  const grid = new Grid(4, 1);
  const wind = new StepLayer(grid, { east: [1, 1, 2, 1] });
  const finder = new Finder(grid, { climbLength: 2, steps: wind });
  const field = finder.fieldTo(at(3, 0));
  for (const [layer, value, length] of [
    [grid.heights, 5, 14],
    [wind.toward("east"), 3, 16],
  ]) {
    layer.set(at(1, 0), value);
    assert.throws(() => field.lengths(), StaleFieldError);
    finder.repair(field);
    assert.equal(field.lengths()[0], length);
  }
});

test("units that keep their facings follow their routes, alone or together", () => {
  const field = new Finder(new Grid(3, 3), { turnLength: 10 }).fieldTo(at(2, 2), { facing: "west" });
  const sides = ["any", "east", "south", "west"];
  const routes = sides.map((facing) => field.route(at(0, 0), { facing }));
  assert.deepEqual(
    [...routes, field.route(at(0, 0))].map((route) => route.length),
    [14, 14, 14, 24, 24],
  );

  let alone = sides.map((facing) => ({ x: 0, y: 0, facing }));
  const [units, facings] = [new Int32Array(8), Uint8Array.from(sides, (side) => FACINGS.indexOf(side))];
  for (let step = 1; step <= 4; step++) {
    alone = alone.map((unit) => field.next(unit, { facing: unit.facing }));
    field.nextSteps(units, { into: units, facings });
    routes.forEach(({ points }, i) => {
      assert.deepEqual([at(alone[i].x, alone[i].y), at(units[2 * i], units[2 * i + 1])], [points[step], points[step]]);
      assert.equal(FACINGS[facings[i]], alone[i].facing);
    });
  }
  assert.deepEqual([alone[1].facing, alone[2].facing], ["south", "east"]);
});
