// Times the package beside the program, on the same deals.
//
//     node web/benchmark.js SOLSAT [DEALS]
import { execFileSync } from "node:child_process";
import { deal } from "solsat";

const GAMES = [["klondike"], ["klondike", "--draw", "1"], ["freecell"]];
const FIRST_SEED = 1;
const TIMEOUT = 10;

const [program, count = "200"] = process.argv.slice(2);

/**
 * @param {string[]} words
 * @param {string} [input]
 */
const run = (words, input) => execFileSync(program, words, { input, encoding: "utf8", maxBuffer: Infinity });

/** @param {number[]} times */
function summary(times) {
  const sorted = times.toSorted((first, second) => first - second);
  return { mean: sorted.reduce((sum, time) => sum + time) / sorted.length, median: sorted[sorted.length >> 1] };
}

/** @param {number} seconds */
const milliseconds = (seconds) => `${(1000 * seconds).toFixed(1)} ms`;

console.log("| game | program, mean | package, mean | ratio | ratio of the medians |\n|---|---|---|---|---|");
for (const [game, ...flags] of GAMES) {
  const deals = run(["deal", game, ...flags, "--seeds", `${FIRST_SEED}..${FIRST_SEED + Number(count) - 1}`]);
  const lines = run(["batch", "-", "--jobs", "1", "--timeout", String(TIMEOUT)], deals).trim().split("\n");
  const [native, web] = [lines.map((line) => JSON.parse(line)), /** @type {number[]} */ ([])];
  for (const [index, result] of native.entries()) {
    const instance = await deal(game, { seed: FIRST_SEED + index, draw: flags[1] });
    const report = await instance.solve({ timeout: TIMEOUT });
    if (report.verdict !== result.verdict) console.error(`${game} ${result.id}: ${report.verdict}, not ${result.verdict}`);
    web.push(report.stats.seconds);
  }
  const [ours, theirs] = [summary(web), summary(native.map((result) => result.stats.seconds))];
  const ratios = [ours.mean / theirs.mean, ours.median / theirs.median].map((ratio) => ratio.toFixed(2));
  console.log(`| ${[[game, ...flags].join(" "), milliseconds(theirs.mean), milliseconds(ours.mean), ...ratios].join(" | ")} |`);
}
