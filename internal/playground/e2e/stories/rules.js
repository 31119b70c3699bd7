// A game's rules, tried by hand.

import { sapper } from "../hosts.js";
import { field, meadow } from "../maps.js";

export async function drawThinWalls(user) {
  await user.open(meadow);
  await user.sees("#more-brushes", "hidden", true);
  await user.click("#more");
  await user.brush("thin-wall");
  await user.drag([1.5, -0.45], [1.5, 1.5]);
  await user.answers("8");
  await user.shows([1.5, 1], "bedrock");
  await user.drag([1.45, 1]);
  await user.answers("6");
  await user.brush("erase");
  await user.drag([1, 0]);
  await user.answers("4");
}

export async function drawOneWayCells(user) {
  await user.open(meadow);
  await user.press("9");
  await user.drag([3, 0], [1, 0]);
  await user.reads("#under-cursor", "1,0 · floor · one-way west");
  await user.answers("6");
  await user.drag([1, 0], [3, 0]);
  await user.answers("4");
  await user.drag([2, 0]);
  await user.reads("#under-cursor", "2,0 · floor · one-way south");
  await user.answers("6");

  await user.open("Sm#G\n", { flags: "--cost m=3" });
  await user.drag([0, 0], [3, 0]); // The mud and the wall stay as they are.
  await user.answers("5", "1");
  await user.choose("#moves", "hex-odd-q");
  await user.sees("#idle-hint", "hidden", false);
  await user.save("map");
  await user.reads("#notice", /^The file lacks the thin walls and one-way cells/);
}

export async function drawALinkWithAPrice(user) {
  await user.open(field(9, 2));
  await user.press("l");
  await user.type("#link-length", "0.5");
  await user.type("#link-price", "2");
  await user.drag([1, 0], [4, 1], [7, 0]);
  await user.answers("8");
  await user.type("#budget", "2");
  await user.answers("2.5", "2");
  await user.reads("#verdict", "3 moves · 1 link");

  await user.click('#views [value="1"]');
  await user.choose(".method", "states");
  await user.sees(".obstacle", "innerText", /^BFS needs moves of equal length/);
  await user.choose(".method", "astar");
  await user.sees("#to-end", "disabled", false);
  await user.click("#to-end");
  await user.reads(".story", "Done: length 2.5, spent 2.");
  await user.drag([7, 0]);
  await user.answers("8");

  await user.click("#undo");
  await user.drag([2, 1], [3, 1], [2, 1]); // A link that is given up leaves Redo alone.
  await user.click("#redo");
  await user.answers("8");
  await user.drag([0, 0], [8, 0]); // The start does not come along.
  await user.answers("0.5", "2");
}

export async function setTheLengthsAndTheUnitsSize(user) {
  await user.open("S.#.G.\n..#...\n......\n..#...\n");
  await user.answers("8");
  await user.sees("#more-rules", "open", false);
  await user.click("#more-rules summary");
  await user.choose("#moves", "eight-cut-corners");
  await user.type("#diagonal", "1.5");
  await user.answers("6");
  await user.choose("#moves", "four");
  await user.type("#break-price", "0");
  await user.type("#break-length", "1.25");
  await user.answers("5.25");
  await user.type("#size", "2", "Enter"); // A Tab would leave the page.
  await user.answers("6.5");
  await user.reads("#verdict", "4 moves · 2 breaks");

  await user.type("#jump-price", "1");
  await user.reads("#verdict", /a unit of size 2 cannot have a jump price/);
  await user.click("#offer");
  await user.answers("6.5");
  await user.choose("#moves", "hex-odd-r");
  await user.reads("#offer", "Make the unit one cell");
  await user.click("#undo", "#new");
  await user.submit("#new-form .primary");
  await user.answers("48");
  await user.type("#size", "3", "Enter");
  await user.reads("#verdict", /the unit would hang off the map/);
  await user.click("#offer");
  await user.answers("46");
}

export async function drawOnHexagons(user) {
  await user.open("S..\n...\n..G\n");
  for (const moves of ["hex-odd-q", "hex-even-q", "hex-odd-r"]) {
    await user.choose("#moves", "four");
    await user.answers("4");
    await user.choose("#moves", moves);
    await user.answers("3");
  }
  await user.drag([1, 1], [0, 1]);
  await user.shows([0, 1], "wall");
  await user.answers("4");
  await user.press("8");
  await user.drag([2.4, 1]); // The map's own edge takes no thin wall.
  await user.drag([1.45, 0]);
  await user.reads("#verdict", "No route within a budget of 0.");
}

export async function agreeWithTheCommandOnEachPreset(user) {
  for (const preset of ["floors", "ram", "hexagons"]) {
    const before = await user.get("#verdict", "textContent");
    await user.preset(preset);
    await user.reads("#verdict", new RegExp(`^(?!${before}$)`));
    const saved = String(await user.save("map"));
    const flags = saved.match(/(?<=^\/\/ \w+ with ).*/gm).flatMap((line) => line.split(" "));
    const reply = JSON.parse(sapper(["solve", "-", "--json", ...flags], saved));
    const { length, spent } = reply.tradeoffs?.at(-1) ?? reply;
    await user.answers(String(length), String(spent));
  }
}
