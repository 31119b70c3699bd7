import { invoke, withMemory } from "./call.js";
import { describe, number } from "./checks.js";
import { memory } from "./engine.js";
import { allocate, put } from "./layouts.js";
import { checkPoint } from "./points.js";
import { SIDES } from "./sides.js";
import { POINTS } from "./structs.js";

/** @import {Grid} from "./grid.js" */
/** @import {Point} from "./points.js" */
/** @import {Side} from "./sides.js" */
/** @import {StepLayer} from "./steps.js" */

const OF_MAP = { get: "sapper_map_get", set: "sapper_map_set" };
const OF_STEPS = { get: "sapper_step_layer_get", set: "sapper_step_layer_set" };
const NUMBERS = { functions: OF_MAP, Values: Float64Array, holds: "numbers" };

/**
 * @typedef {object} Format
 * @property {{get: string, set: string}} functions of the engine
 * @property {bigint} inEngine the number that they take
 * @property {Uint8ArrayConstructor | Uint32ArrayConstructor | Float64ArrayConstructor} Values
 * @property {string} noun
 * @property {string} holds
 */

/** @type {Record<string, Format>} */
const LAYERS = {
  cells: {
    functions: OF_MAP,
    inEngine: 0n,
    Values: Uint8Array,
    noun: "cells",
    holds: "0 (floor), 1 (wall) or 2 (bedrock)",
  },
  terrain: { functions: OF_MAP, inEngine: 1n, Values: Uint32Array, noun: "terrain", holds: "whole numbers from 0" },
  costs: { ...NUMBERS, inEngine: 2n, noun: "costs" },
  heights: { ...NUMBERS, inEngine: 5n, noun: "heights" },
  ...Object.fromEntries(
    SIDES.map((side, i) => [side, { ...NUMBERS, functions: OF_STEPS, inEngine: BigInt(i + 1), noun: "factors" }]),
  ),
};

/**
 * A value for each cell of a grid: its `cells`, `terrain`, `costs` or `heights`, or a side of a StepLayer.
 * @template {Uint8Array | Uint32Array | Float64Array} Values
 * @template {number} [Value=number]
 */
export class Layer {
  /** @internal */ _owner;
  /** @internal */ _name;

  /** @internal @param {Grid | StepLayer} owner @param {"cells" | "terrain" | "costs" | "heights" | Side} name */
  constructor(owner, name) {
    this._owner = owner;
    this._name = name;
    Object.freeze(this); // so that layer[i] = value is an error, and is not lost
  }

  /** Returns one cell's value. @param {Point} point @returns {Value} */
  get(point) {
    return /** @type {Value} */ (this._read(checkPoint(point, "cell", this._owner._floors))[0]);
  }

  /** Changes one cell. Finders see that at once, and fields become stale. @param {Point} point @param {Value} value */
  set(point, value) {
    this._write(checkPoint(point, "cell", this._owner._floors), [number(value, "the value")]);
  }

  /** Returns a copy of every value, row by row and floor by floor. @returns {Values} */
  getAll() {
    return /** @type {Values} */ (this._read(null));
  }

  /** Changes every cell, row by row. After an error none has changed. @param {ArrayLike<number | boolean>} values */
  setAll(values) {
    const { width, height, depth, _cellCount: count } = this._owner;
    const { noun } = LAYERS[this._name];
    if (typeof values !== "object" || values?.length === undefined) {
      throw new TypeError(`${noun} must be an array or a typed array, not ${describe(values)}`);
    }
    if (values.length !== count) {
      const size = `${width}×${height}${depth > 1 ? `×${depth}` : ""}`;
      throw new RangeError(`a grid of ${size} takes ${count} ${noun} in one flat array, not ${values.length}`);
    }
    this._write(null, values);
  }

  /** @internal @param {Point | null} point or null for all */
  _read(point) {
    const { functions, inEngine, Values } = LAYERS[this._name];
    const count = point ? 1 : this._owner._cellCount;
    return withMemory(() => {
      const at = allocate(count * Values.BYTES_PER_ELEMENT);
      invoke(functions.get, this._owner._live(), inEngine, point ? put(POINTS, [point]) : 0, at);
      return new Values(memory().buffer, at, count).slice();
    });
  }

  /** @internal @param {Point | null} point or null for all @param {ArrayLike<number | boolean>} values */
  _write(point, values) {
    const { functions, inEngine, Values } = LAYERS[this._name];
    const typed = values instanceof Values ? values : this._convert(values);
    this._owner._call(functions.set, () => {
      const at = allocate(typed.byteLength);
      new Values(memory().buffer, at, typed.length).set(typed);
      return [this._owner._live(), inEngine, point ? put(POINTS, [point]) : 0, at];
    });
  }

  /**
   * A typed array would wrap 257 round to 1, and make bedrock of a cost that is undefined.
   * @internal @param {ArrayLike<number | boolean>} values
   */
  _convert(values) {
    const { Values, noun, holds } = LAYERS[this._name];
    const typed = new Values(values.length);
    for (let i = 0; i < typed.length; i++) {
      const given = values[i];
      const value = typeof given === "boolean" && this._name === "cells" ? Number(given) : given;
      if (typeof value !== "number") throw new TypeError(`${noun} must be ${holds}, not ${describe(value)}`);
      typed[i] = value;
      if (typed[i] !== value && Values !== Float64Array) throw new RangeError(`${noun} must be ${holds}, not ${value}`);
    }
    return typed;
  }
}
