import { call } from "./call.js";
import { checkOptions, placeAmong } from "./checks.js";
import { Grid } from "./grid.js";
import { Layer } from "./layer.js";
import { INT } from "./layouts.js";
import { handleOf } from "./resource.js";
import { Shaped } from "./shaped.js";
import { SIDES } from "./sides.js";

/** @import {Side} from "./sides.js" */

/**
 * A factor for each cell and side, for the length of a move that leaves the cell that way: wind, a current, a zone of
 * control. Factors run from 0 up, and are 1 until they are written. Infinity and NaN forbid the move. Finders share the
 * layer by their rules' `steps`.
 */
export class StepLayer extends Shaped {
  /**
   * @param {Grid} grid whose size it takes
   * @param {{[side in Side]?: ArrayLike<number>}} [factors] flat arrays, which are copied
   */
  constructor(grid, factors = {}) {
    handleOf(grid, Grid);
    checkOptions(factors, SIDES);
    super(
      call("sapper_step_layer_new", () => [BigInt(grid.width), BigInt(grid.height * grid.depth)], INT),
      grid,
    );
    for (const side of SIDES) {
      if (factors[side] !== undefined) this.toward(side).setAll(factors[side]);
    }
  }

  /** Returns the factors of the moves toward one side. @param {Side} side @returns {Layer<Float64Array>} */
  toward(side) {
    return new Layer(this, SIDES[placeAmong(side, "side", SIDES)]);
  }

  /** @internal @returns {bigint} */
  _live() {
    return handleOf(this, StepLayer);
  }
}
