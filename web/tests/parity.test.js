// The package gives the program's results, although its words have 32 bits and its solver is splr.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deal, hint, Instance, presets } from "solsat";
import { jsonLines, keywordsOf, program, projectFile } from "./support.js";

const SMALL_GAMES = [
  "scorpion --ranks 4 --suits 3 --columns 4",
  "klondike --ranks 5 --columns 5 --redeals 0",
  "freecell --ranks 5 --columns 4 --cells 1",
  "spiderette --ranks 3 --suits 2 --columns 3",
  "canfield --ranks 6 --redeals 0",
  "golf --ranks 7",
  "tripeaks --ranks 7 --suits 2 --no-wrap",
  "pyramid --ranks 7 --redeals 0",
  "accordion --cards 8",
  "gaps --ranks 4 --suits 3",
  "peg --board triangle-5 --finish a1",
  "uno --cards 6",
  "stacking --cards 6 --max-cost 16",
];

function fingerprint(text) {
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (const byte of Buffer.from(text)) {
    const mixed = (low ^ byte) >>> 0;
    const product = mixed * 0x1b3;
    high = (Math.imul(high, 0x1b3) + (mixed << 8) + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return [high, low].map((half) => half.toString(16).padStart(8, "0")).join("");
}

const pinned = (command) =>
  projectFile("tests/data/fingerprints.txt")
    .trim()
    .split("\n")
    .map((line) => line.split(" "))
    .filter((words) => words[1] === command);

test("every pinned formula has the same bytes", async () => {
  // rustsat adds weights up in the order of a hash table, which is another with 32 bits.
  const isWeighed = (words) => words[2].includes("stacking") && words.includes("--max-cost");
  const formulas = pinned("encode").filter((words) => !isWeighed(words));
  assert.ok(formulas.length > 100);
  const check = async ([expected, , file, ...flags]) => {
    const { no_header, game, ...keywords } = keywordsOf(flags);
    const formula = await (await Instance.parse(projectFile(file.slice(1)), { game })).encode(keywords);
    assert.equal(fingerprint(await formula.to_dimacs({ header: !no_header })), expected, `${file} ${flags.join(" ")}`);
  };
  await Promise.all(formulas.map(check));
});

test("every pinned seed and every preset deals the same cards", async () => {
  const named = (await presets()).map(({ name }) => [name, "--seed", "18446744073709551615"]);
  for (const [game, ...flags] of [...pinned("deal").map((words) => words.slice(2)), ...named]) {
    const { json, ...keywords } = keywordsOf(flags);
    const expected = JSON.parse(program(["deal", game, ...flags, ...(json ? [] : ["--json"])]));
    assert.deepEqual((await deal(game, keywords)).to_dict(), expected, `${game} ${flags.join(" ")}`);
  }
});

for (const game of SMALL_GAMES) {
  test(`verdicts by search, by formulas and with certificates: ${game}`, async () => {
    const deals = program(["deal", ...game.split(" "), "--seeds", "1..16"]);
    const results = jsonLines(program(["batch", "-"], deals));
    assert.deepEqual(new Set(results.map(({ verdict }) => verdict)), new Set(["winnable", "unwinnable"]));
    const check = async ({ instance: board }, at) => {
      const instance = await Instance.parse(board);
      // Only a formula's proof could certify some losses of these games, and splr records none.
      const certify = results[at].verdict === "winnable" || !["klondike", "scorpion", "uno"].includes(instance.game);
      for (const keywords of [{}, { certify }, { presolve: false }]) {
        const report = await instance.solve({ ...keywords, timeout: 120 });
        assert.equal(report.verdict, results[at].verdict, JSON.stringify([keywords, board]));
        assert.equal((await instance.verify(report.moves)).valid, report.verdict === "winnable");
        assert.equal(report.certified, keywords.certify ?? false);
      }
    };
    await Promise.all(jsonLines(deals).map(check));
  });
}

test("whole results, grades and blind hints are those of the program", async () => {
  for (const game of ["klondike", "freecell", "yukon", "spider-1-suit", "golf", "tripeaks", "pyramid"]) {
    const instance = await deal(game, { seed: 1, winnable: true });
    const { stats, ...result } = (await instance.solve({ grade: true })).to_dict();
    assert.deepEqual({ ...result, stats }, { ...JSON.parse(program(["solve", "-", "--grade", "--json"], `${instance}`)), stats });
    const [{ id, ...blind }] = jsonLines(program(["batch", "-"], JSON.stringify({ hint: instance, blind: true })));
    assert.deepEqual((await instance.hint([], { blind: true })).to_dict(), blind, `${game} ${id}`);
  }
  const board = projectFile("instances/in-play/spider.txt");
  assert.deepEqual((await hint(board)).to_dict(), JSON.parse(program(["hint", "-", "--json"], board)));
});

test("a limit on the cost does not wrap round at 32 bits", async () => {
  for (const game of SMALL_GAMES) {
    const [name, ...flags] = game.split(" ");
    const instance = await deal(name, { ...keywordsOf(flags), seed: 1, winnable: true });
    const generous = await instance.with_rules({ max_cost: 2 ** 32 + 1 });
    const [formula, native] = await Promise.allSettled([
      generous.encode({ max_clauses: 1e6 }).then((built) => built.to_dimacs()),
      Promise.resolve().then(() => program(["encode", "-", "--max-clauses", "1000000"], `${generous}`)),
    ]);
    assert.ok(formula.value === native.value, game);
    assert.equal((await generous.solve({ timeout: 120 })).verdict, "winnable", game);
  }
});

test("weights that do not fit 32 bits give unknown, never a wrong verdict", async () => {
  const board = "Game: stacking\nMax-cost: 4999999000\nSlots: 1 1000000000 2 999999999 3 999999998 4 999999997 5 999999996";
  const expected = JSON.parse(program(["solve", "-", "--json"], board)).verdict;
  const instance = await Instance.parse(board);
  assert.equal((await instance.solve()).verdict, expected);
  assert.equal((await instance.solve({ formula_only: true, encoding: "arcs" })).reason, "the work is too large for WebAssembly");
});
