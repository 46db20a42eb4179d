import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const ROOT = new URL("../../", import.meta.url);
const PROGRAM = process.env.SOLSAT ?? fileURLToPath(new URL("target/release/solsat", ROOT));

export const projectFile = (path) => readFileSync(new URL(path, ROOT), "utf8");

/** What the program prints. Its exit code says only what the verdict is. */
export function program(words, input) {
  try {
    return execFileSync(PROGRAM, words, { input, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });
  } catch (error) {
    if (!error.stdout) throw error;
    return error.stdout;
  }
}

export const jsonLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));

/** A command's flags as the keywords of a call. */
export function keywordsOf(flags) {
  const keywords = {};
  for (const [at, flag] of flags.entries()) {
    if (!flag.startsWith("--")) continue;
    const value = flags[at + 1]?.startsWith("--") === false ? flags[at + 1] : true;
    keywords[flag.slice(2).replaceAll("-", "_")] = value;
  }
  return keywords;
}
