// Saving the scene as text or as a picture.

import { copyAddress } from "./address.js";
import { button, menu } from "./dom.js";
import { ask } from "./engine.js";
import { t } from "./i18n.js";
import { extentOf, layoutOf } from "./layout.js";
import { complain, notify } from "./notice.js";
import { paint } from "./paint.js";
import { hasIdlePassages } from "./passages.js";
import { clamp, isLine } from "./scene.js";
import { state, watch } from "./store.js";
import { encodeScene } from "./wire.js";

/** @param {Blob} content @param {string} name */
function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} as */
async function saveText(as) {
  const name = as === "judge" ? `${state.scene.problem}-input.txt` : "sapper-map.txt";
  const { text } = await ask("save", { as, scene: encodeScene(state.scene) });
  download(new Blob([text], { type: "text/plain" }), name);
  if (as === "map" && hasIdlePassages(state.scene)) notify(t("save.idle"));
}

/** Saves the whole map, whatever the zoom, with the chosen route. */
async function savePicture() {
  const { x: width, y: height } = extentOf(state.scene);
  const [scale, margin] = [clamp(Math.floor(2048 / Math.max(width, height)), 1, 64), 24];
  const canvas = new OffscreenCanvas(Math.ceil(width * scale) + 2 * margin, Math.ceil(height * scale) + 2 * margin);
  const frame = {
    scale,
    left: margin,
    top: margin,
    width: canvas.width,
    height: canvas.height,
    density: 2,
    layout: layoutOf(state.scene),
  };
  paint(canvas, frame, { opaque: true });
  download(await canvas.convertToBlob(), "sapper-map.png");
}

export function startSaving() {
  menu("#save-menu", (as) => (as === "png" ? savePicture() : saveText(as)).catch(complain));
  button("#share").onclick = () => copyAddress().catch(complain);
  watch(["scene"], () => (button("#save-menu [value=map]").disabled = isLine(state.scene))); // It would be a blank grid.
  watch(["answer"], () => (button("#save-menu [value=judge]").disabled = state.answer?.value?.prints === undefined));
}
