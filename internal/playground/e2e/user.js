import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { scratch } from "./hosts.js";

/** In milliseconds. It is far more than any step needs, so that a busy machine fails nothing. */
const patience = 30_000;

/** Waits for a reading to have a value. Until then it may throw, as it does while a page is loading. */
export async function eventually(read, want) {
  for (const began = Date.now(); ; await sleep(10)) {
    const got = await Promise.resolve().then(read).catch(String);
    if (want instanceof RegExp ? want.test(got) : isDeepStrictEqual(got, want)) return;
    if (Date.now() - began > patience) (want instanceof RegExp ? assert.match : assert.deepEqual)(got, want);
  }
}

/** Someone at a browser's tab, and their ways to work the playground. */
export class User {
  #thrown = [];

  static async at(browser) {
    const folder = mkdtempSync(join(scratch, "user-"));
    const profile = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: folder } });
    const user = Object.assign(new User(), { page: await profile.newPage(), folder });
    user.page.on("pageerror", (error) => user.#thrown.push(error.message));
    return user;
  }

  /** Opens the playground as a newcomer. Any uncaught exception on the page fails the test. */
  async arrive(test, address) {
    Object.assign(this, { test, address });
    test.after(() => assert.deepEqual(this.#thrown.splice(0), []));
    await this.page.goto(`${address}icon.svg`); // The page itself would store a draft as it is left.
    // Just after a navigation, Firefox can refuse the storage as insecure.
    const clear = () => (localStorage.clear(), sessionStorage.clear(), "cleared");
    await eventually(() => this.page.evaluate(clear).catch((error) => error.message), "cleared");
    await this.page.setViewport({ width: 1280, height: 800 });
    await this.visit(address);
  }

  async visit(address) {
    await this.page.goto(address);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  get(selector, property) {
    return this.page.evaluate((s, p) => document.querySelector(s)[p], selector, property);
  }

  boxOf(selector) {
    return this.page.evaluate((s) => document.querySelector(s).getBoundingClientRect().toJSON(), selector);
  }

  sees(selector, property, want) {
    return eventually(() => this.get(selector, property), want);
  }

  reads(selector, want) {
    return this.sees(selector, "textContent", want);
  }

  settle() {
    return this.sees("#answer", "ariaBusy", "false");
  }

  /** Waits for the answer to the latest edit, and wants these totals. */
  async answers(length, spent = "0") {
    await this.settle();
    await eventually(() => this.page.$$eval("#totals dd", (all) => all.map((d) => d.textContent)), [length, spent]);
  }

  /** Scrolls each element into view, waits until nothing covers it, and clicks it. */
  async click(...selectors) {
    const middleOf = (selector) => {
      const target = document.querySelector(selector);
      target.scrollIntoView({ block: "nearest" });
      const box = target.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      return target.contains(document.elementFromPoint(x, y)) ? { x, y } : `${selector} is covered`;
    };
    for (const selector of selectors) {
      let at;
      await eventually(async () => (at = await this.page.evaluate(middleOf, selector)).x !== undefined || at, true);
      await this.page.mouse.click(at.x, at.y);
    }
  }

  /** Presses keys, such as "Tab" or "Control+z". */
  async press(...chords) {
    for (const keys of chords.map((chord) => chord.split("+"))) {
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  /** Types over a field, and leaves it or presses another key. */
  async type(selector, text, ...then) {
    await this.click(selector);
    await this.page.$eval(selector, (field) => field.select());
    await (text ? this.page.keyboard.type(text) : this.press("Backspace"));
    await this.press(...(then.length > 0 ? then : ["Tab"]).filter(Boolean));
  }

  focus(selector) {
    return this.page.$eval(selector, (target) => target.focus());
  }

  choose(selector, value) {
    return this.page.select(selector, value);
  }

  brush(name) {
    return this.click(`.toolbar [value=${name}]`);
  }

  async preset(name) {
    await this.click("#presets", `#preset-menu [value="${name}"]`);
  }

  /** Pastes onto the page, which brings up the Open dialog. */
  paste(text, files = {}) {
    const send = (pasted, contents) => {
      const copied = Object.entries(contents).map(([name, content]) => new File([content], name));
      const clipboardData = { getData: () => pasted, files: copied }; // Firefox empties that of an event made by a script.
      document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    };
    return this.page.evaluate(send, text, files);
  }

  listsFiles(...names) {
    return eventually(() => this.page.$$eval("#open-names li", (all) => all.map((item) => item.textContent)), names);
  }

  /** Writes files, given as a name and a content each, and chooses them in the Open dialog. */
  async chooseFiles(files) {
    const paths = Object.entries(files).map(([name, content]) => {
      const path = join(this.folder, "maps", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    });
    await (await this.page.$("#open-file")).uploadFile(...paths);
    await this.reads("#open-names", new RegExp(paths[0].split(/[/\\]/).at(-1)));
  }

  /** Presses a dialog's button by the keyboard, since offers that arrive would move it from under the mouse. */
  async push(button = "#open-submit") {
    await this.focus(button);
    await this.press("Enter");
  }

  async submit(button) {
    await this.push(button);
    await eventually(() => this.page.$$eval("dialog[open] .complaint", (all) => all.map((c) => c.textContent)), []);
    await this.settle();
  }

  /** Opens a text as a map, or as an input of a problem. */
  async open(text, { problem, flags } = {}) {
    await this.paste(text);
    if (problem) await this.choose("#open-problem", problem);
    if (flags) await this.type("#open-flags", flags);
    await this.submit();
  }

  /** Chooses from the Save menu, and returns the file that arrives. */
  async save(as, name = "sapper-map.txt") {
    const path = join(this.folder, name);
    rmSync(path, { force: true });
    await this.click("#save", `#save-menu [value=${as}]`);
    await eventually(() => existsSync(path) && readFileSync(path).length > 0, true);
    return readFileSync(path);
  }

  /** Returns the points of the window at cells, each [x, y]. On squares, a fraction is off the cell's middle. */
  async pointsAt(...cells) {
    await this.settle();
    return this.page.evaluate(async (places) => {
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      const canvas = document.querySelector("canvas");
      const box = canvas.getBoundingClientRect();
      const { left, top, scale, density, layout } = (await import(new URL("js/camera.js", location))).frameOf(canvas);
      return places
        .map(([x, y]) => layout.centre({ x, y }))
        .map(({ x, y }) => ({ x: box.x + (left + x * scale) / density, y: box.y + (top + y * scale) / density }));
    }, cells);
  }

  /** Drags through cells with the mouse. With one cell, it is a click. */
  async drag(...cells) {
    const [first, ...rest] = await this.pointsAt(...cells);
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  /** Puts down a finger for each path of points, moves them in turn, and lifts them. */
  async touch(...paths) {
    const fingers = [];
    for (const [{ x, y }] of paths) fingers.push(await this.page.touchscreen.touchStart(x, y));
    for (const [i, path] of paths.entries()) for (const { x, y } of path.slice(1)) await fingers[i].move(x, y);
    for (const finger of fingers) await finger.end();
  }

  /** Wants a colour of the theme at a cell. */
  async shows(cell, colour) {
    const [at] = await this.pointsAt(cell);
    const want = await this.page.evaluate((c) => getComputedStyle(document.body).getPropertyValue(`--${c}`), colour);
    const pixelAt = (canvas, { x, y }) => {
      const box = canvas.getBoundingClientRect();
      const { data } = canvas
        .getContext("2d")
        .getImageData((x - box.x) * devicePixelRatio, (y - box.y) * devicePixelRatio, 1, 1);
      return `#${[...data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    };
    await eventually(() => this.page.$eval("canvas", pixelAt, at), want);
  }
}
