import { call, invoke, withMemory } from "./call.js";
import { describe, number } from "./checks.js";
import { memory } from "./engine.js";
import { allocate, put } from "./layouts.js";
import { checkPoint } from "./points.js";
import { POINTS } from "./structs.js";

/** @import {Grid} from "./grid.js" */
/** @import {Point} from "./points.js" */

const LAYERS = {
  cells: { inEngine: 0n, Values: Uint8Array, holds: "0 (floor), 1 (wall) or 2 (bedrock)" },
  terrain: { inEngine: 1n, Values: Uint32Array, holds: "whole numbers from 0" },
  costs: { inEngine: 2n, Values: Float64Array, holds: "numbers" },
};

/**
 * A value for each cell of a grid: its `cells`, `terrain` or `costs`.
 * @template {Uint8Array | Uint32Array | Float64Array} Values
 * @template {number} [Value=number]
 */
export class Layer {
  /** @internal */ _grid;
  /** @internal */ _name;

  /** @internal @param {Grid} grid @param {keyof typeof LAYERS} name */
  constructor(grid, name) {
    this._grid = grid;
    this._name = name;
    Object.freeze(this); // so that layer[i] = value is an error, and is not lost
  }

  /** Returns one cell's value. @param {Point} point @returns {Value} */
  get(point) {
    return /** @type {Value} */ (this._read(checkPoint(point, "cell"))[0]);
  }

  /** Changes one cell. Finders see that at once, and fields become stale. @param {Point} point @param {Value} value */
  set(point, value) {
    this._write(checkPoint(point, "cell"), [number(value, "the value")]);
  }

  /** Returns a copy of every value, row by row: that of x,y is at `y * width + x`. @returns {Values} */
  getAll() {
    return /** @type {Values} */ (this._read(null));
  }

  /** Changes every cell, row by row. After an error none has changed. @param {ArrayLike<number | boolean>} values */
  setAll(values) {
    const { width, height } = this._grid;
    if (typeof values !== "object" || values?.length === undefined) {
      throw new TypeError(`${this._name} must be an array or a typed array, not ${describe(values)}`);
    }
    if (values.length !== width * height) {
      throw new RangeError(
        `a grid of ${width}×${height} takes ${width * height} ${this._name} in one flat array, not ${values.length}`,
      );
    }
    this._write(null, values);
  }

  /** @internal @param {Point | null} point or null for all */
  _read(point) {
    const { inEngine, Values } = LAYERS[this._name];
    const count = point ? 1 : this._grid.width * this._grid.height;
    return withMemory(() => {
      const at = allocate(count * Values.BYTES_PER_ELEMENT);
      invoke("sapper_map_get", this._grid._live(), inEngine, point ? put(POINTS, [point]) : 0, at);
      return new Values(memory().buffer, at, count).slice();
    });
  }

  /** @internal @param {Point | null} point or null for all @param {ArrayLike<number | boolean>} values */
  _write(point, values) {
    const { inEngine, Values } = LAYERS[this._name];
    const typed = values instanceof Values ? values : this._convert(values);
    call("sapper_map_set", () => {
      const at = allocate(typed.byteLength);
      new Values(memory().buffer, at, typed.length).set(typed);
      return [this._grid._live(), inEngine, point ? put(POINTS, [point]) : 0, at];
    });
  }

  /**
   * A typed array would wrap 257 round to 1, and make bedrock of a cost that is undefined.
   * @internal @param {ArrayLike<number | boolean>} values
   */
  _convert(values) {
    const { Values, holds } = LAYERS[this._name];
    const typed = new Values(values.length);
    for (let i = 0; i < typed.length; i++) {
      const given = values[i];
      const value = typeof given === "boolean" && this._name === "cells" ? Number(given) : given;
      if (typeof value !== "number") throw new TypeError(`${this._name} must be ${holds}, not ${describe(value)}`);
      typed[i] = value;
      if (typed[i] !== value && this._name !== "costs")
        throw new RangeError(`${this._name} must be ${holds}, not ${value}`);
    }
    return typed;
  }
}
