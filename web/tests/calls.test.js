// The calls, their errors, and the limits on their work.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setMaxListeners } from "node:events";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { CheckFailed, deal, decode, hint, IllegalMove, InputError, Instance, LimitReached, rule_file } from "solsat";
import { projectFile } from "./support.js";

const TINY = "Game: scorpion\nStock: 2H\n3H\nAH";
const undecided = () => deal("forty-thieves", { seed: 3 });

test("the manual's examples run", () => {
  const examples = [...projectFile("docs/reference/javascript.md").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  assert.ok(examples.length > 2);
  const options = { cwd: new URL("..", import.meta.url), encoding: "utf8" };
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", examples.join("")], options);
  const promised = [...examples.join("").matchAll(/console\.log\(.*\); +\/\/ (.*)/g)].map(([, line]) => line);
  assert.deepEqual(printed.trim().split("\n"), promised);
});

test("a game is played move by move", async () => {
  const dealt = await (await (await Instance.parse(TINY)).start()).play("deal");
  assert.deepEqual([dealt.legal_moves, dealt.won], [["AH -> 2H"], false]);
  const end = await dealt.play((await dealt.hint()).next_move);
  assert.deepEqual([end.moves, end.won], [["deal", "AH -> 2H"], true]);
  await assert.rejects(dealt.play("3H -> AH"), IllegalMove);
  await assert.rejects(dealt.instance.hint(["3H -> AH"]), IllegalMove);
  assert.equal((await dealt.instance.verify(["deal", "3H -> AH"])).illegal_move, 2);
});

test("rules come as a name, a text or an object", async () => {
  const text = (await rule_file("freecell")).replace("Cells: 4", "Cells: 1");
  for (const rules of [text, { game: "freecell", cells: 1 }]) assert.equal((await deal(rules, { seed: 1 })).to_dict().cells, 1);
  const report = await (await deal("freecell", { microsoft: 1 })).solve({ cells: 0 });
  assert.deepEqual([report.verdict, report.instance.to_dict().cells], ["unwinnable", 0]);
});

test("a file reads the same however it was saved", async () => {
  const utf16 = Buffer.from(`\uFEFF${TINY.replaceAll("\n", "\r\n")}`, "utf16le");
  for (const file of [utf16, Buffer.from(utf16).swap16(), Buffer.from(`\uFEFF${TINY}`), gzipSync(TINY), new Blob([TINY])]) {
    assert.deepEqual((await Instance.read(file)).to_dict(), (await Instance.parse(TINY)).to_dict());
  }
  await assert.rejects(Instance.read(new File(["Game: scorpion\n1Z"], "mine.txt")), /mine\.txt, line 2/);
});

test("a formula's answer is decoded, and a false one is refused", async () => {
  const formula = await (await Instance.parse(TINY)).encode({ for_: "win" });
  const dimacs = await formula.to_dimacs();
  const lines = dimacs.trim().split("\n").filter((line) => !/^[cp]/.test(line));
  assert.deepEqual(formula.clauses.map((clause) => [...clause, 0].join(" ")), lines);
  const output = execFileSync("sh", ["-c", "cadical -q; true"], { input: dimacs });
  for (const report of [await formula.decode(output), await decode(dimacs, output.toString())]) {
    assert.deepEqual(report.moves, ["deal", "AH -> 2H"]);
  }
  await assert.rejects(formula.decode(formula.clauses[0].map((literal) => -literal)), CheckFailed);
  assert.equal((await formula.decode(null)).verdict, "unknown");
});

test("bad input is an InputError that names its cause, and the next call works", async () => {
  const instance = await Instance.parse(TINY);
  const circular = {};
  circular.columns = circular;
  for (const [call, cause] of [
    [() => deal("freecel"), /did you mean/],
    [() => deal(), /game or rules/],
    [() => deal("freecell", 1), /keywords are an object/],
    [() => deal("freecell", { seed: 2 ** 60 }), /bigint/],
    [() => deal("freecell", { seed: -1 }), /seed takes/],
    [() => deal("freecell", { seed: 1, microsoft: 1 }), /only one/],
    [() => deal("freecell", { cells: Number.NaN }), /cells cannot be NaN/],
    [() => deal("freecell", { worryBack: true }), /worryBack does not apply/],
    [() => deal("klondike", { worry_back: "no" }), /true or false/],
    [() => Instance.parse("\0\uD800"), /./],
    [() => Instance.parse("[".repeat(100_000)), /./],
    [() => Instance.parse("AH ".repeat(30_000_000)), /limit/],
    [() => Instance.parse(circular), /circular/],
    [() => Instance.parse(null), /a string or an object/],
    [() => Instance.read("deal.txt"), /Blob/],
    [() => Instance.read(new Uint8Array(64)), /not text/],
    [() => Instance.read(Buffer.from("BZh91AY&SY")), /unpack it first/],
    [() => instance.solve({ timeout: "soon" }), /timeout takes/],
    [() => instance.solve({ solver: "cadical" }), /splr/],
    [() => instance.solve({ signal: true }), /AbortSignal/],
    [() => instance.verify(7), /moves are/],
    [() => hint("Game: klondike\nx"), /./],
    [() => decode("p cnf 1 1\n1 0\n", [1]), /header/],
  ]) {
    await assert.rejects(call, (error) => error instanceof InputError && cause.test(error.message), String(call));
  }
  assert.equal((await instance.solve()).verdict, "winnable");
});

test("a solve tells its progress, lets other calls through, and can be cancelled", async () => {
  const [instance, control] = [await undecided(), new AbortController()];
  setMaxListeners(0, control.signal);
  const told = [];
  let on_progress;
  const hasBegun = new Promise((resolve) => {
    on_progress = (progress) => told.push(progress) > 1 && resolve();
  });
  const solves = Array.from({ length: 20 }, () => instance.solve({ signal: control.signal, on_progress }));
  await hasBegun;
  assert.equal((await (await instance.start()).play("draw")).moves.length, 1);
  control.abort();
  for (const { reason } of await Promise.allSettled(solves)) assert.equal(reason.name, "AbortError");
  assert.ok(told.some(({ method }) => typeof method === "string"));
  assert.equal((await (await Instance.parse(TINY)).solve()).verdict, "winnable");
});

test("a deadline gives unknown, also while splr has the worker", async () => {
  const spider = await deal("spider", { seed: 1 });
  const reports = [await (await undecided()).solve({ timeout: 0.2 }), await spider.solve({ timeout: 1, formula_only: true, cells: 1 })];
  for (const { verdict, reason } of [...reports, await (await undecided()).hint(["draw"], { timeout: 0.2 })]) {
    assert.deepEqual([verdict, /timeout/.test(reason)], ["unknown", true]);
  }
  await assert.rejects(spider.encode({ timeout: 0, horizon: 300, max_clauses: 1e9 }), LimitReached);
  assert.equal(reports[1].instance.to_dict().cells, 1);
});

test("running out of memory gives unknown", async () => {
  const spider = await deal("spider", { seed: 1 });
  for (const [instance, keywords] of [
    [await undecided(), { max_memory: "20M" }],
    [spider, { max_memory: "60M", formula_only: true }],
    [spider, { max_memory: "1K" }],
  ]) {
    const { verdict, reason } = await instance.solve(keywords);
    assert.deepEqual([verdict, /memory/.test(reason)], ["unknown", true], reason);
  }
  await assert.rejects(spider.encode({ max_memory: "2M" }), LimitReached);
  assert.equal((await (await Instance.parse(TINY)).solve()).verdict, "winnable");
});
