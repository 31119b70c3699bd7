// The boards: one for the route or a replay, and two for a comparison.

import { frameOf } from "./camera.js";
import { showCommentary } from "./commentary.js";
import { element, find, setText } from "./dom.js";
import { t, translate } from "./i18n.js";
import { followKeys } from "./keyboard.js";
import { extentOf } from "./layout.js";
import { momentOf, stepsOf } from "./moment.js";
import { explain } from "./notice.js";
import { paint } from "./paint.js";
import { followPointers } from "./pointer.js";
import { sameSize } from "./scene.js";
import { state, update, watch } from "./store.js";

/** @type {Record<string, string>} */
const containers = { bfs: "queue", states: "queue", heap: "heap", astar: "heap", deque: "deque" };

class Pane {
  #pendingFrame = 0;

  /** @param {number} index of the pane's method and trace */
  constructor(index) {
    this.index = index;
    this.root = element(".pane", document.importNode(find("#pane", HTMLTemplateElement).content, true));
    this.canvas = find("canvas", HTMLCanvasElement, this.root);
    this.method = find(".method", HTMLSelectElement, this.root);
    this.method.onchange = () => update({ methods: state.methods.with(index, this.method.value) });
    element(".whole-queue", this.root).onchange = () => this.#draw();
    translate(this.root);
    followPointers(this.canvas);
    followKeys(this.canvas);
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
    watch(["methods", "traces", "language"], () => this.#showMethod());
    watch(["scene", "answer", "methods", "traces", "step", "camera", "cursor", "theme", "language"], () => {
      this.#pendingFrame ||= requestAnimationFrame(() => this.#draw());
    });
  }

  #showMethod() {
    const method = state.methods[this.index];
    const { value: trace, error } = state.traces[this.index] ?? {};
    const unfit = trace?.unfit ?? {};
    const obstacle = element(".obstacle", this.root);
    this.root.hidden = this.index > 0 && !method;
    obstacle.hidden = !error && !unfit[method];
    if (!obstacle.hidden) setText(obstacle, error ? explain(error) : t(`unfit.${unfit[method]}`));
    if (!method) return;
    for (const option of this.method.options) {
      const name = t(`method.${option.value}`);
      setText(option, unfit[option.value] ? t("method.unfit", { name }) : name);
    }
    this.method.value = method;
    setText(element(".queue-name", this.root), t(`container.${containers[method]}`));
  }

  /** @returns {Moment | null} */
  #moment() {
    const outcome = state.traces[this.index];
    this.root.ariaBusy = String(outcome?.scene !== state.scene);
    if (!outcome?.value || stepsOf(outcome.value) === 0 || !sameSize(outcome.scene, state.scene)) return null;
    return momentOf(outcome.value, state.step);
  }

  #draw() {
    cancelAnimationFrame(this.#pendingFrame);
    this.#pendingFrame = 0;
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const moment = state.methods.length > 0 ? this.#moment() : undefined;
    if (moment === undefined) this.root.ariaBusy = null;
    else showCommentary(this.root, moment, state.methods[this.index]);
    paint(canvas, frameOf(canvas), { cursor: state.cursor, moment });
  }
}

export function startPanes() {
  const panes = element("#panes");
  panes.append(new Pane(0).root, new Pane(1).root);
  const stage = element(".stage");
  watch(["methods"], () => {
    const beginsComparing = state.methods.length === 2 && !stage.classList.contains("comparing");
    stage.classList.toggle("replaying", state.methods.length > 0);
    stage.classList.toggle("comparing", state.methods.length === 2);
    if (beginsComparing) panes.scrollIntoView({ block: "nearest" }); // On a phone the two fill the screen.
  });
  watch(["opening"], () => (panes.ariaBusy = String(state.opening)));
  watch(["scene"], () => {
    const { x, y } = extentOf(state.scene);
    panes.style.setProperty("--shape", `${x} / ${y}`);
  });
}
