// Builds dist/: one ES module with the WebAssembly inside it, and its types. It needs Go.
//
// A separate .wasm file would need each bundler's own help, and an `await` while the module loads, during which a
// worker loses its first messages.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import zstd from "@bokuweb/zstd-wasm";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

/** @param {string} program @param {string[]} args @param {Record<string, string>} [settings] */
function run(program, args, settings) {
  // Standard output is kept for the name that `npm pack` prints.
  execFileSync(program, args, { stdio: ["ignore", 2, 2], env: { ...process.env, ...settings } });
}

const goRoot = spawnSync("go", ["env", "GOROOT"], { encoding: "utf8" }).stdout?.trim();
if (!goRoot) {
  console.error("Packing Sapper needs Go 1.26 or later on the PATH; the tarball does not.");
  process.exit(1);
}
const flags = ["-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w"];
run("go", ["build", ...flags, "-o", "dist/sapper.wasm", "./wasm"], { GOOS: "wasip1", GOARCH: "wasm" });
await zstd.init();
const packed = zstd.compress(readFileSync("dist/sapper.wasm"), 19);
rmSync("dist/sapper.wasm");

await build({
  entryPoints: ["src/index.js"],
  outfile: "dist/sapper.js",
  bundle: true,
  format: "esm",
  target: "es2022",
  keepNames: true,
  plugins: [
    {
      name: "wasm",
      setup(bundler) {
        bundler.onResolve({ filter: /^sapper\.wasm\.zst$/ }, ({ path }) => ({ path, namespace: "built" }));
        bundler.onLoad({ filter: /./, namespace: "built" }, () => ({ contents: packed, loader: "binary" }));
      },
    },
  ],
});
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
copyFileSync("../../LICENSE", "LICENSE");
// The module holds fzstd and Go's runtime, whose licences ask to go with them.
copyFileSync("node_modules/fzstd/LICENSE", "dist/LICENSE-fzstd");
copyFileSync(join(goRoot, "LICENSE"), "dist/LICENSE-go");

console.error(`dist/sapper.js is ${Math.round(gzipSync(readFileSync("dist/sapper.js")).length / 1000)} KB gzipped`);
