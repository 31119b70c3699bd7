import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "../hosts.js";
import { field, meadow } from "../maps.js";

/** Its straight way is blocked, so the route takes four moves. */
const greyMap = "P2 3 2 255\n254 0 254\n254 254 254\n";
const rosMap =
  "image: pictures/room.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
const tiledMap = `<map width="1" height="1"><tileset firstgid="1" source="a.tsx"/><tileset firstgid="2" source="b.tsx"/>
  <layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>`;

async function openFiles(user, files, flags) {
  await user.click("#open");
  await user.chooseFiles(files);
  if (flags) await user.type("#open-flags", flags);
  await user.submit();
}

export async function openAndSave(user) {
  const text = "// read with --bedrock @ --cost a=4\nSa@\n#.G\n";
  await openFiles(user, { "map.txt": text });
  await user.answers("6");
  assert.equal(String(await user.save("map")), text);

  const picture = await user.save("png", "sapper-map.png");
  const [width, height, red, green, blue] = await user.page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(image, -image.width / 2, -image.height / 2);
    return [image.width, image.height, ...pen.getImageData(0, 0, 1, 1).data];
  }, Array.from(picture));
  assert.ok(width > height, `the picture is ${width} by ${height}`);
  assert.ok(blue > 2 * red && blue > green, "its middle lacks the route's blue");
}

export async function saveAndGetTheSameAnswerBack(user) {
  const siege = await user.save("map");
  await user.open(meadow);
  await user.answers("4");
  await openFiles(user, { "siege.txt": siege });
  await user.answers("19", "10");

  const server = await startServer({ args: [join(user.folder, "maps", "siege.txt")] });
  user.test.after(() => server.stop());
  await user.visit(server.address);
  await user.answers("19", "10");
}

export async function saveAMapWithManyCosts(user) {
  await user.open(Array.from({ length: 60 }, (_, i) => i + 1).join(","), { flags: "--weighted" });
  await user.answers("1,829");
  const saved = await user.save("map");
  await user.open(meadow);
  await user.answers("4");
  await user.open(String(saved));
  await user.answers("1,829");
}

export async function takeQuotedFlagsForOneMapAlone(user) {
  await user.paste("S##\n.\n..G\n");
  await user.push();
  await user.reads("#open-form .complaint", /--floor ' '/);
  await user.type("#open-flags", "--floor ' '");
  await user.submit();
  await user.answers("4");

  await openFiles(user, { "dark.pgm": "P2 3 1 255\n0 0 0\n" }, "--invert");
  await user.answers("2");
  await openFiles(user, { "light.pgm": greyMap });
  await user.shows([1, 0], "wall");
}

export async function readAPictureAsAMapAfterAJudgesPreset(user) {
  await user.preset("2206");
  await user.reads("#judge-name", /2206/);
  await openFiles(user, { "room.pgm": greyMap });
  await user.answers("3");
  await user.sees("#judge", "hidden", true);
}

export async function cancelASlowOpen(user) {
  await user.page.evaluate(() => {
    const held = new Promise((release) => (window.release = release));
    const send = fetch;
    window.fetch = (url, request) =>
      url.endsWith("open") ? (window.reply = send(url, request).finally(() => held)) : send(url, request);
  });
  await user.paste(meadow);
  await user.push();
  await user.page.waitForFunction(() => "reply" in window);
  await user.sees("#panes", "ariaBusy", "true");
  await user.click("#open-form .close");
  await user.page.evaluate(() => (window.release(), window.reply.catch(() => {})));
  await user.type("#budget", "0");
  await user.answers("79"); // It is still Siege.
}

export async function openAMapWithTheFilesThatItNames(user) {
  await openFiles(user, { "room.pgm": greyMap, "room.yaml": rosMap }, "--from 0,0 --to 2,0");
  await user.answers("4");
  await user.shows([1, 0], "wall");

  await user.preset("siege");
  await user.answers("19", "10");
  await user.click("#open");
  await user.chooseFiles({ "room.yaml": rosMap });
  await user.listsFiles("room.yaml"); // Those that were opened make way.
  await user.chooseFiles({ "room.pgm": greyMap.replace(" 0 ", " 205 ") });
  await user.type("#open-flags", "--to 2,0");
  await user.submit();
  await user.answers("4"); // To the bare picture, that grey would be floor.

  await user.click("#open");
  await user.chooseFiles({ "level.tmx": tiledMap });
  await user.push();
  await user.reads("#open-form .complaint", /needs the files “a.tsx”, “b.tsx”. Choose or drop those too/);
  await user.page.evaluate(
    (content) => {
      const dataTransfer = { files: [new File([content], "other.txt")] };
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    },
    field(7, 1),
  );
  await user.listsFiles("level.tmx", "other.txt");
  await user.click('[aria-label="Remove level.tmx"]');
  await user.submit();
  await user.answers("6");
}

export async function pasteAPictureAndDropTheLastMapsNote(user) {
  await user.open(`A title\n${meadow}`);
  await user.reads("#notice", "line 1 is skipped as a title");
  await user.paste("", { "image.png": greyMap });
  await user.submit();
  assert.equal(await user.get("#notice", "textContent"), "");
  await user.answers("3");
  await user.paste(meadow, { "image.png": greyMap }); // A spreadsheet copies a picture of its cells too.
  await user.submit();
  await user.answers("4");
}

export async function keepBadInputAsText(user) {
  await user.paste("<b>1</b> 2");
  await user.choose("#open-problem", "2178");
  await user.push();
  await user.reads("#open-form .complaint", /<b>1<\/b>/);
  await user.chooseFiles({ "&lt;gone.txt": meadow });
  rmSync(join(user.folder, "maps", "&lt;gone.txt"));
  await user.push();
  await user.reads("#open-form .complaint", /^“&lt;gone.txt” could not be read/);
  await user.click("#open-form .close");
  await user.answers("19", "10");
}
