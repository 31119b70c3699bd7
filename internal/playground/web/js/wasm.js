// The static site's transport. A worker answers one request at a time, so each kind of search has its own,
// and opening or saving never waits for one.

/**
 * @typedef {object} Job
 * @property {string} route
 * @property {string} body
 * @property {(result: {ok: boolean, reply: any}) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

/** A queue of jobs, and the worker that has the first. */
class Lane {
  /** @type {Job[]} */
  #jobs = [];
  /** @type {Worker | undefined} */
  #worker;
  #module;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /** @param {Job} job */
  add(job) {
    if (this.#jobs.push(job) === 1) this.#sendFirst();
  }

  /**
   * A worker that is searching hears no message, so the only way to stop it is to replace it.
   * @param {Job} job @param {unknown} reason
   */
  drop(job, reason) {
    const place = this.#jobs.indexOf(job);
    if (place < 0) return;
    this.#jobs.splice(place, 1);
    job.reject(reason);
    if (place > 0 || !this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#sendFirst();
  }

  #sendFirst() {
    if (this.#jobs.length === 0) return;
    const [{ route, body }] = this.#jobs;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ route, body });
  }

  #startWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => {
      this.#jobs.shift()?.resolve({ ok: data.code === "", reply: JSON.parse(data.reply) });
      this.#sendFirst();
    };
    worker.onerror = (event) => this.drop(this.#jobs[0], event.message);
    worker.postMessage(this.#module);
    return worker;
  }
}

/** @returns {Promise<Record<string, Lane>>} */
async function makeLanes() {
  // Streaming would need the host to know the type of a .wasm file, and not all do.
  const response = await fetch("sapper.wasm");
  const module = await WebAssembly.compile(await response.arrayBuffer());
  return { "v1/solve": new Lane(module), "v1/trace": new Lane(module), other: new Lane(module) };
}

/** @type {ReturnType<typeof makeLanes> | undefined} */
let loading;

/**
 * @param {string} route @param {string} body @param {AbortSignal} [signal]
 * @returns {Promise<{ok: boolean, reply: any}>}
 */
export async function askWorker(route, body, signal) {
  loading ??= makeLanes();
  const lanes = await loading;
  const lane = lanes[route] ?? lanes.other;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const job = { route, body, resolve, reject };
    signal?.addEventListener("abort", () => lane.drop(job, signal.reason));
    lane.add(job);
  });
}
