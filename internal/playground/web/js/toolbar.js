// The controls round the board: brushes, undo, zoom, and the cell under the cursor.

import { drawsPassages } from "./brush.js";
import { showWholeMap, zoomBy } from "./camera.js";
import { button, element, find, input, radios } from "./dom.js";
import { numberField } from "./fields.js";
import { canRedo, canUndo, redo, undo } from "./history.js";
import { t } from "./i18n.js";
import { layoutOf } from "./layout.js";
import { hasPassages } from "./passages.js";
import { isLine, nameOf, samePoint, tileAt } from "./scene.js";
import { state, update, watch } from "./store.js";

/**
 * The brushes that have a number to set, with the properties of its field.
 * @type {Record<string, {name: "cost" | "strength", ariaValueMin: string, ariaValueMax: string, inputMode: string}>}
 */
const settings = {
  strong: { name: "strength", ariaValueMin: "1", ariaValueMax: "1000000", inputMode: "numeric" },
  mud: { name: "cost", ariaValueMin: "1", ariaValueMax: "1000000", inputMode: "decimal" },
  road: { name: "cost", ariaValueMin: "0.001", ariaValueMax: "1", inputMode: "decimal" },
};

/** @param {Point} p */
export function describeCell(p) {
  const name = nameOf(state.scene, p);
  if (isLine(state.scene)) return name;
  const { kind, cost, strength, oneWay } = tileAt(state.scene, p);
  const parts = [name, t(`kind.${kind}`)];
  if (strength !== 1) parts.push(`${t("strength")} ${strength}`);
  if (cost !== 1) parts.push(`${t("cost")} ${cost}`);
  if (oneWay) parts.push(t("kind.oneWay", { side: t(`side.${oneWay}`) }));
  const links = state.scene.links.filter(({ from }) => samePoint(from, p));
  for (const { to } of links) parts.push(t("kind.link", { cell: nameOf(state.scene, to) }));
  return parts.join(" · ");
}

function startBrushes() {
  const setBrush = radios(".toolbar", (brush) => update({ brush }));
  const field = input("#brush-value");
  const setValue = numberField(field, (value) => {
    const { brush, tiles } = state;
    update({ tiles: { ...tiles, [brush]: { ...tiles[brush], [settings[brush].name]: value } } });
  });
  watch(["brush", "tiles", "language"], () => {
    setBrush(state.brush);
    const setting = settings[state.brush];
    element("#brush-setting").classList.toggle("unused", !setting);
    if (!setting) return;
    Object.assign(field, setting);
    element("#brush-setting-name").textContent = t(setting.name);
    setValue(state.tiles[state.brush][setting.name]);
  });
  watch(["scene"], () => {
    for (const control of element(".toolbar").querySelectorAll("input")) control.disabled = isLine(state.scene);
  });
}

/** These stay folded away until they are asked for, or a scene has what they draw. */
function startMoreBrushes() {
  const [row, toggle] = [element("#more-brushes"), button("#more")];
  const unfold = (/** @type {boolean} */ open) => ([row.hidden, toggle.ariaExpanded] = [!open, String(open)]);
  toggle.onclick = () => {
    if (drawsPassages()) update({ brush: "wall" });
    unfold(row.hidden === true);
  };
  let hadPassages = false;
  watch(["scene"], () => {
    const hasSome = hasPassages(state.scene);
    if (hasSome && !hadPassages) unfold(true);
    hadPassages = hasSome;
    element("#legend-link").hidden = state.scene.links.length === 0;
  });
  watch(["brush"], () => {
    if (drawsPassages()) unfold(true);
    element("#link-settings").classList.toggle("unused", state.brush !== "link");
  });
  for (const name of /** @type {const} */ (["length", "price"])) {
    const set = numberField(input(`#link-${name}`), (value) => update({ link: { ...state.link, [name]: value } }));
    watch(["link"], () => set(state.link[name]));
  }
}

export function startToolbar() {
  startBrushes();
  startMoreBrushes();
  button("#undo").onclick = undo;
  button("#redo").onclick = redo;
  watch(["scene"], () => {
    button("#undo").disabled = !canUndo();
    button("#redo").disabled = !canRedo();
  });

  const zoom = (/** @type {number} */ factor) =>
    zoomBy(
      find("canvas", HTMLCanvasElement),
      factor,
      state.cursor ? layoutOf(state.scene).centre(state.cursor) : undefined,
    );
  button("#zoom-in").onclick = () => zoom(1.6);
  button("#zoom-out").onclick = () => zoom(1 / 1.6);
  button("#zoom-fit").onclick = showWholeMap;
  watch(["scene", "cursor", "language"], () => {
    const { cursor, scene } = state;
    element("#under-cursor").textContent = cursor ? describeCell(cursor) : `${scene.width} × ${scene.height}`;
  });
}
