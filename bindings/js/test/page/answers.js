// Checks the answers that the Go tests check against the oracle. It runs in Node, in a page and in a worker.

const numbers = (values) => values?.map((value) => value ?? Infinity);
const finite = (lengths) => Array.from(lengths, (length) => (length === Infinity ? null : length));
const totalsOf = (field) => ({ lengths: finite(field.lengths()), spent: Array.from(field.spent()) });

function alike(got, want) {
  if (typeof got === "number" && typeof want === "number") return Math.abs(got - want) <= 1e-12 * Math.abs(want);
  if (!got || !want || typeof want !== "object") return got === want;
  return Object.keys({ ...got, ...want }).every((key) => alike(got[key], want[key]));
}

function smoothed(finder, route) {
  try {
    return finder.smooth(route);
  } catch (error) {
    if (!(error instanceof RangeError && /smooth/.test(error.message))) throw error;
    return null;
  }
}

function answersTo({ Grid, Finder, StepLayer }, c) {
  // In the recorded points, the rows run through all the floors.
  const rows = c.height / (c.shape.depth ?? 1);
  const point = ([x, y]) => (c.shape.depth ? { x, y: y % rows, z: Math.floor(y / rows) } : { x, y });
  const pair = ({ x, y, z = 0 }) => (y < rows ? [x, z * rows + y] : null);
  const stepsOf = (route) => route.points.map((at, i) => [...pair(at), route.actions[i]]);
  const plain = (route) =>
    route && { length: route.length, spent: route.spent, goal: route.goal ?? -1, steps: stepsOf(route) };

  const layers = {
    cells: Uint8Array.from(c.cells),
    terrain: c.terrain,
    costs: numbers(c.costs),
    heights: numbers(c.heights),
  };
  const grid = new Grid(c.width, rows, { ...layers, ...c.shape });
  for (const [from, to, length, price, closedTo] of c.links)
    grid.addLink({ from: point(from), to: point(to), length, price, closedTo });
  for (const [from, to] of c.fences) grid.addFence(point(from), point(to));
  const steps = c.steps && new StepLayer(grid);
  for (const side in c.steps) steps.toward(side).setAll(numbers(c.steps[side]));
  const finder = new Finder(grid, { ...c.rules, steps });

  const [starts, goals] = [c.starts.map(point), c.goals.map(point)];
  const limits = { ...c.options, avoid: Int32Array.from(c.avoid.flatMap((at) => Object.values(point(at)))) };
  const options = { ...limits, within: c.within, inSight: c.inSight };
  const trial = c.trial.map(([x, y, kind, terrain]) => ({ ...point([x, y]), kind, terrain }));
  const closest = finder.closest(starts[0], goals, options);
  const line = [starts[0], goals[0], { avoid: limits.avoid }];
  const [clear, last] = [finder.lineOfSight(...line), finder.castRay(...line)];
  return {
    shortest: plain(finder.shortest(starts[0], goals, options)),
    cheapest: plain(finder.cheapest(starts[0], goals, options)),
    closest: plain(closest),
    tradeoffs: finder.tradeoffs(starts[0], goals, options).map(plain),
    reachable: finder.reachable(starts[0], goals, { ...options, trial }),
    corners: stepsOf(closest.corners()),
    smooth: plain(smoothed(finder, closest)),
    sight: { clear, last: pair(last) },
    fieldFrom: totalsOf(finder.fieldFrom(starts, limits)),
    fieldTo: totalsOf(finder.fieldTo(goals, { ...options, headStarts: c.headStarts ?? undefined })),
  };
}

/** Returns how many answers are right, and a line for each that is wrong. */
export function check(sapper, cases) {
  const result = { right: 0, wrong: [] };
  for (const c of cases) {
    const got = answersTo(sapper, c);
    for (const [question, want] of Object.entries(c.answers)) {
      if (alike(got[question], want)) result.right++;
      else result.wrong.push(`${c.name}: ${question} gives ${JSON.stringify(got[question])}`);
    }
  }
  return result;
}
