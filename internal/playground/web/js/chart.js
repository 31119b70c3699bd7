// The trade-off curve: length against the amount spent.

import { element, find } from "./dom.js";
import { format, t } from "./i18n.js";
import { clamp } from "./scene.js";
import { isSlide } from "./slider.js";
import { state, update, watch } from "./store.js";

/** In the units of the view box, which is 300 by 170. */
const [top, bottom] = [28, 134];
const digitWidth = 6.8;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} [text] */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** Returns about so many steps of round values that span a range. @param {number} least @param {number} most @param {number} count */
function ticksOf(least, most, count) {
  const rough = Math.max((most - least) / count, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(Math.ceil(most / step) - first, 1);
  return Array.from({ length: steps + 1 }, (_, i) => (first + i) * step);
}

/** @param {number[]} ticks @param {number} from @param {number} to */
function axis(ticks, from, to) {
  const span = ticks[ticks.length - 1] - ticks[0] || 1;
  return { ticks, from, to, place: (/** @type {number} */ value) => from + ((value - ticks[0]) / span) * (to - from) };
}

/** The numbers are written in full, since near ones would look alike if rounded, and the plot makes room. @param {Route[]} routes */
function axesOf(routes) {
  const [first, last] = [routes[0], routes[routes.length - 1]];
  const widthOf = (/** @type {number[]} */ ticks) => digitWidth * format(Math.max(...ticks)).length;
  const lengths = ticksOf(last.length, first.length, 5);
  const spentWidth = widthOf(ticksOf(first.spent, last.spent, 1));
  const [left, right] = [Math.max(42, widthOf(lengths) + 14, spentWidth / 2), Math.min(282, 296 - spentWidth / 2)];
  const room = Math.floor((right - left) / (spentWidth + 8)) - 1;
  return { x: axis(ticksOf(first.spent, last.spent, clamp(room, 1, 5)), left, right), y: axis(lengths, bottom, top) };
}

/** The curve is a staircase, because a budget between two points buys only the first. @param {Answer} answer */
function shapesOf({ routes, chosen }) {
  const { x, y } = axesOf(routes);
  const points = routes.map((route) => ({ cx: x.place(route.spent), cy: y.place(route.length) }));
  const stairs = `M${points[0].cx} ${points[0].cy}${points.map(({ cx, cy }) => `H${cx}V${cy}`).join("")}`;
  const label = (
    /** @type {number} */ atX,
    /** @type {number} */ atY,
    /** @type {string} */ anchor,
    /** @type {string} */ text,
  ) => shape("text", { x: atX, y: atY, "text-anchor": anchor }, text);
  return [
    ...y.ticks.map((tick) => shape("path", { class: "rule", d: `M${x.from} ${y.place(tick)}H${x.to}` })),
    ...y.ticks.map((tick) => label(x.from - 9, y.place(tick) + 3.5, "end", format(tick))),
    ...x.ticks.map((tick) => label(x.place(tick), bottom + 16, "middle", format(tick))),
    label(10, 16, "start", t("length")),
    label(290, bottom + 30, "end", t("spent")),
    shape("path", { class: "area", d: `${stairs}V${bottom}H${points[0].cx}z` }),
    shape("path", { class: "stairs", d: stairs }),
    ...(routes.length > 40 ? [] : points.map((point) => shape("circle", { class: "point", r: 3.5, ...point }))),
    shape("circle", { class: "halo", r: 10, ...points[chosen] }),
    shape("circle", { class: "chosen", r: 5, ...points[chosen] }),
  ];
}

/** @param {SVGSVGElement} chart */
function showChart(chart) {
  const answer = state.answer?.scene.rules.question === "tradeoffs" ? state.answer.value : undefined;
  element("#curve").hidden = !answer?.routes.length;
  element("#no-curve").hidden = state.answer?.scene.rules.question === "tradeoffs";
  if (!answer?.routes.length) return;
  const { length, spent } = answer.routes[answer.chosen];
  chart.replaceChildren(...shapesOf(answer));
  chart.ariaValueMin = "0";
  chart.ariaValueMax = String(answer.routes.length - 1);
  chart.ariaValueNow = String(answer.chosen);
  chart.ariaValueText = t("totals", { length, spent });
}

export function startChart() {
  const chart = find("#chart", SVGSVGElement);
  const routes = () => state.answer?.value?.routes ?? [];
  const choose = (/** @type {number} */ index) =>
    update({ spent: routes()[clamp(index, 0, routes().length - 1)].spent });

  const chooseAt = (/** @type {MouseEvent} */ event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM()?.inverse());
    const { x, y } = axesOf(routes());
    // Height counts for little, but parts points that stand nearly above each other.
    const distances = routes().map(({ spent, length }) =>
      Math.hypot(x.place(spent) - at.x, (y.place(length) - at.y) / 4),
    );
    choose(distances.indexOf(Math.min(...distances)));
  };
  // A finger may have come to scroll the page, so it chooses only by a tap or a slide along the chart.
  let press = { x: 0, y: 0 };
  chart.onclick = chooseAt;
  chart.onpointerdown = ({ x, y }) => (press = { x, y });
  chart.onpointermove = (event) => {
    if (event.buttons === 1 && (event.pointerType !== "touch" || isSlide(press, event))) chooseAt(event);
  };
  chart.onkeydown = (event) => {
    const move = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!move) return;
    event.preventDefault();
    // Count from the point last asked for, whose answer may not have come yet.
    choose(
      Math.max(
        routes().findLastIndex((route) => route.spent <= (state.spent ?? Infinity)),
        0,
      ) + move,
    );
  };
  watch(["answer", "language"], () => showChart(chart));
}
