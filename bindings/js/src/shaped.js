import { call } from "./call.js";
import { located } from "./points.js";
import { Resource } from "./resource.js";

/** @import {Layout} from "./layouts.js" */
/** @import {Floors} from "./points.js" */

/** Something with a value for each cell. In a flat array, that of x,y,z is at `(z * height + y) * width + x`. */
export class Shaped extends Resource {
  /** @internal @type {Floors} */ _floors;

  /** @internal @param {number} handle @param {{width: number, height: number, _floors: Floors}} shape */
  constructor(handle, shape) {
    super(handle);
    /** @readonly */
    this.width = shape.width;
    /** The rows of each floor. @readonly */
    this.height = shape.height;
    /** The floors. @readonly */
    this.depth = shape._floors?.depth ?? 1;
    this._floors = shape._floors;
  }

  /** @internal */
  get _cellCount() {
    return this.width * this.height * this.depth;
  }

  /**
   * Calls a function of the engine, and gives a z to the points that its error names.
   * @internal @param {string} name @param {() => (number | bigint)[]} layOut @param {Layout} [result]
   */
  _call(name, layOut, result) {
    try {
      return call(name, layOut, result);
    } catch (error) {
      if (this._floors && error instanceof RangeError) {
        error.message = error.message.replace(/(?<![\d,-])(-?\d+),(\d+)(?!,?\d)/g, (_, x, y) =>
          Object.values(located({ x: Number(x), y: Number(y) }, this._floors)).join(),
        );
      }
      throw error;
    }
  }

  /**
   * Refuses another shape where either has floors, since the engine compares only the count of all their rows.
   * @internal @param {Shaped} other @param {string} name
   */
  _checkFloors(other, name) {
    const [own, its] = [this, other].map(({ width, height, depth }) => `${width}×${height}×${depth}`);
    if (own !== its && this.depth * other.depth > 1) throw new RangeError(`${name} is ${its}, but the grid is ${own}`);
  }
}
