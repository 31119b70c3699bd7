// Scenes and files as the engine's JSON has them.

import { blankScene } from "./scene.js";

/** @type {WeakMap<Uint16Array, string>} */
const encodedCells = new WeakMap();

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  const chunk = 0x4000; // A call takes only so many arguments.
  let text = "";
  for (let i = 0; i < bytes.length; i += chunk) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(i, i + chunk));
  }
  return btoa(text);
}

/** @param {{palette: Tile[]}} scene */
const takesTwoBytes = (scene) => scene.palette.length > 256;

/** @param {Scene} scene @returns {WireScene} */
export function encodeScene(scene) {
  const cells =
    encodedCells.get(scene.cells) ?? toBase64(new Uint8Array(takesTwoBytes(scene) ? scene.cells.buffer : scene.cells));
  encodedCells.set(scene.cells, cells);
  return { ...scene, cells };
}

/** @param {WireScene} scene @returns {Scene} */
export function decodeScene(scene) {
  const bytes = atob(scene.cells);
  const cells = new Uint16Array(scene.width * scene.height);
  for (let i = 0; i < cells.length; i++) {
    cells[i] = takesTwoBytes(scene)
      ? bytes.charCodeAt(2 * i) | (bytes.charCodeAt(2 * i + 1) << 8)
      : bytes.charCodeAt(i);
  }
  return { links: [], thinWalls: [], ...scene, rules: { ...blankScene.rules, ...scene.rules }, cells };
}
