import assert from "node:assert/strict";
import { field, meadow } from "../maps.js";

export async function drawAndDrag(user) {
  await user.answers("19", "10"); // It opens solved.
  await user.open(meadow);
  await user.shows([2, 0], "route");
  await user.drag([2, 0], [2, 1]);
  await user.answers("8");
  await user.shows([2, 0], "wall");
  await user.shows([2, 2], "route");

  await user.drag([2, 1]); // A click on a wall erases it.
  await user.answers("6");
  await user.click("#undo");
  await user.answers("8");
  await user.click("#undo");
  await user.answers("4");
  await user.click("#redo");
  await user.answers("8");

  const [goal, below, across] = await user.pointsAt([4, 0], [4, 2], [0, 2]);
  await user.page.mouse.move(goal.x, goal.y);
  await user.page.mouse.down();
  await user.page.mouse.move(below.x, below.y);
  await user.answers("6"); // The route follows before the button is let go.
  await user.page.mouse.move(across.x, across.y);
  await user.answers("2");
  await user.page.mouse.up();
}

export async function drawARectangleSideBySide(user) {
  await user.open(field(5, 5));
  await user.drag([1, 1], [3, 1]);
  await user.drag([3, 1], [3, 4]);
  await user.drag([3, 4], [1, 4]);
  await user.drag([1, 4], [1, 1]);
  assert.equal(String(await user.save("map")), "S...G\n.###.\n.#.#.\n.#.#.\n.###.\n");
}

export async function drawEachKindOfCell(user) {
  await user.open(meadow);
  await user.brush("mud");
  await user.type("#brush-value", "2.5", ""); // Drawing finishes the value.
  await user.drag([1, 0], [1, 2]);
  await user.answers("5.5");
  await user.brush("strong");
  await user.drag([2, 0], [2, 2]);
  await user.reads("#offer", "A budget of 3 would do");
  await user.click("#offer");
  await user.answers("5.5", "3");
  await user.shows([2, 0], "break");
  await user.type("#jump-price", "2");
  await user.answers("4.5", "2");
  await user.reads("#verdict", "3 moves · 1 jump");
  await user.brush("bedrock");
  await user.drag([2, 0]);
  await user.answers("6.5", "2");
  await user.choose("#moves", "eight-cut-corners");
  await user.answers("5.914", "2");
}

export async function drawWithTheKeyboard(user) {
  await user.open(meadow);
  await user.focus("canvas");
  await user.press(...Array(5).fill(["ArrowLeft", "ArrowUp"]).flat(), "ArrowRight", "3", " ");
  await user.reads("#spoken", "1,0 · bedrock");
  await user.answers("6");
  await user.press("ArrowDown", "g");
  await user.answers("2");
  await user.press("Control+z", "Control+z");
  await user.answers("4");

  await user.drag([2, 2]);
  await user.page.mouse.move(0, 0);
  await user.press("g"); // No cursor shows where.
  await user.answers("4");

  await user.open("S.\n.G\n");
  await user.focus("canvas");
  await user.press("8", "Shift+ArrowLeft", "ArrowDown");
  await user.page.keyboard.down(" ");
  await user.press("ArrowRight", "ArrowRight"); // The second closes the last column.
  await user.page.keyboard.up(" ");
  await user.reads("#verdict", "No route, even through the walls.");
}

export async function drawOnALargeMap(user) {
  await user.click("#new");
  await user.type("#new-width", "512");
  await user.type("#new-height", "512");
  await user.submit("#new-form .primary");
  await user.answers("1,022");
  assert.deepEqual(await user.page.$$eval("#chart text", (all) => all.slice(0, 2).map((t) => t.textContent)), [
    "1,022",
    "1,023",
  ]);
  await user.click(...Array(6).fill("#zoom-in"));
  await user.drag([255, 255], [258, 255]);
  await user.shows([257, 255], "wall");
}

export async function makeMazesWithAWayThrough(user) {
  await user.type("#budget", "0");
  for (const fill of ["maze", "spiral", "noise"]) {
    await user.click("#new");
    await user.choose("#new-fill", fill);
    await user.submit("#new-form .primary");
    await user.reads("#verdict", /^\d+ moves$/);
  }
}
