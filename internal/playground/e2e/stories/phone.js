import assert from "node:assert/strict";
import { field, meadow } from "../maps.js";
import { eventually } from "../user.js";

const screen = { width: 360, height: 740 };

async function takeUpAPhone(user) {
  await user.page.setViewport({ ...screen, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
  await user.settle();
}

const stroke = async (user, ...cells) => user.touch(await user.pointsAt(...cells));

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

export async function drawNextToAnEnd(user) {
  await takeUpAPhone(user);
  await user.open(field(24, 6));
  await stroke(user, [1, 0], [1, 2]);
  await user.answers("29");
  await stroke(user, [0, 0], [0, 3]); // The start itself still moves.
  await user.answers("26");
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
