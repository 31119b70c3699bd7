// Builds the playground's two forms, and serves them.

import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import sirv from "sirv";

export const scratch = mkdtempSync(join(tmpdir(), "sapper-e2e-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const root = fileURLToPath(new URL("../../..", import.meta.url));
const command = join(scratch, process.platform === "win32" ? "sapper.exe" : "sapper");
const go = (...args) => promisify(execFile)("go", args, { cwd: root });

await go("build", "-o", command, "./cmd/sapper");

/** Runs the command, and returns its standard output. */
export const sapper = (args, input) => execFileSync(command, args, { input, encoding: "utf8", stdio: "pipe" });

/** Runs sapper play. */
export async function startServer({ port = 0, args = [] } = {}) {
  const server = spawn(command, ["play", "--no-browser", `--port=${port}`, ...args]);
  const exited = once(server, "exit");
  for await (const address of createInterface(server.stdout)) {
    return { address, stop: () => (server.kill(), exited) };
  }
  throw new Error(`sapper play failed: ${(await server.stderr.toArray()).join("")}`);
}

/** Hosts the static site in a folder, as a teacher would. */
export async function hostSite() {
  await go("run", "./internal/playground/site", join(scratch, "site", "course"));
  const host = createServer(sirv(join(scratch, "site"))).listen(0, "127.0.0.1");
  await once(host, "listening");
  return { address: `http://127.0.0.1:${host.address().port}/course/`, stop: () => host.close() };
}
