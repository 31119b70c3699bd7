// Exact routes on grids where walls have a price. A Grid holds the cells, a Finder searches it under one unit's
// rules, and a Route has a length and an amount spent. A point is {x, y}, counted from 0 at the top left, or
// {x, y, z} on floors.

export { Crowd, STATUSES } from "./crowd.js";
export { GridChangedError, MemoryLimitError, StaleFieldError } from "./errors.js";
export { Field } from "./field.js";
export { Finder, Index } from "./finder.js";
export { BEDROCK, FLOOR, Grid, WALL } from "./grid.js";
export { Layer } from "./layer.js";
export { Route } from "./route.js";
export { FACINGS } from "./sides.js";
export { StepLayer } from "./steps.js";
export { Task } from "./task.js";

/** @typedef {import("./points.js").Point} Point */
/** @typedef {import("./points.js").Points} Points */
/** @typedef {import("./grid.js").Kind} Kind */
/** @typedef {import("./grid.js").Link} Link */
/** @typedef {import("./route.js").Action} Action */
/** @typedef {import("./diagnosis.js").Diagnosis} Diagnosis */
/** @typedef {import("./rules.js").Rules} Rules */
/** @typedef {import("./rules.js").Terrain} Terrain */
/** @typedef {import("./options.js").QueryOptions} QueryOptions */
/** @typedef {import("./options.js").FieldOptions} FieldOptions */
/** @typedef {import("./options.js").Limits} Limits */
/** @typedef {import("./options.js").Edit} Edit */
/** @typedef {import("./rules.js").Hex} Hex */
/** @typedef {import("./grid.js").Wrap} Wrap */
/** @typedef {import("./sides.js").Side} Side */
/** @typedef {import("./sides.js").Facing} Facing */
/** @typedef {import("./crowd.js").CrowdOptions} CrowdOptions */
/** @typedef {import("./field.js").LegalMove} LegalMove */
