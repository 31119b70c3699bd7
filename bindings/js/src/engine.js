// Starts the WebAssembly, and lends its memory.

import { decompress } from "fzstd";
import packedMemory from "built:memory";
import packedModule from "built:module";

const [SUCCESS, BAD_FILE] = [0, 8];

/** What Go wrote before it stopped. */
let lastWords = "";

/** @param {...number} addresses */
function writeZeros(...addresses) {
  for (const address of addresses) memory().setUint32(address >>> 0, 0, true);
  return SUCCESS;
}

/**
 * What Go's runtime asks of its system (WASI): it has no arguments, no variables and no files.
 * @type {Record<string, (...args: any[]) => number>}
 */
const system = {
  args_sizes_get: writeZeros,
  environ_sizes_get: writeZeros,
  sched_yield: () => SUCCESS,
  poll_oneoff: (_in, _out, _count, events) => writeZeros(events),
  clock_time_get(_clock, _precision, time) {
    // Go takes a time of 0 for a broken clock.
    memory().setBigUint64(time >>> 0, BigInt(Math.floor(performance.now() * 1e6) + 1), true);
    return SUCCESS;
  },
  random_get(at, length) {
    crypto.getRandomValues(new Uint8Array(memory().buffer, at >>> 0, length));
    return SUCCESS;
  },
  fd_write(_file, parts, _count, written) {
    const [at, length] = new Uint32Array(memory().buffer, parts >>> 0, 2);
    lastWords += new TextDecoder().decode(new Uint8Array(memory().buffer, at, length));
    memory().setUint32(written >>> 0, length, true);
    return SUCCESS;
  },
  proc_exit() {
    throw new Error(lastWords.slice(0, 200));
  },
};

const module = new WebAssembly.Module(/** @type {Uint8Array<ArrayBuffer>} */ (decompress(packedModule)));
const wasi = WebAssembly.Module.imports(module).map(({ name }) => [name, system[name] ?? (() => BAD_FILE)]);
const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: Object.fromEntries(wasi) });
const functions = /** @type {Record<string, (...args: (number | bigint)[]) => number>} */ (instance.exports);
const heap = /** @type {WebAssembly.Memory} */ (instance.exports.memory);

let bytes = new Uint8Array(heap.buffer);
let view = new DataView(heap.buffer);
bytes.set(decompress(packedMemory));

/** Returns a view of the engine's memory, which holds until the engine next runs. */
export function memory() {
  if (bytes.length === 0) [bytes, view] = [new Uint8Array(heap.buffer), new DataView(heap.buffer)]; // it has grown
  return /** @type {DataView<ArrayBuffer>} */ (view);
}

let stopped = false;
/** @type {unknown} */
let cause;

/**
 * Runs an exported function. One that throws has left Go in the middle of something, so that is the last.
 * @param {string} name @param {...(number | bigint)} args
 */
export function run(name, ...args) {
  if (!stopped) {
    try {
      return functions[name](...args) >>> 0;
    } catch (error) {
      // No function is called before this, in case the stack has overflowed.
      stopped = true;
      cause = error;
    }
  }
  const why = lastWords.includes("out of memory") ? "its 4 GiB are full; free() grids and fields after use" : cause;
  throw new Error(`Sapper has stopped, and must be loaded again: ${why}`, { cause });
}

/** @param {number} handle */
export function release(handle) {
  if (!stopped) run("sapper_release", BigInt(handle));
}

run("_initialize");
