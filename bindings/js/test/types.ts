// What a user of TypeScript writes. It is only compiled.

import {
  Crowd,
  Finder,
  Grid,
  type Point,
  type Route,
  type Rules,
  StepLayer,
  type Task,
  WALL,
} from "sapper-pathfinding";

const rules: Rules = { moves: 8, cutCorners: "always", terrain: { 1: 3, 2: { locked: true } } };
const finder = new Finder(new Grid(2, 2, { cells: new Uint8Array(4) }), rules);
const origin: Point = { x: 0, y: 0 };
finder.grid.set(origin, WALL);
finder.grid.set(origin, finder.grid.get(origin));
finder.grid.terrain.set(origin, 17);

export const route: Route | null = finder.shortest(origin, [origin], { budget: 1 });
export const lengths: Float64Array = finder.fieldTo(origin, { within: 1 }).lengths();
export const task: Task<Route | null> = finder.begin.shortest(origin, origin);
export const steps: Int32Array = finder.begin.fieldTo(origin).result.nextSteps([origin]);
export const kinds: Uint8Array = finder.grid.cells.getAll();

new Crowd(finder.grid).step(steps, [finder.fieldTo(origin), null], { budgets: new Float64Array(2) });
export const goal: number | null | undefined = route?.goal;

const tower = new Grid(3, 3, { depth: 2, wrap: "xy", heights: new Float32Array(18) });
const flyer = new Finder(tower, { vertical: 2, turnLength: 1, steps: new StepLayer(tower, { east: [1] }) });
export const floor: number | undefined = flyer.fieldTo({ ...origin, z: 1 }).next(origin, { facing: "west" })?.z;

// @ts-expect-error It is no side.
flyer.shortest(origin, origin, { facing: "up" });
// @ts-expect-error There may be no route.
finder.shortest(origin, origin).length;
// @ts-expect-error There are no five directions.
new Finder(finder.grid, { moves: 5 });
// @ts-expect-error A point is no array.
finder.shortest([0, 0], origin);
// @ts-expect-error It is not for users.
finder._handle;
// @ts-expect-error It is no kind of cell.
finder.grid.set(origin, 17);
// @ts-expect-error Nor is it here.
finder.grid.cells.set(origin, 17);
// @ts-expect-error Or here.
finder.reachable(origin, origin, { trial: [{ ...origin, kind: 17 }] });
// @ts-expect-error Lengths are not whole.
finder.fieldTo(origin).lengths({ into: new Int32Array(4) });
// @ts-expect-error There is no such cause.
export const isTired: boolean = finder.diagnose(origin, finder.snap(origin)).cause === "tired";
