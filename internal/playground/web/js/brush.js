// What a stroke of each brush does. A drag always draws, and only a click takes away what it finds.

import { edit } from "./history.js";
import { bordersCrossed, bordersFrom, bordersOf, distance, layoutOf, least } from "./layout.js";
import { hasThinWall, withLink, withoutLinksAt, withoutThinWalls, withThinWall } from "./passages.js";
import { contains, isFloor, nearestCell, painted, plainFloor, sameTile, tileAt } from "./scene.js";
import { state } from "./store.js";

/**
 * A brush begins at a place, and passes each new scene to apply.
 * @typedef {(place: Point, layout: Layout, apply: (scene: Scene) => void) => Stroke} Brush
 */

/**
 * Returns a stroke that goes from cell to cell. It is a click if it never leaves the first.
 * @param {Layout} layout @param {Point} first
 * @param {(crossed: Border[]) => void} onDrag @param {() => void} [onClick]
 * @returns {Stroke}
 */
function cellStroke(layout, first, onDrag, onClick) {
  let last = first;
  return {
    moveTo(place) {
      const crossed = bordersCrossed(layout, last, layout.cellAt(place));
      if (crossed.length === 0) return;
      last = layout.cellAt(place);
      onDrag(crossed);
    },
    end: () => last === first && onClick?.(),
  };
}

/** @param {Border[]} crossed */
const entered = (crossed) => crossed.map(({ cells }) => cells[1]);

/** @type {Brush} */
function tile(place, layout, apply) {
  const [first, ink] = [layout.cellAt(place), state.tiles[state.brush]];
  const wasInked = contains(state.scene, first) && sameTile(tileAt(state.scene, first), ink);
  apply(painted(state.scene, [first], ink));
  return cellStroke(
    layout,
    first,
    (crossed) => apply(painted(state.scene, entered(crossed), ink)),
    () => wasInked && apply(painted(state.scene, [first], plainFloor)),
  );
}

/** @type {Brush} */
function erase(place, layout, apply) {
  const bare = (/** @type {Scene} */ scene, /** @type {Point} */ cell) =>
    withoutLinksAt(withoutThinWalls(scene, [cell]), cell);
  const clear = (/** @type {Point[]} */ cells) => apply(cells.reduce(bare, painted(state.scene, cells, plainFloor)));
  clear([layout.cellAt(place)]);
  return cellStroke(layout, layout.cellAt(place), (crossed) => clear(entered(crossed)));
}

/** Each floor cell points the way that the drag went. Clicks turn a cell right round, and then clear it. @type {Brush} */
function oneWay(place, layout, apply) {
  const first = layout.cellAt(place);
  const point = (/** @type {Point} */ cell, /** @type {string | undefined} */ side) =>
    isFloor(state.scene, cell) && apply(painted(state.scene, [cell], { ...tileAt(state.scene, cell), oneWay: side }));
  const turn = () => {
    const facing = layout.sides.findIndex(({ name }) => name === tileAt(state.scene, first).oneWay);
    point(first, layout.sides.at(facing + 1)?.name);
  };
  return cellStroke(
    layout,
    first,
    (crossed) => crossed.forEach(({ cells, name }) => cells.forEach((cell) => point(cell, name))),
    () => isFloor(state.scene, first) && turn(),
  );
}

/** @type {Brush} */
function link(place, layout, apply) {
  const [from, before] = [layout.cellAt(place), state.scene];
  const to = (/** @type {Border[]} */ crossed) => nearestCell(before, crossed[crossed.length - 1].cells[1]);
  return cellStroke(
    layout,
    from,
    (crossed) => apply(withLink(before, { from, to: to(crossed), ...state.link })),
    () => apply(withoutLinksAt(before, from)),
  );
}

/** A drag runs along the lines of the grid, from corner to corner. A click is on the nearest side. @type {Brush} */
function thinWall(place, layout, apply) {
  const borders = bordersOf(layout, layout.cellAt(place));
  const nearest = least(borders, ({ cells }) => distance(layout.centre(cells[1]), place));
  let corner = least(nearest.ends, (end) => distance(end, place));
  let isClick = true;
  return {
    moveTo(next) {
      isClick &&= distance(next, place) < 0.5; // A click in the middle of a side is as near one corner as the other.
      while (!isClick) {
        const { cells, ends } = least(bordersFrom(layout, corner), (border) => distance(border.ends[1], next));
        if (distance(ends[1], next) > distance(corner, next) - 0.2) return;
        corner = ends[1];
        apply(withThinWall(state.scene, cells));
      }
    },
    end() {
      const toggle = hasThinWall(state.scene, nearest.cells) ? withoutThinWalls : withThinWall;
      if (isClick) apply(toggle(state.scene, nearest.cells));
    },
  };
}

const passageBrushes = { link, "one-way": oneWay, "thin-wall": thinWall };
/** @type {Record<string, Brush>} */
const brushes = { erase, ...passageBrushes };

export const drawsPassages = () => state.brush in passageBrushes;

/** @param {Point} place @param {unknown} gesture makes the whole stroke one step to undo */
export const beginStroke = (place, gesture) =>
  (brushes[state.brush] ?? tile)(place, layoutOf(state.scene), (scene) => edit(scene, gesture));
