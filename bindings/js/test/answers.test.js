import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import * as sapper from "sapper-pathfinding";
import { build } from "vite";
import { check } from "./page/answers.js";

const cases = JSON.parse(readFileSync(new URL("../../testdata/answers.json", import.meta.url), "utf8"));
const allRight = { right: cases.length * 10, wrong: [] };
const pageDir = fileURLToPath(new URL("page", import.meta.url));

function filesIn(dir) {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [`/${relative(dir, path).replaceAll("\\", "/")}`, readFileSync(path, "utf8")]));
}

async function checkInChromium(t, files) {
  const server = createServer(({ url }, response) => {
    response.writeHead(files.has(url) ? 200 : 404, {
      "content-type": url.endsWith(".js") ? "text/javascript" : "text/html",
    });
    response.end(files.get(url));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");

  const name = process.env.SAPPER_BROWSER ?? "chromium";
  const executablePath =
    process.env.PATH.split(delimiter)
      .map((dir) => join(dir, name))
      .find(existsSync) ?? name;
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  assert.deepEqual(await page.evaluate((all) => window.checkAll(all), cases), { inPage: allRight, inWorker: allRight });
}

test("the shared answers, in Node", () => {
  assert.ok(cases.length > 0);
  assert.deepEqual(check(sapper, cases), allRight);
});

test("the shared answers, in a page and a worker with no bundler", async (t) => {
  const files = filesIn(pageDir);
  files.set("/sapper.js", readFileSync(new URL(import.meta.resolve("sapper-pathfinding")), "utf8"));
  // A worker has no import map.
  files.set("/worker.js", files.get("/worker.js").replace("sapper-pathfinding", "/sapper.js"));
  await checkInChromium(t, files);
});

test("the shared answers, in a page and a worker that Vite has bundled with no settings", async (t) => {
  const outDir = mkdtempSync(join(tmpdir(), "sapper-"));
  t.after(() => rmSync(outDir, { recursive: true }));
  await build({ root: pageDir, configFile: false, logLevel: "error", build: { outDir } });
  await checkInChromium(t, filesIn(outDir));
});
