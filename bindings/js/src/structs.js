// The structs of sapper.h, which documents them.

import { BITS, BUDGET, DOUBLE, FLAG, INT, list, packedList, POINT, struct } from "./layouts.js";

export const POINTS = list(POINT);
export const PACKED_POINTS = packedList(2);
export const LINK = struct({ from: POINT, to: POINT, length: DOUBLE, price: INT, closedTo: BITS });
export const LINKS = list(LINK);
export const FENCE = struct({ from: POINT, to: POINT });
export const FENCES = list(FENCE);

export const RULES = struct({
  moves: INT,
  cutCorners: INT,
  hex: INT,
  diagonal: DOUBLE,
  size: INT,
  breakPrice: INT,
  breakLength: DOUBLE,
  jumpPrice: INT,
  jumpSpan: INT,
  terrain: list(struct({ cost: DOUBLE, strength: INT, blocked: FLAG, locked: FLAG })),
  costsFrom: INT,
  meanCost: FLAG,
  unit: BITS,
});

const TERMS = struct({ budget: BUDGET, maxLength: DOUBLE, within: DOUBLE, avoid: POINTS });

export const QUERY = struct({
  question: INT,
  start: POINT,
  goals: POINTS,
  terms: TERMS,
  totalsOnly: FLAG,
  trial: list(struct({ at: POINT, kind: INT, terrain: INT })),
});

export const ROUTE = struct({ length: DOUBLE, spent: INT, hex: INT, packed: packedList(3) });
export const ROUTES = list(ROUTE);
export const SIGHT = struct({ clear: FLAG, last: POINT });
export const MATRIX_QUERY = struct({ starts: POINTS, goals: POINTS, terms: TERMS, cheapest: FLAG, workers: INT });

export const FIELD_QUERY = struct({
  ends: POINTS,
  fromStarts: FLAG,
  terms: TERMS,
  cheapest: FLAG,
  fullBudgetOnly: FLAG,
  headStarts: list(DOUBLE),
});

export const MOVE = struct({ to: POINT, action: INT, price: INT });
export const PROGRESS = struct({ done: FLAG, work: INT, routes: ROUTES, field: INT });
export const BUDGETS = list(BUDGET);
export const INDEX = struct({ handle: INT, method: INT, bytes: INT });
