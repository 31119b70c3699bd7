import { hasDiagonals, isPriced } from "./scene.js";

/**
 * Returns the textbook methods that are most worth watching on a scene. The
 * engine says which ones fit; these are only the first offer.
 * @param {Scene} scene @param {number} count
 */
export function methodsFor(scene, count) {
  const { rules, palette, links } = scene;
  const evenSteps = (!hasDiagonals(scene) || rules.diagonal === 1) && rules.breakLength === 0;
  const evenMoves = evenSteps && palette.every((tile) => tile.cost === 1) && links.every((link) => link.length === 1);
  const onlyBreaks = rules.jumpPrice === 0 && links.every((link) => link.price === 0);
  const evenPrices = onlyBreaks && rules.size === 1 && palette.every((tile) => tile.strength === 1);
  const plain = isPriced(scene) && rules.budget !== 0 ? "states" : "bfs";
  const clever = rules.question === "cheapest" && evenPrices ? "deque" : "astar";
  return [evenMoves ? plain : "heap", scene.problem === "1697" ? "heap" : clever].slice(0, count);
}
