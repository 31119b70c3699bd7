// Bad arguments throw a TypeError or a RangeError. These are the rest.

/** A search would have outgrown its Finder's memory limit. The Finder stays usable. */
export class MemoryLimitError extends Error {
  name = "MemoryLimitError";
}

/** The grid has changed since the field was made. `Finder.repair` makes it current again. */
export class StaleFieldError extends Error {
  name = "StaleFieldError";
}

/** The grid was edited between two slices of a task. That has ended, and may be begun again. */
export class GridChangedError extends Error {
  name = "GridChangedError";
}
