// What the page keeps: in its address, and across a reload.

import assert from "node:assert/strict";
import { startServer } from "../hosts.js";
import { block, meadow } from "../maps.js";
import { eventually } from "../user.js";

/** The first release made this of a meadow with a strong wall across it, under a budget of 3. */
const linkOfVersion1 =
  "1.eNpsj7FOxEAMREPLZ0ztIqeDxl-BRIkocomTLLdZh13vBRTtv6M9TkdDY2nejDX2jtRLEPCOzQ02g58Js7hpNvCRsHZezAT8tuPswgDG6FUjCL0mAx8IyaKEqe4eCt1jW-f9_6ljeSeMUZfa-gVuCd_gthBMb-jpjmL2kir9zJLMaQAjzRpNkoGw6KXaGDXXm05RuvNLdL1cOz_yst5U-6te1y5crVMeJqk_lkK4ONnAeymPTfPQNH_jJwAA__9Hx1bi";

/** Returns the state that the address holds. */
const stateInAddress = (user) =>
  user.page.evaluate(async () =>
    (await import(new URL("js/engine.js", location))).ask("open", { link: location.hash.slice(1) }),
  );

export async function chooseAPointAndKeepItInTheLink(user) {
  await user.open(block);
  await user.click("#question [value=tradeoffs]", "#unlimited");
  await user.answers("3", "2");
  await user.click("#chart .point:nth-of-type(2)");
  await user.answers("7", "1");
  await user.shows([1, 2], "break");
  await user.type("#break-price", "5");
  await user.answers("3", "10");
  await user.click("#undo");
  await user.answers("7", "1");

  await eventually(async () => (await stateInAddress(user)).view.spent, 1);
  const link = await user.page.evaluate(() => (sessionStorage.clear(), location.hash));
  await user.visit(`${user.address}?from-a-friend${link}`);
  await user.answers("7", "1");
  await user.focus("#chart");
  await user.press("ArrowLeft");
  await user.answers("9");
}

export async function openALinkOfVersion1(user) {
  await user.visit(`${user.address}?from-a-friend#${linkOfVersion1}`);
  await user.answers("4", "3");
  await user.shows([2, 2], "strong");
  await user.open(meadow);
  await user.open(`https://school.example/sapper/#${linkOfVersion1}\n`);
  await user.answers("4", "3");
}

export async function sayThatALinkIsDamaged(user) {
  await user.page.evaluate((link) => (location.hash = link), linkOfVersion1.slice(0, 60));
  await user.reads("#notice", /the link is damaged/);
  await user.reload();
  await user.reads("#notice", /the link is damaged/);
  await user.answers("19", "10");
}

export async function reloadJustAfterAStroke(user) {
  await user.open(meadow);
  await eventually(async () => (await stateInAddress(user)).scene.width, 5);
  await user.drag([2, 0], [2, 1]);
  await user.reload();
  await user.answers("8");
}

export async function keepEditsMadeWhileTheServerIsDown(user) {
  let server = await startServer();
  user.test.after(() => server.stop());
  await user.visit(server.address);
  await user.open(meadow);
  await server.stop();
  await user.drag([2, 0], [2, 1]);
  await user.reads("#verdict", /The server does not answer/);
  await user.page.reload().catch(() => {}); // The browser shows its own error.

  server = await startServer({ port: new URL(server.address).port });
  await user.reload();
  await user.answers("8");
}

export async function sayThatAMapIsTooLargeForTheAddress(user) {
  const side = 1000;
  let seed = 1;
  const cost = () => (seed = (seed * 48271) % 0x7fffffff) % 251;
  const header = Buffer.from(`P5 ${side} ${side} 255\n`);
  await user.click("#open");
  await user.chooseFiles({ "noise.pgm": Buffer.concat([header, Uint8Array.from({ length: side * side }, cost)]) });
  await user.type("#open-flags", "--weighted --from 1,0 --to 2,0");
  await user.submit();
  await user.reads("#notice", /too large for the address/);
  assert.equal(await user.page.evaluate(() => location.hash), "");
  await user.reload();
  await user.reads("#under-cursor", /1000 × 1000|floor/);
  await user.reads("#verdict", "1 move");
}

/** A search that would take the whole time limit must not hold up a map that is opened, or the next search. */
export async function dropASlowSearch(user) {
  const outcomes = await user.page.evaluate(async () => {
    const { ask } = await import(new URL("js/engine.js", location));
    const { scene } = await ask("open", { new: { width: 400, height: 400, fill: "maze", seed: 1 } });
    const rules = { question: "tradeoffs", budget: null, breakPrice: 101, jumpPrice: 103, moves: "eight" };
    Object.assign(scene.rules, rules);
    const stop = new AbortController();
    const searches = ["solve", "trace"].map((route) => ask(route, { scene, method: "heap" }, stop.signal));
    await ask("open", { preset: "marsh" });
    stop.abort();
    return Promise.all(searches.map((search) => search.catch((error) => error.message)));
  });
  for (const outcome of outcomes) assert.match(outcome, /AbortError/);
  await user.open(meadow);
  await user.answers("4");
}
