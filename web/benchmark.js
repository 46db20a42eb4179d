// Times the package beside the program on the same deals, and gives the size of the site.
//
//     node web/benchmark.js SOLSAT [DEALS]
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { deal } from "solsat";

const GAMES = [["klondike"], ["klondike", "--draw", "1"], ["freecell"], ["spider-2-suits"], ["golf"], ["pyramid"]];
const FIRST_SEED = 300_001;
const TIMEOUT = 10;
// The two take turns, so that a change in the machine's speed falls on both.
const DEALS_IN_A_TURN = 20;

const [program, count = "200"] = process.argv.slice(2);

/**
 * @param {string[]} words
 * @param {string} [input]
 */
const run = (words, input) => execFileSync(program, words, { input, encoding: "utf8", maxBuffer: Infinity });

/**
 * The mean time of a solve by the program, and by the package.
 * @param {string[]} words The game and its flags.
 * @param {boolean} polish
 */
async function meanSeconds([game, ...flags], polish) {
  let [native, web, deals] = [0, 0, 0];
  for (let first = FIRST_SEED; first < FIRST_SEED + Number(count); first += DEALS_IN_A_TURN) {
    const lines = run(["deal", game, ...flags, "--seeds", `${first}..${first + DEALS_IN_A_TURN - 1}`]);
    const results = run(["batch", "-", "--jobs", "1", "--timeout", `${TIMEOUT}`, ...(polish ? [] : ["--no-polish"])], lines);
    for (const result of results.trim().split("\n").map((line) => JSON.parse(line))) {
      const report = await (await deal(game, { seed: result.id, draw: flags[1] })).solve({ timeout: TIMEOUT, polish });
      if (report.verdict !== result.verdict) console.error(`${game} ${result.id}: ${report.verdict}, not ${result.verdict}`);
      [native, web, deals] = [native + result.stats.seconds, web + report.stats.seconds, deals + 1];
    }
  }
  return [native / deals, web / deals];
}

/** @param {number[]} means */
const cells = ([native, web]) => [`${(1000 * native).toFixed(1)} ms`, `${(1000 * web).toFixed(1)} ms`, (web / native).toFixed(1)];

console.log("| game | program | package | ratio | program, `--no-polish` | package | ratio |\n|---|---|---|---|---|---|---|");
for (const game of GAMES) {
  const row = [game.join(" "), ...cells(await meanSeconds(game, true)), ...cells(await meanSeconds(game, false))];
  console.log(`| ${row.join(" | ")} |`);
}

const site = new URL("public/", import.meta.url);
const files = readdirSync(site).map((name) => readFileSync(new URL(name, site)));
for (const [name, compress] of Object.entries({ gzip: gzipSync, brotli: brotliCompressSync })) {
  console.log(name, files.reduce((bytes, file) => bytes + compress(file).length, 0), "bytes");
}
