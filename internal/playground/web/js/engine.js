// Requests to the engine, which is the server or, in the static site, a worker.

import { askWorker } from "./wasm.js";

/** A request that the engine refused, or that never reached it. */
export class EngineError extends Error {
  /** @param {string} code @param {string} message @param {{allMissing?: string[], conflict?: string}} [details] as in the engine's reply */
  constructor(code, message, { allMissing = [], conflict = "" } = {}) {
    super(message);
    this.code = code;
    this.missing = allMissing;
    this.conflict = conflict;
  }
}

/** The server may be started again, so a request that did not reach it is worth repeating. @param {unknown} error */
export const isOffline = (error) => error instanceof EngineError && error.code === "offline";
export const retryMilliseconds = 2000;

/** @param {string} route @param {string} body @param {AbortSignal} [signal] */
async function askServer(route, body, signal) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    signal,
  });
  return { ok: response.ok, reply: await response.json() };
}

const transport = document.documentElement.dataset.engine === "wasm" ? askWorker : askServer;

/**
 * @param {"open" | "identify" | "solve" | "trace" | "save"} route
 * @param {object} request
 * @param {AbortSignal} [signal] stops the engine's work, not only the wait for it
 * @returns {Promise<any>}
 */
export async function ask(route, request, signal) {
  const { ok, reply } = await transport(`v1/${route}`, JSON.stringify(request), signal).catch((error) => {
    throw new EngineError(transport === askServer ? "offline" : "unloaded", String(error));
  });
  if (!ok) throw new EngineError(reply.code, reply.message, reply);
  return reply;
}
