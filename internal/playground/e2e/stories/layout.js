import assert from "node:assert/strict";

export async function keepTheRulesStill(user) {
  const rulesTop = () => user.page.$eval("#rules", (rules) => rules.offsetTop);
  for (const viewport of [
    { width: 1280, height: 800 },
    { width: 360, height: 740 },
  ]) {
    await user.page.setViewport(viewport);
    const before = await rulesTop();
    for (const question of ["shortest", "cheapest", "tradeoffs"]) {
      await user.click(`#question [value=${question}]`);
      await user.sees("#curve", "hidden", question !== "tradeoffs");
      assert.equal(await rulesTop(), before);
    }
  }
}

export async function nameEveryControl(user) {
  await user.click("#more", "#more-rules summary", '#views [value="1"]');
  const unnamed = await user.page.$$eval("button, input, select, textarea, canvas", (controls) =>
    controls
      .filter((c) => c.checkVisibility({ visibilityProperty: true }))
      .filter((c) => !c.ariaLabel && !(c.labels?.[0] ?? c).textContent.trim())
      .map((c) => c.id),
  );
  assert.deepEqual(unnamed, []);
}

export async function tellTheCellsApartInTheDark(user) {
  await user.click("#theme");
  await user.reload();
  await user.sees("html", "lang", "en");
  await user.shows([0, 10], "floor");
  const [floor, wall, bedrock, mud, road] = await user.page.evaluate(() =>
    ["floor", "wall", "bedrock", "mud", "road"].map((name) => {
      const colour = getComputedStyle(document.body).getPropertyValue(`--${name}`);
      return colour.match(/\w\w/g).map((byte) => parseInt(byte, 16));
    }),
  );
  const lightness = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue;
  assert.ok(lightness(floor) < 64, "the theme was not kept");
  assert.ok(lightness(floor) < lightness(wall) && lightness(wall) < lightness(bedrock), "bedrock looks like a hole");
  assert.ok(Math.abs(lightness(mud) - lightness(road)) > 25, "mud and road differ in hue alone");
}

export async function keepTheReasonForNoRouteInView(user) {
  await user.page.setViewport({ width: 1280, height: 500 });
  await user.open("S..@\n....\n", { flags: "--bedrock @ --to 3,0 --thin-wall 0,1,1,1 --jump-price 1" });
  await user.click("#more-rules summary");
  await user.type("#size", "2", "Enter");
  await user.reads("#verdict", /does not go with thin walls/);
  const [reason, side] = [await user.boxOf("#verdict"), await user.boxOf(".side")];
  assert.ok((await user.get(".side", "scrollTop")) > 100 && reason.top >= side.top, "the reason is scrolled away");
  await user.click("#offer");
  await user.reads("#verdict", /the goal is on bedrock/);
  await user.click("#offer");
  await user.answers("3");
}

export async function fitLongNumbersAndRedoInANarrowWindow(user) {
  await user.page.setViewport({ width: 860, height: 600 });
  await user.open("Saaab#G\n", { flags: "--cost a=999999 --cost b=1.234 --break-price 1000000000" });
  await user.answers("3,000,000.234", "1,000,000,000");
  assert.ok((await user.boxOf("#totals")).height < 60, "a number takes two lines");
  for (const selector of ["#totals", ".stage"]) {
    assert.equal(await user.get(selector, "scrollWidth"), await user.get(selector, "clientWidth"), selector);
  }
}
