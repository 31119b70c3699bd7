// Where cells lie, as squares or as hexagons. A place is a point of the plane, in
// units such that the centres of two cells that share a side are 1 apart.

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} a @param {Point} b */
export const sum = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });

/** @template T @param {T[]} items @param {(item: T) => number} measure */
export const least = (items, measure) => items.reduce((best, item) => (measure(item) < measure(best) ? item : best));

/**
 * Returns the sides of a regular polygon, clockwise.
 * @param {string} names the points of the compass that they face
 * @param {number} firstAngle clockwise from east, in turns
 * @returns {Side[]}
 */
function sidesFacing(names, firstAngle) {
  return names.split(" ").map((name, i, { length }) => {
    const angle = 2 * Math.PI * (firstAngle + i / length);
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const half = Math.tan(Math.PI / length) / 2;
    const end = (/** @type {number} */ along) => ({ x: x / 2 - y * along, y: y / 2 + x * along });
    return { name, heading: { x, y }, ends: [end(-half), end(half)] };
  });
}

/** @type {Layout} */
export const squares = {
  sides: sidesFacing("east south west north", 0),
  centre: ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }),
  cellAt: ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }),
  extent: (size) => size,
};

/** From a hexagon's centre to a corner, and to the next row of centres. */
const radius = 1 / Math.sqrt(3);
const rowPitch = 1.5 * radius;

/** @param {0 | 1} parity of the rows that are shifted @returns {Layout} */
function hexagonRows(parity) {
  const shift = (/** @type {number} */ row) => ((row & 1) === parity ? 0.5 : 0);
  const centre = (/** @type {Point} */ { x, y }) => ({ x: x + 0.5 + shift(y), y: radius + y * rowPitch });
  return {
    sides: sidesFacing("east south-east south-west west north-west north-east", 0),
    centre,
    cellAt(place) {
      const above = Math.floor((place.y - radius) / rowPitch);
      const cells = [above, above + 1].map((y) => ({ x: Math.floor(place.x - shift(y)), y }));
      return least(cells, (cell) => distance(centre(cell), place));
    },
    extent: ({ x, y }) => ({ x: x + 0.5, y: 2 * radius + (y - 1) * rowPitch }),
  };
}

/** Columns are rows with x and y swapped. @param {0 | 1} parity @returns {Layout} */
function hexagonColumns(parity) {
  const rows = hexagonRows(parity);
  const swap = (/** @type {Point} */ { x, y }) => ({ x: y, y: x });
  const swapped = (/** @type {(p: Point) => Point} */ map) => (/** @type {Point} */ p) => swap(map(swap(p)));
  return {
    sides: sidesFacing("south-east south south-west north-west north north-east", 1 / 12),
    centre: swapped(rows.centre),
    cellAt: swapped(rows.cellAt),
    extent: swapped(rows.extent),
  };
}

/** @type {Record<string, Layout>} */
const hexagons = {
  "hex-odd-r": hexagonRows(1),
  "hex-even-r": hexagonRows(0),
  "hex-odd-q": hexagonColumns(1),
  "hex-even-q": hexagonColumns(0),
};

/** @param {Scene} scene */
export const layoutOf = (scene) => hexagons[scene.rules.moves] ?? squares;

/** Returns the place of the map's bottom right corner. @param {Scene} scene */
export const extentOf = (scene) => layoutOf(scene).extent({ x: scene.width, y: scene.height });

/** @param {Layout} layout @param {Point} cell @returns {Border[]} */
export function bordersOf(layout, cell) {
  const centre = layout.centre(cell);
  return layout.sides.map(({ name, heading, ends }) => ({
    name,
    cells: [cell, layout.cellAt(sum(centre, heading))],
    ends: ends.map((end) => sum(centre, end)),
  }));
}

/** Returns nothing if the cells share no side. @param {Layout} layout @param {Point} a @param {Point} b */
export const borderBetween = (layout, a, b) => bordersOf(layout, a).find(({ cells }) => distance(cells[1], b) === 0);

/**
 * Returns the borders that a straight walk crosses. It takes no diagonal step, so a wall drawn along it has no gaps.
 * @param {Layout} layout @param {Point} from @param {Point} to
 */
export function bordersCrossed(layout, from, to) {
  const [a, b] = [layout.centre(from), layout.centre(to)];
  const remaining = (/** @type {Point} */ cell) => distance(layout.centre(cell), b);
  const offLine = (/** @type {Point} */ p) => Math.abs((p.x - a.x) * (b.y - a.y) - (p.y - a.y) * (b.x - a.x));
  const crossed = [];
  for (let at = from; remaining(at) > 0; at = crossed[crossed.length - 1].cells[1]) {
    const onward = bordersOf(layout, at).filter(({ cells }) => remaining(cells[1]) < remaining(at));
    crossed.push(least(onward, ({ cells }) => offLine(layout.centre(cells[1]))));
  }
  return crossed;
}

/** Returns the borders that meet at a corner, each with its far end second. @param {Layout} layout @param {Point} corner */
export function bordersFrom(layout, corner) {
  const isCorner = (/** @type {Point} */ p) => distance(p, corner) < 0.01;
  // Each runs clockwise round one of the cells at the corner, and those are at most two steps apart.
  const around = (/** @type {Point} */ cell) => bordersOf(layout, cell).map(({ cells }) => cells[1]);
  const near = around(layout.cellAt(corner));
  const cells = [...near, ...near.flatMap(around)];
  return cells.flatMap((cell) => bordersOf(layout, cell)).filter(({ ends }) => isCorner(ends[0]));
}
