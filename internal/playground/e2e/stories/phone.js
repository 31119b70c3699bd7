import assert from "node:assert/strict";
import { field, meadow } from "../maps.js";
import { eventually } from "../user.js";

const screen = { width: 360, height: 740 };

async function takeUpAPhone(user) {
  await user.page.setViewport({ ...screen, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
  await user.settle();
}

const stroke = async (user, ...cells) => user.touch(await user.pointsAt(...cells));

const middleOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

const pathOf = (a, b) =>
  [0, 0.25, 0.5, 0.75, 1].map((part) => ({ x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part }));

export async function pinchWithoutDrawingOrLosingRedo(user) {
  await takeUpAPhone(user);
  await user.open(field(7, 4));
  for (const x of [1, 3, 5]) await stroke(user, [x, 0], [x, 2]);
  await user.answers("12");
  await user.click("#undo", "#undo", "#undo");
  await user.answers("6");

  const [left, right, farLeft, farRight] = await user.pointsAt([2, 3], [4, 3], [1, 3], [5, 3]);
  await user.touch([left, farLeft], [right, farRight]);
  const [a, b] = await user.pointsAt([2, 3], [4, 3]);
  assert.ok(b.x - a.x > right.x - left.x, "the pinch did not zoom");
  await user.click("#redo", "#redo", "#redo");
  assert.equal(String(await user.save("map")), "S#.#.#G\n.#.#.#.\n.#.#.#.\n.......\n");
}

export async function drawNextToAnEndAndPastAStrayFinger(user) {
  await takeUpAPhone(user);
  await user.open(field(24, 6));
  await stroke(user, [1, 0], [1, 2]);
  await user.answers("29");
  await stroke(user, [0, 0], [0, 3]); // The start itself still moves.
  await user.answers("26");

  const [top, bottom, aside] = await user.pointsAt([12, 0], [12, 4], [20, 4]);
  const finger = await user.page.touchscreen.touchStart(top.x, top.y);
  await finger.move(bottom.x, bottom.y);
  await user.touch([aside]); // A stray finger costs a long stroke nothing.
  await finger.end();
  await user.answers("30");
}

export async function tapJustAfterAFastStroke(user) {
  await takeUpAPhone(user);
  const [from, to] = await user.pointsAt([1, 1], [30, 1]);
  const mud = middleOf(await user.boxOf("[value=mud]"));
  // The events bring their own times, so the stroke is fast however busy the machine is.
  const screenInput = await user.page.createCDPSession();
  let timestamp = Date.now() / 1000;
  const send = (type, ...touchPoints) =>
    screenInput.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (timestamp += 0.012) });
  await send("touchStart", from);
  for (const point of pathOf(from, to)) await send("touchMove", point);
  await send("touchEnd");
  await send("touchStart", mud);
  await send("touchEnd");
  await user.sees("[value=mud]", "checked", true);
}

export async function slideTheBudgetButNotByScrolling(user) {
  await takeUpAPhone(user);
  await user.type("#budget", "200");
  await user.page.$eval("#budget-slider", (slider) => slider.scrollIntoView({ block: "center" }));
  const box = await user.boxOf("#budget-slider");
  const along = (part) => ({ x: box.x + 8 + part * (box.width - 16), y: middleOf(box).y }); // The thumb is 16 wide.
  await user.touch([along(0.5)]);
  await user.sees("#budget", "value", /^(99|100|101)$/);
  await user.touch(pathOf(along(1), along(0.75)));
  await user.sees("#budget", "value", /^(149|150|151)$/);

  const budget = await user.get("#budget", "value");
  await user.touch(pathOf(along(0.1), { ...along(0.1), y: box.y + 120 }));
  await eventually(async () => (await user.boxOf("#budget-slider")).y > box.y, true);
  assert.deepEqual([await user.get("#budget", "value"), await user.get("#budget-slider", "value")], [budget, budget]);
}

export async function scrollFromTheChart(user) {
  await takeUpAPhone(user);
  await user.page.$eval("#chart", (chart) => chart.scrollIntoView({ block: "center" }));
  const before = await user.boxOf("#chart");
  const [x, y] = [before.x + 50, before.y + 80];
  await user.touch([0, 20, 40, 80].map((down) => ({ x, y: y + down })));
  await eventually(async () => (await user.boxOf("#chart")).y > before.y, true);
  await user.answers("19", "10");
}

export async function fitTheBrushesAndBothPanesOnAPhone(user) {
  await takeUpAPhone(user);
  await user.open(meadow);
  const isLegible = (label) => label.checkVisibility() && label.offsetWidth > 10 && label.offsetHeight > 5;
  for (const label of await user.page.$$("#brushes span")) assert.ok(await label.evaluate(isLegible));

  await user.click('#views [value="2"]');
  await user.reads(".pane:last-child .queued", "1");
  const [first, second] = [await user.boxOf(".pane:first-child canvas"), await user.boxOf(".pane:last-child canvas")];
  const controls = await user.boxOf("#transport");
  assert.ok(first.top >= 0 && second.height > 100 && controls.bottom <= screen.height + 1);
  assert.ok(second.bottom <= controls.top, "the controls cover the second pane");
  await user.sees("html", "scrollWidth", screen.width);
}
