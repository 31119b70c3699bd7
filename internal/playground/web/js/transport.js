// The choice of view, and the replay's clock and controls. One step is one visit of each method.

import { button, element, find, input, radios, select } from "./dom.js";
import { format, t } from "./i18n.js";
import { methodsFor } from "./methods.js";
import { stepsOf } from "./moment.js";
import { clamp } from "./scene.js";
import { followSlider } from "./slider.js";
import { state, update, watch } from "./store.js";

/** At normal speed a replay lasts this long, unless it is so short that the least rate ends it sooner. */
const seconds = 12;
const leastStepsASecond = 4;

const lastStep = () => Math.max(0, ...state.traces.map((trace) => stepsOf(trace?.value)));

/** A replay at its end stays there when an edit makes it longer. @param {number} step */
const bounded = (step) => (step >= lastStep() ? Infinity : Math.max(step, 0));

/** @param {number} step */
const seek = (step) => update({ step: bounded(step), playing: false });

/** @param {number} by */
const stepBy = (by) => seek(Math.min(state.step, lastStep()) + by);

function startClock() {
  let request = 0;
  watch(["playing"], () => {
    cancelAnimationFrame(request);
    let [before, owed] = [performance.now(), 0];
    const tick = (/** @type {number} */ now) => {
      request = requestAnimationFrame(tick);
      const rate = Math.max(lastStep() / seconds, leastStepsASecond) * Number(select("#speed").value);
      owed += (clamp(now - before, 0, 250) / 1000) * rate;
      before = now;
      const step = bounded(state.step + Math.floor(owed));
      owed %= 1;
      if (state.traces.length > 0) update({ step, playing: step < lastStep() });
    };
    if (state.playing) request = requestAnimationFrame(tick);
  });
}

function startViews() {
  const setView = radios("#views", (value) => {
    const count = Number(value);
    const methods = [...new Set([...state.methods, ...methodsFor(state.scene, 2)])].slice(0, count);
    update({ methods, step: 0, playing: count > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches });
  });
  watch(["methods"], () => {
    setView(String(state.methods.length));
    element("#transport").hidden = state.methods.length === 0;
  });
}

export function startTransport() {
  startViews();
  startClock();
  const [play, timeline] = [button("#play"), input("#timeline")];
  play.onclick = () => update({ playing: !state.playing, step: state.step >= lastStep() ? 0 : state.step });
  button("#to-start").onclick = () => seek(0);
  button("#step-back").onclick = () => stepBy(-1);
  button("#step-forward").onclick = () => stepBy(1);
  button("#to-end").onclick = () => seek(Infinity);
  followSlider(timeline, seek);

  watch(["playing", "language"], () => {
    play.title = play.ariaLabel = t(state.playing ? "replay.pause" : "replay.play");
    find("#play-icon", SVGUseElement).href.baseVal = `icons.svg#${state.playing ? "pause" : "play"}`;
  });
  watch(["step", "traces"], () => {
    const step = Math.min(state.step, lastStep());
    Object.assign(timeline, { max: lastStep(), value: step });
    element("#position").textContent = `${format(step)} / ${format(lastStep())}`;
  });
}
