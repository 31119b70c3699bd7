// What a careful programmer would write for each job: typed arrays that are used again, and a border in place of
// checks of the edges.

/** @import {Board, Point} from "./race.js" */

const [FLOOR, WALL, BORDER] = [0, 1, 2];

/** A board with a border round it. */
export class Padded {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.stride = board.width + 2;
    this.size = this.stride * (board.height + 2);
    this.cells = this.pad(board.cells, BORDER);
  }

  /** @param {Uint8Array} values @param {number} border */
  pad(values, border) {
    const { width, height } = this.board;
    const padded = new Uint8Array(this.size).fill(border);
    for (let y = 0; y < height; y++) padded.set(values.subarray(y * width, (y + 1) * width), this.indexOf({ x: 0, y }));
    return padded;
  }

  /** @param {Point} point */
  indexOf({ x, y }) {
    return (y + 1) * this.stride + x + 1;
  }
}

/** Returns breadth-first search from a goal, which gives each cell's length or -1. @param {Padded} padded */
export function plainField(padded) {
  const { stride, size, cells } = padded;
  const UNSEEN = -1;
  const blank = Int32Array.from(cells, (kind) => (kind === FLOOR ? UNSEEN : -2));
  const [lengths, queue] = [new Int32Array(size), new Int32Array(size)];
  return (/** @type {Point} */ goal) => {
    lengths.set(blank);
    queue[0] = padded.indexOf(goal);
    lengths[queue[0]] = 0;
    for (let head = 0, tail = 1; head < tail; head++) {
      const cell = queue[head];
      const length = lengths[cell] + 1;
      if (lengths[cell + 1] === UNSEEN) lengths[(queue[tail++] = cell + 1)] = length;
      if (lengths[cell - 1] === UNSEEN) lengths[(queue[tail++] = cell - 1)] = length;
      if (lengths[cell + stride] === UNSEEN) lengths[(queue[tail++] = cell + stride)] = length;
      if (lengths[cell - stride] === UNSEEN) lengths[(queue[tail++] = cell - stride)] = length;
    }
    return lengths;
  };
}

/**
 * Returns breadth-first search over (cell, spent) from a goal, which drops a state unless it is the cell's cheapest
 * so far. It gives a length, or -1, at `cell * (charges + 1) + spent`.
 * @param {Padded} padded @param {number} charges at most 3
 */
export function fieldWithCharges(padded, charges) {
  const { stride, size, cells } = padded;
  const states = charges + 1;
  const blank = cells.map((kind) => (kind === BORDER ? 0 : states));
  const leastSpent = new Uint8Array(size);
  const [lengths, queue] = [new Int32Array(size * states), new Int32Array(size * states)];
  /** Returns the state, for the queue. @param {number} cell @param {number} spent @param {number} length */
  const reach = (cell, spent, length) => {
    leastSpent[cell] = spent;
    lengths[cell * states + spent] = length;
    return (cell << 2) | spent;
  };
  return (/** @type {Point} */ goal) => {
    lengths.fill(-1);
    leastSpent.set(blank);
    queue[0] = reach(padded.indexOf(goal), 0, 0);
    for (let head = 0, tail = 1, length = 1; head < tail; length++) {
      for (const end = tail; head < end; head++) {
        const cell = queue[head] >> 2;
        const spent = (queue[head] & 3) + (cells[cell] & WALL);
        if (spent < leastSpent[cell + 1]) queue[tail++] = reach(cell + 1, spent, length);
        if (spent < leastSpent[cell - 1]) queue[tail++] = reach(cell - 1, spent, length);
        if (spent < leastSpent[cell + stride]) queue[tail++] = reach(cell + stride, spent, length);
        if (spent < leastSpent[cell - stride]) queue[tail++] = reach(cell - stride, spent, length);
      }
    }
    return lengths;
  };
}

/** A binary heap of cells, least key first. */
class Heap {
  size = 0;

  /** @param {number} capacity */
  constructor(capacity) {
    this.keys = new Float64Array(capacity);
    this.cells = new Int32Array(capacity);
  }

  /** @param {number} key @param {number} cell */
  push(key, cell) {
    const { keys, cells } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      cells[at] = cells[parent];
      at = parent;
    }
    keys[at] = key;
    cells[at] = cell;
  }

  pop() {
    const { keys, cells } = this;
    const first = cells[0];
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      cells[at] = cells[child];
      at = child;
    }
    keys[at] = key;
    cells[at] = cells[size];
    return first;
  }
}

/**
 * Returns A* in eight directions, which cuts no corner and gives a route's cells and length.
 * @param {Padded} padded @param {Uint8Array} terrain the cost of each cell, from 1 up
 */
export function routeOnTerrain(padded, terrain) {
  const { stride, size, cells } = padded;
  const costs = padded.pad(terrain, 0).map((cost, cell) => (cells[cell] === FLOOR ? cost : 0));
  const [lengths, parents, marks] = [new Float64Array(size), new Int32Array(size), new Int32Array(size)];
  const [across, down] = [Int32Array.of(1, -1, 0, 0, 1, -1, 1, -1), Int32Array.of(0, 0, 1, -1, 1, -1, -1, 1)];
  const heap = new Heap(8 * size);
  let lastMark = 0;
  return (/** @type {Point} */ from, /** @type {Point} */ to) => {
    const [start, goal, seen, closed] = [padded.indexOf(from), padded.indexOf(to), ++lastMark, ++lastMark];
    heap.size = 0;
    heap.push(0, start);
    lengths[start] = 0;
    for (let cell = heap.pop(); cell !== goal; cell = heap.pop()) {
      if (marks[cell] === closed) continue;
      marks[cell] = closed;
      const row = (cell / stride) | 0;
      const offX = cell - row * stride - 1 - to.x;
      const offY = row - 1 - to.y;
      for (let d = 0; d < 8; d++) {
        const next = cell + down[d] * stride + across[d];
        if (costs[next] === 0 || marks[next] === closed) continue;
        if (d >= 4 && (costs[cell + across[d]] === 0 || costs[next - across[d]] === 0)) continue;
        const length = lengths[cell] + (d < 4 ? costs[next] : costs[next] * Math.SQRT2);
        if (marks[next] === seen && length >= lengths[next]) continue;
        marks[next] = seen;
        lengths[next] = length;
        parents[next] = cell;
        const dx = Math.abs(offX + across[d]);
        const dy = Math.abs(offY + down[d]);
        heap.push(length + (dx > dy ? dx + (Math.SQRT2 - 1) * dy : dy + (Math.SQRT2 - 1) * dx), next);
      }
    }
    const route = [goal];
    for (let cell = goal; cell !== start; cell = parents[cell]) route.push(parents[cell]);
    return { cells: route.reverse(), length: lengths[goal] };
  };
}
