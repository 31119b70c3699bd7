import { placeAmong } from "./checks.js";

/**
 * @typedef {"north" | "north-east" | "east" | "south-east" | "south" | "south-west" | "west" | "north-west"} Side
 * A way that a unit may face, or leave a cell. North is toward row 0.
 */

/** @typedef {Side | "any"} Facing With "any" the first move turns for free. */

/** @type {readonly Side[]} */
export const SIDES = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/** The facings by their numbers, for `Field.nextSteps`: "any", and then clockwise from "north". @type {readonly Facing[]} */
export const FACINGS = Object.freeze(["any", ...SIDES]);

/** Returns the engine's number for a facing. @param {Facing} facing */
export function facingOf(facing) {
  return placeAmong(facing, "facing", FACINGS);
}
