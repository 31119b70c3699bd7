// The style sheet's colours, for the canvas.

import { state } from "./store.js";

/** @type {Map<string, string>} */
const known = new Map();

/** Returns a colour of css/theme.css as #rrggbb. @param {string} name */
export function colour(name) {
  const key = `${state.theme} ${name}`;
  const value = known.get(key) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  known.set(key, value);
  return value;
}

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** @param {string} a @param {string} b @param {number} share of b */
export function mix(a, b, share) {
  const other = channels(b);
  const mixed = channels(a).map((value, i) => Math.round(value + (other[i] - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** Returns a colour as one item of a Uint32Array over an image's data. @param {string} hex @param {number} [opacity] */
export const pixel = (hex, opacity = 1) =>
  new Uint32Array(Uint8ClampedArray.of(...channels(hex), 255 * opacity).buffer)[0];

/** Returns the colour of each tile. Tints deepen with the logarithm, as costs span many sizes. @param {Tile[]} palette */
export function coloursOf(palette) {
  const dearest = palette.reduce((most, tile) => Math.max(most, tile.cost), 8);
  const strongest = palette.reduce((most, tile) => Math.max(most, tile.strength), 3);
  const depth = (/** @type {number} */ value, /** @type {number} */ most) => Math.log(value) / Math.log(most);
  return palette.map(({ kind, cost, strength, oneWay }) => {
    if (kind === "bedrock") return colour("bedrock");
    if (kind === "wall") return mix(colour("wall"), colour("strong"), depth(strength, strongest));
    if (cost > 1) return mix(colour("floor"), colour("mud"), 0.1 + 0.9 * depth(cost, dearest) ** 1.5);
    if (oneWay && cost === 1) return mix(colour("floor"), colour("link"), 0.14);
    return colour(cost < 1 ? "road" : "floor");
  });
}
