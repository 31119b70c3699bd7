// Paints the state on a canvas, layer by layer.

import { colour } from "./colours.js";
import { drawFlood } from "./flood.js";
import { drawGround, drawGroundNumbers } from "./ground.js";
import { drawEnd, drawFaintRoutes, drawFootprints, drawOutline, drawRoute } from "./marks.js";
import { drawFences, drawLinks } from "./overlay.js";
import { isLine, sameSize } from "./scene.js";
import { state } from "./store.js";

/** @import { Pen } from "./cells.js" */

/**
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas @param {Frame} frame
 * @param {{opaque?: boolean, cursor?: Point | null, moment?: Moment | null}} options
 *   A moment takes the place of the answer, also if it is null.
 */
export function paint(canvas, frame, { opaque, cursor, moment }) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const { scene } = state;
  pen.clearRect(0, 0, frame.width, frame.height);
  if (opaque) {
    pen.fillStyle = colour("page");
    pen.fillRect(0, 0, frame.width, frame.height);
  }
  drawGround(pen, frame, scene);
  if (moment) drawFlood(pen, frame, scene, moment);
  if (!moment || isLine(scene)) drawGroundNumbers(pen, frame, scene);
  drawFences(pen, frame, scene);
  if (moment === undefined) drawAnswer(pen, frame);
  drawLinks(pen, frame, scene);
  drawFootprints(pen, frame, scene, [scene.from, scene.to], "55");
  if (cursor) drawOutline(pen, frame, cursor, `${colour("ink")}99`);
  drawEnd(pen, frame, scene.to, "goal");
  drawEnd(pen, frame, scene.from, "start");
}

/** During a drag the answer is a few milliseconds old, which is better than a flicker. @param {Pen} pen @param {Frame} frame */
function drawAnswer(pen, frame) {
  const { scene, answer } = state;
  if (!answer?.value?.routes.length || !sameSize(answer.scene, scene)) return;
  const { routes, chosen } = answer.value;
  drawFaintRoutes(
    pen,
    frame,
    scene,
    routes.filter((_, i) => i !== chosen),
  );
  drawRoute(pen, frame, scene, routes[chosen]);
}
