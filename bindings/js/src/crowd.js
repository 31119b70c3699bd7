import { call, withMemory } from "./call.js";
import { checkOptions, describe, outputArray } from "./checks.js";
import { memory } from "./engine.js";
import { Field } from "./field.js";
import { Grid } from "./grid.js";
import { allocate, BUDGET, INT } from "./layouts.js";
import { packedPoints, writePoint } from "./points.js";
import { handleOf } from "./resource.js";
import { Shaped } from "./shaped.js";
import { UNIT } from "./structs.js";

/**
 * How a step has left a unit, by number. One that is "queued" waits behind one that holds the cell which it is bound for.
 * @type {readonly ("underway" | "arrived" | "queued" | "no route" | "standing fast")[]}
 */
export const STATUSES = Object.freeze(["underway", "arrived", "queued", "no route", "standing fast"]);

/**
 * @typedef {object} CrowdOptions Each array has an element for each unit.
 * @property {ArrayLike<number>} [ids] a different whole number for each, by which the crowd remembers who has waited
 *   longest. By default they are numbered in order, so give these if units come and go
 * @property {Float64Array} [budgets] what they have left to spend, which the step lowers. By default they have nothing
 * @property {Uint8Array} [facings] the ways that they face, numbered as in `FACINGS`. The step turns them
 * @property {Int8Array} [actions] gets their actions, numbered as in `Route.packed`: 0 for one that stayed. After a
 *   break, which is 2, make that cell floor and repair the fields
 * @property {Uint8Array} [statuses] gets how the step has left them, numbered as in `STATUSES`
 * @property {Int32Array} [stalled] gets the steps since each was last nearer its goal than ever before. One whose count
 *   keeps rising while it is underway is stuck
 */

const AT = UNIT.offsets;

/**
 * Moves many units on one grid, a step at a time, so that no two share a cell or pass through each other. It promises
 * neither the best plan nor, on every grid, that each arrives.
 */
export class Crowd extends Shaped {
  /** @param {Grid} grid */
  constructor(grid) {
    const map = handleOf(grid, Grid);
    super(
      call("sapper_crowd_new", () => [map], INT),
      grid,
    );
  }

  /**
   * Moves each unit by one move, or leaves it. After an error no array has changed.
   * @param {Int32Array} units their x, y and any z in turn, which are overwritten
   * @param {Field | readonly (Field | null)[]} fields one from `Finder.fieldTo` for all, or one for each. A unit with
   *   null is never moved
   * @param {CrowdOptions} [options]
   */
  step(units, fields, options = {}) {
    checkOptions(options, ["ids", "budgets", "facings", "actions", "statuses", "stalled"]);
    if (!(units instanceof Int32Array)) throw new TypeError(`units must be an Int32Array, not ${describe(units)}`);
    const cells = packedPoints(units, "units", this._floors);
    const count = cells.length / 2;
    checkArrays(count, fields, options);
    withMemory(() => {
      const first = putUnits(cells, fields, options);
      this._call("sapper_crowd_step", () => [handleOf(this, Crowd), first, BigInt(count)]);
      const view = memory();
      const { budgets, facings, actions, statuses, stalled } = options;
      for (let i = 0, unit = first; i < count; i++, unit += UNIT.size) {
        const [x, y] = [view.getInt32(unit + AT.at, true), view.getInt32(unit + AT.at + 4, true)];
        writePoint(units, (units.length / count) * i, x, y, this._floors);
        if (budgets && budgets[i] !== Infinity) budgets[i] = INT.read(unit + AT.budget);
        if (facings) facings[i] = view.getUint8(unit + AT.facing);
        if (actions) actions[i] = view.getUint8(unit + AT.action);
        if (statuses) statuses[i] = view.getUint8(unit + AT.status);
        if (stalled) stalled[i] = view.getInt32(unit + AT.stalled, true);
      }
    });
  }
}

/** @param {number} count @param {Field | readonly (Field | null)[]} fields @param {CrowdOptions} options */
function checkArrays(count, fields, options) {
  if (Array.isArray(fields) && fields.length !== count) {
    throw new RangeError(`${count} units take one field or ${count}, not ${fields.length}`);
  }
  if (options.ids !== undefined && options.ids?.length !== count) {
    throw new RangeError(`ids must have ${count} elements, not ${options.ids?.length}`);
  }
  outputArray(options.budgets, "budgets", Float64Array, count);
  outputArray(options.facings, "facings", Uint8Array, count);
  outputArray(options.actions, "actions", Int8Array, count);
  outputArray(options.statuses, "statuses", Uint8Array, count);
  outputArray(options.stalled, "stalled", Int32Array, count);
}

/**
 * Lays out the units with no object for any, and returns the address of the first.
 * @param {Int32Array} cells @param {Field | readonly (Field | null)[]} fields @param {CrowdOptions} options
 */
function putUnits(cells, fields, { ids, budgets, facings }) {
  const first = allocate((cells.length / 2) * UNIT.size);
  const view = memory();
  for (let i = 0, unit = first; i < cells.length / 2; i++, unit += UNIT.size) {
    const field = Array.isArray(fields) ? fields[i] : fields;
    INT.write(unit + AT.id, ids ? ids[i] : i, "an id");
    view.setInt32(unit + AT.at, cells[2 * i], true);
    view.setInt32(unit + AT.at + 4, cells[2 * i + 1], true);
    view.setBigUint64(unit + AT.field, field === null ? 0n : handleOf(field, Field), true);
    BUDGET.write(unit + AT.budget, budgets ? budgets[i] : 0, "a budget");
    INT.write(unit + AT.facing, facings ? facings[i] : 0, "a facing");
  }
  return first;
}
