/** The causes of "no route", in the order of sapper.h. docs/library.md says what each means. */
export const CAUSES = /** @type {const} */ ([
  "has route",
  "goal avoided",
  "goal is bedrock",
  "way avoided",
  "too long",
  "over budget",
  "unit too large",
  "goal is wall",
  "walls in the way",
  "cut off",
  "out of sight",
]);

/**
 * @typedef {object} Diagnosis Why there is no route, and what would give one.
 * @property {(typeof CAUSES)[number]} cause the first that holds
 * @property {number} length that of the shortest route, if it is "too long"
 * @property {number} budget the least that would do, if it is "over budget". With "goal is wall" and "walls in the way"
 *   it is the least at a `breakPrice` of 1
 */
