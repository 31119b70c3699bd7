// Builds dist/: one ES module with the WebAssembly inside it, and its types. It needs Go, which fetches the
// release that internal/wasmbuild names.
//
// A separate .wasm file would need each bundler's own help, and an `await` while the module loads, during which a
// worker loses its first messages.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import zstd from "@bokuweb/zstd-wasm";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

/** @param {string} program @param {string[]} args */
function run(program, args) {
  // Standard output is kept for the name that `npm pack` prints.
  execFileSync(program, args, { stdio: ["ignore", 2, 2] });
}

/** Compresses a file that pack has written, and removes it. @param {string} name */
function takePacked(name) {
  const packed = zstd.compress(readFileSync(`dist/${name}`), 19);
  rmSync(`dist/${name}`);
  return packed;
}

if (spawnSync("go", ["version"]).error) {
  console.error("Packing Sapper needs Go 1.26 or later on the PATH; the tarball does not.");
  process.exit(1);
}
run("go", ["run", "./pack", "dist"]);
await zstd.init();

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
        bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({ path: path.split(":")[1], namespace: "built" }));
        bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
          contents: takePacked(path),
          loader: "binary",
        }));
      },
    },
  ],
});
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
copyFileSync("../../LICENSE", "LICENSE");
// The module holds fzstd and Go's runtime, whose licences ask to go with them.
copyFileSync("node_modules/fzstd/LICENSE", "dist/LICENSE-fzstd");

console.error(`dist/sapper.js is ${Math.round(gzipSync(readFileSync("dist/sapper.js")).length / 1000)} KB gzipped`);
