import assert from "node:assert/strict";
import { sapper } from "../hosts.js";

export async function offerToReadAJudgesInput(user) {
  await user.paste("4 4\n0111\n1111\n1111\n1110\n");
  await user.reads('#open-offers [value="2206"]', "Baekjoon 2206 expects-1");
  await user.submit('#open-offers [value="2206"]');
  await user.reads("#judge-prints", "-1");
}

export async function agreeWithTheCommandOnEachProblem(user) {
  for (const problem of ["2178", "1261", "2206", "14442", "wizard", "1697"]) {
    await user.preset(problem);
    await user.reads("#judge-name", new RegExp(problem));
    const input = await user.save("judge", `${problem}-input.txt`);
    await user.reads("#judge-prints", sapper(["judge", problem], input).trim());
  }
  await user.open("5 17", { problem: "1697" });
  await user.drag([7, 1], [0, 2]);
  await user.reads("#judge-prints", "2");
}

export async function editAJudgesInput(user) {
  await user.open("1 4\n0100\n", { problem: "2206" });
  await user.reads("#judge-prints", "4");
  await user.drag([2, 0]);
  await user.reads("#judge-prints", "-1");
  assert.equal(String(await user.save("judge", "2206-input.txt")), "1 4\n0110\n");
  await user.type("#budget", "2");
  await user.reads("#judge-name", "This is no longer an input of Baekjoon 2206.");
  await user.reads("#judge-why", "Its budget is fixed.");

  await user.open("1 4 1\n0110\n", { problem: "14442" });
  await user.click("#unlimited");
  await user.reads("#judge-prints", "4");
  assert.equal(String(await user.save("judge", "14442-input.txt")), "1 4 10\n0110\n");
  await user.choose("#moves", "hex-odd-r");
  await user.reads("#judge-why", "It moves a unit of one cell in four directions.");
}

export async function compareTwoMethods(user) {
  const [input, left, right] = ["3 3\n011\n111\n110\n", ".pane:first-child", ".pane:last-child"];
  await user.open(input, { problem: "1261" });
  await user.click('#views [value="2"]');
  await user.reads(`${right} .queue-name`, "Deque");
  await user.reads(`${right} .queue`, "0,00·0");
  await user.click("#step-forward", "#step-forward");
  await user.reads(`${left} .visits`, "2");
  await user.focus(`${left} .method`);
  await user.press(",");
  await user.reads(`${left} .story`, "Takes 0,0 off the front, and adds 2 entries.");
  await user.reads(`${right} .queue`, "0,11·1" + "1,01·1");
  await user.shows([1, 0], "frontier");

  await user.choose("#speed", "10");
  await user.click("#play");
  for (const [pane, method] of Object.entries({ [left]: "states", [right]: "deque" })) {
    const row = sapper(["explain", "1261", "--method", method], input).split("\n")[1];
    const [visits, peak] = row.split(/ {2,}/).slice(3);
    await user.reads(`${pane} .story`, pane === left ? "Done: length 4, spent 3." : /spent 3. 0-1 BFS ignores length/);
    await user.reads(`${pane} .visits`, visits);
    await user.reads(`${pane} .peak`, peak);
  }
  await user.sees("#play", "ariaLabel", "Play");
  await user.choose("#speed", "0.1");
  await user.click("#play");
  await user.sees("#play", "ariaLabel", "Pause");
  await user.click("#play");
  await user.sees("#play", "ariaLabel", "Play");

  await user.choose(`${left} .method`, "bfs");
  await user.sees(`${left} .obstacle`, "innerText", /^One visited flag/);
}
