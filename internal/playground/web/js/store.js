// The page's one state. Modules change it with update, and follow it with watch.

import { blankScene, wholeMap } from "./scene.js";

/** @type {State} */
export const state = {
  scene: blankScene,
  methods: [],
  spent: null,
  answer: null,
  traces: [],
  step: 0,
  playing: false,
  opening: false,
  brush: "wall",
  tiles: {
    wall: { kind: "wall", cost: 1, strength: 1 },
    strong: { kind: "wall", cost: 1, strength: 3 },
    bedrock: { kind: "bedrock", cost: 1, strength: 1 },
    mud: { kind: "floor", cost: 3, strength: 1 },
    road: { kind: "floor", cost: 0.5, strength: 1 },
  },
  link: { length: 1, price: 0 },
  camera: wholeMap(blankScene),
  cursor: null,
  language: "en",
  theme: "light",
};

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];

/**
 * Calls react now, and whenever one of the keys changes.
 * @param {(keyof State)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = { ...state };
  Object.assign(state, changes);
  const due = watchers.filter(({ keys }) => keys.some((key) => state[key] !== before[key]));
  due.forEach(({ react }) => react());
}
