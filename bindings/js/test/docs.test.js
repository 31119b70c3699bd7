import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const cwd = new URL(".", import.meta.url);

test("the guide runs, and prints what it says", () => {
  const guide = readFileSync(new URL("../../../docs/javascript.md", import.meta.url), "utf8");
  const source = Array.from(guide.matchAll(/```js\n(.*?)```/gs), (found) => found[1]).join("\n");
  const promised = Array.from(source.matchAll(/console\.log\(.*\); \/\/ (.*)/g), (found) => `${found[1]}\n`);
  assert.ok(promised.length > 0);
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module"], { input: source, encoding: "utf8", cwd }),
    promised.join(""),
  );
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
