// Bundles the package in dist and the site in public. scripts/build_web.sh compiles the module first.
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { build, context } from "esbuild";

const MODULE = "src/generated/solsat.wasm";
/** @type {import("esbuild").BuildOptions} */
const COMMON = { bundle: true, format: "esm", target: "es2022", logLevel: "warning" };

for (const folder of ["dist", "public"]) rmSync(folder, { recursive: true, force: true });

await build({ ...COMMON, outdir: "dist", entryPoints: { index: "src/index.ts", worker: "src/browser/worker.ts" } });
await build({
  ...COMMON,
  outdir: "dist",
  platform: "node",
  entryPoints: { node: "src/index.ts", "node-worker": "src/node/worker.ts" },
});
execFileSync("node_modules/.bin/tsc", ["--project", "tsconfig.package.json"], { stdio: "inherit" });
copyFileSync(MODULE, "dist/solsat.wasm");
copyFileSync("../LICENSE", "dist/LICENSE");

await build({
  ...COMMON,
  outdir: "public",
  minify: true,
  entryPoints: [
    { in: "site/main.ts", out: "site" },
    { in: "site/site.css", out: "site" },
    { in: "src/browser/worker.ts", out: "worker" },
  ],
});
copyFileSync(MODULE, "public/solsat.wasm");
copyFileSync("site/index.html", "public/index.html");

const [option, port = "8000"] = process.argv.slice(2);
if (option === "--serve") {
  const server = await (await context({})).serve({ servedir: "public", host: "127.0.0.1", port: Number(port) });
  console.log(`The site is at http://127.0.0.1:${server.port}/ until you press Ctrl-C.`);
} else if (option !== undefined) {
  console.error("error: the only option is --serve [PORT]");
  process.exitCode = 2;
}
