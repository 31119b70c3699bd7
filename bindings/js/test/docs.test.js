import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Grid, WALL } from "sapper-pathfinding";

const cwd = new URL(".", import.meta.url);
const guide = readFileSync(new URL("../../../docs/javascript.md", import.meta.url), "utf8");

test("the guide runs, and prints what it says", () => {
  const source = Array.from(guide.matchAll(/```js\n(.*?)```/gs), (found) => found[1]).join("\n");
  const promised = Array.from(source.matchAll(/console\.log\(.*\); \/\/ (.*)/g), (found) => `${found[1]}\n`);
  assert.ok(promised.length > 0);
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module"], { input: source, encoding: "utf8", cwd }),
    promised.join(""),
  );
});

test("the guide's recipe reads a Tiled map as it is saved, or says why not", () => {
  const gridFromTiled = new Function("Grid", "WALL", `return ${guide.match(/function gridFromTiled.*?\n}/s)[0]}`)(
    Grid,
    WALL,
  );
  const tile = (id, value) => ({ id, properties: [{ name: "collides", type: "bool", value }] });
  const tilesets = [
    { firstgid: 1, tiles: [tile(0, false), { id: 1 }] },
    { firstgid: 9, tiles: [tile(2, true)] },
    { firstgid: 20 },
  ];
  const data = [1, 11, 0, 0x80000000 + 11, 3, 0x30000000 + 11];
  const layer = { name: "World", width: 3, height: 2, data };
  const base64 = {
    ...layer,
    encoding: "base64",
    compression: "",
    data: Buffer.from(Uint32Array.from(data).buffer).toString("base64"),
  };
  const read = (layers, name = "World", sets = tilesets) =>
    gridFromTiled({ tilesets: sets, layers }, name).cells.getAll();
  for (const cells of [read([layer]), read([base64]), read([{ name: "Level", layers: [layer] }], "Level/World")]) {
    assert.deepEqual(cells, Uint8Array.of(0, 1, 0, 1, 0, 1));
  }
  for (const bad of [
    { ...base64, compression: "zlib" },
    { name: "World", chunks: [] },
    { ...layer, name: "Other" },
  ]) {
    assert.throws(() => read([bad]), /finite tile layer/);
  }
  assert.throws(() => read([layer], "World", [{ firstgid: 1, source: "walls.tsj" }]), /embedded/);
  assert.throws(() => read([layer], "World", [{ firstgid: 1 }]), /no tile has/);
});

test("the types take what is right, and refuse what is wrong", () => {
  const flags = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext"];
  assert.equal(
    execFileSync(process.execPath, ["../node_modules/typescript/bin/tsc", ...flags, "types.ts"], {
      encoding: "utf8",
      cwd,
    }),
    "",
  );
});
