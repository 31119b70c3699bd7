// Calls of the functions of sapper.h.

import { memory, run } from "./engine.js";
import { GridChangedError, MemoryLimitError, StaleFieldError } from "./errors.js";
import { allocate } from "./layouts.js";

/** @import {Layout} from "./layouts.js" */

const [OK, NO_ROUTE] = [0, 1];
/** @type {Record<number, new (message: string) => Error>} */
const ERRORS = { 2: RangeError, 3: MemoryLimitError, 4: StaleFieldError, 9: GridChangedError };

// Calls never overlap in the engine, so they share one sapper_call.
const CALL = run("call");
const MESSAGE = { offset: 16, size: 1024 };

/** How many calls are laying out their arguments. It is over 1 if a user's getter calls Sapper. */
let depth = 0;

/**
 * Runs a body that allocates in the engine's memory, and then lets that go.
 * @template T @param {() => T} body
 */
export function withMemory(body) {
  depth++;
  try {
    return body();
  } finally {
    if (--depth === 0) run("reset");
  }
}

/**
 * Calls a function, and throws its error. It returns false if there is no route.
 * @param {string} name @param {...(number | bigint)} args addresses, doubles and, as BigInts, whole numbers
 */
export function invoke(name, ...args) {
  const status = run(name, CALL, ...args);
  if (status === OK || status === NO_ROUTE) return status === OK;
  const message = new Uint8Array(memory().buffer, CALL + MESSAGE.offset, MESSAGE.size);
  throw new (ERRORS[status] ?? Error)(new TextDecoder().decode(message.subarray(0, message.indexOf(0))));
}

/**
 * Calls a function, and returns what it wrote to its last argument, or null if there is no route.
 * @param {string} name @param {() => (number | bigint)[]} layOut returns the other arguments @param {Layout} [result]
 */
export function call(name, layOut, result) {
  return withMemory(() => {
    if (!result) return invoke(name, ...layOut());
    const at = allocate(result.size);
    return invoke(name, ...layOut(), at) ? result.read(at) : null;
  });
}
