// How values lie in the engine's memory.

import { number, whole } from "./checks.js";
import { memory, run } from "./engine.js";
import { checkPoint } from "./points.js";

/**
 * @typedef {object} Layout
 * @property {number} size in bytes
 * @property {(at: number, value: any, name: string) => void} write checks the value, and names it in an error
 * @property {(at: number) => any} read
 */

/** Returns memory that lasts until the call ends. @param {number} bytes */
export function allocate(bytes) {
  if (bytes > 2 ** 30) throw new RangeError(`an array of ${bytes} bytes is past the limit of 1 GiB in WebAssembly`);
  return run("allocate", bytes);
}

/** Writes a value into new memory, and returns its address. @param {Layout} layout @param {unknown} value */
export function put(layout, value, name = "") {
  const at = allocate(layout.size);
  layout.write(at, value, name);
  return at;
}

/** @type {Layout} */
export const INT = {
  size: 8,
  write(at, value, name) {
    const n = whole(value, name);
    const view = memory();
    view.setInt32(at, n, true);
    view.setInt32(at + 4, Math.floor(n / 2 ** 32), true);
  },
  read: (at) => memory().getUint32(at, true) + memory().getInt32(at + 4, true) * 2 ** 32,
};

const UNLIMITED = 2n ** 63n - 1n;

/** @param {unknown} budget */
export function budgetOf(budget) {
  return budget === Infinity ? UNLIMITED : BigInt(whole(budget, "budget"));
}

/** @type {Layout} */
export const BUDGET = { ...INT, write: (at, value) => memory().setBigInt64(at, budgetOf(value), true) };

/** @type {Layout} */
export const FLAG = {
  size: 8,
  write: (at, value, name) => INT.write(at, value ? 1 : 0, name),
  read: (at) => INT.read(at) !== 0,
};

/** Up to 64 bits. Past 53 they take a BigInt. @type {Layout} */
export const BITS = {
  size: 8,
  write(at, value, name) {
    const bits = typeof value === "bigint" ? value : BigInt(whole(value, name, 0));
    if (bits !== BigInt.asUintN(64, bits)) throw new RangeError(`${name} must fit 64 bits, and ${bits} does not`);
    memory().setBigUint64(at, bits, true);
  },
  read(at) {
    const bits = memory().getBigUint64(at, true);
    return bits > Number.MAX_SAFE_INTEGER ? bits : Number(bits);
  },
};

/** @type {Layout} */
export const DOUBLE = {
  size: 8,
  write: (at, value, name) => memory().setFloat64(at, number(value, name), true),
  read: (at) => memory().getFloat64(at, true),
};

/** @type {Layout} */
export const POINT = {
  size: 8,
  write(at, value, name) {
    const { x, y } = checkPoint(value, name);
    memory().setInt32(at, x, true);
    memory().setInt32(at + 4, y, true);
  },
  read: (at) => ({ x: memory().getInt32(at, true), y: memory().getInt32(at + 4, true) }),
};

/** @param {Record<string, Layout>} fields in order @returns {Layout & {offsets: Record<string, number>}} */
export function struct(fields) {
  let size = 0;
  const placed = Object.entries(fields).map(([name, layout]) => {
    const offset = size;
    size += layout.size;
    return { name, layout, offset };
  });
  return {
    size,
    offsets: Object.fromEntries(placed.map(({ name, offset }) => [name, offset])),
    write(at, value) {
      for (const { name, layout, offset } of placed) layout.write(at + offset, value[name], name);
    },
    read(at) {
      /** @type {Record<string, unknown>} */
      const value = {};
      for (const { name, layout, offset } of placed) value[name] = layout.read(at + offset);
      return value;
    },
  };
}

/** @param {number} at @param {number} items @param {number} count */
function writeList(at, items, count) {
  INT.write(at, items, "");
  INT.write(at + 8, count, "");
}

/** An array, as its address and its count. @param {Layout} item @returns {Layout} */
export function list(item) {
  return {
    size: 16,
    write(at, values, name) {
      const count = whole(values?.length, `the length of ${name}`);
      const items = count && allocate(count * item.size);
      for (let i = 0; i < count; i++) item.write(items + i * item.size, values[i], name);
      writeList(at, items, count);
    },
    read(at) {
      const [items, count] = [INT.read(at), INT.read(at + 8)];
      const values = [];
      for (let i = 0; i < count; i++) values.push(item.read(items + i * item.size));
      return values;
    },
  };
}

/** A list of items that are each so many 32-bit numbers, as one Int32Array. @param {number} width @returns {Layout} */
export function packedList(width) {
  return {
    size: 16,
    write(at, /** @type {Int32Array} */ packed) {
      const items = allocate(packed.byteLength);
      new Int32Array(memory().buffer, items, packed.length).set(packed);
      writeList(at, items, Math.floor(packed.length / width));
    },
    read: (at) => new Int32Array(memory().buffer, INT.read(at), width * INT.read(at + 8)).slice(),
  };
}

/** Returns a view of some doubles. @param {number} at @param {number} count */
export function doublesAt(at, count) {
  return new Float64Array(memory().buffer, at, count);
}

/** Makes doubles of some whole numbers of eight bytes, and returns a view of them. @param {number} at @param {number} count */
export function doublesFromInts(at, count) {
  run("toDoubles", at, count);
  return doublesAt(at, count);
}

/**
 * Copies an array out of the engine, into a new one or the one that is given.
 * @template {Float64Array | Int32Array} T @param {T} array @param {T} [into] @returns {T}
 */
export function copyOut(array, into) {
  into?.set(array);
  return into ?? /** @type {T} */ (array.slice());
}
