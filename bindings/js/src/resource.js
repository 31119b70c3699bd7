import { describe } from "./checks.js";
import { release } from "./engine.js";

const collected = new FinalizationRegistry(release);

/** Something that has memory in the engine. */
export class Resource {
  // A #private field would not work through a proxy, such as Vue puts round its data.
  /** @internal */ _handle;

  /** @internal @param {number} handle */
  constructor(handle) {
    this._handle = handle;
    collected.register(this, handle);
  }

  /**
   * Frees its memory now. The garbage collector does that too, but late, since it cannot see how much there is.
   * What was made from this keeps working.
   */
  free() {
    release(this._handle);
    this._handle = 0;
  }
}

/**
 * Returns the handle of an object of some class.
 * @template {Resource} T @param {T} resource @param {new (...args: any[]) => T} kind
 */
export function handleOf(resource, kind) {
  if (!(resource instanceof kind))
    throw new TypeError(`Sapper's own ${kind.name} is needed, not ${describe(resource)}`);
  if (resource._handle === 0) throw new TypeError(`the ${kind.name} has been freed`);
  return BigInt(resource._handle);
}
