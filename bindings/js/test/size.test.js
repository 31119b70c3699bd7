import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

test("the package is at most 1.2 MB gzipped", () => {
  const bytes = gzipSync(readFileSync(new URL(import.meta.resolve("sapper-pathfinding")))).length;
  assert.ok(bytes <= 1_200_000, `it is ${bytes} bytes`);
});

// Chrome refuses to compile more than this at once on a page's own thread.
test("its WebAssembly is under 8 MB, and has vector instructions", async () => {
  const compiled = [];
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      compiled.push(Buffer.from(bytes));
      return new Module(bytes);
    },
  });
  await import("sapper-pathfinding");
  assert.equal(compiled.length, 1);
  assert.ok(compiled[0].length < 8_000_000, `it is ${compiled[0].length} bytes`);
  const vectorSums = compiled[0].toString("latin1").split("\xfd\xae\x01").length - 1; // i32x4.add
  assert.ok(vectorSums > 100, `it has ${vectorSums}`);
});
