// From a call's arguments to a worker's task.
import { InputError } from "./errors.js";
import type { Board, Flags, Json, Moves, Progress, Rules } from "./keywords.js";
import { forLongCalls, forShortCalls, type Task } from "./pool.js";
import type { Bytes, Reply, Step } from "./protocol.js";

type ShortCall = "presets" | "rule_file" | "deal" | "read" | "under_keywords" | "play" | "scene" | "verify";
type LongCall = "solve" | "hint" | "encode" | "dimacs" | "decode";
const LONG_CALLS: readonly string[] = ["solve", "hint", "encode", "dimacs", "decode"];

/** The keys of a request in request.rs. A `Blob` among them travels beside the JSON. */
export type Subject = Json;

function jsonText(what: string, value: unknown): string {
  const checked = (key: string, item: unknown): unknown => {
    const isRounded = typeof item === "number" && Number.isInteger(item) && !Number.isSafeInteger(item);
    if (isRounded && key !== "timeout") throw new Error(`${key} is too large for a number; give a bigint`);
    // JSON would leave these out or make them null, and so ask another question.
    const isLost = typeof item === "number" ? !Number.isFinite(item) : ["function", "symbol"].includes(typeof item);
    if (isLost || item instanceof Map || item instanceof Set) throw new Error(`${key} cannot be ${String(item)}`);
    return typeof item === "bigint" ? String(item) : item;
  };
  try {
    return JSON.stringify(value, checked);
  } catch (why) {
    throw new InputError(`cannot read ${what}: ${(why as Error).message}`);
  }
}

const isPlain = (value: unknown): value is Json => Object.prototype.toString.call(value) === "[object Object]";

/** The module has the same limit, but copying a longer text to it would take seconds. */
const LONGEST_TEXT = 64 * 2 ** 20;

function withinTheLimit(text: string): string {
  if (text.length > LONGEST_TEXT) throw new InputError("it is larger than the limit of 64 MiB");
  return text;
}

export function boardText(board: Board): string {
  if (typeof board === "string") return withinTheLimit(board);
  if (!isPlain(board)) throw new InputError("an instance is a string or an object; Instance.read takes a file");
  return jsonText("the instance", board);
}

export function movesText(moves: Moves): string {
  if (typeof moves === "string") return withinTheLimit(moves);
  if (!Array.isArray(moves)) throw new InputError("moves are a list of strings, or one text");
  return jsonText("the moves", moves);
}

export function fileOf(bytes: Bytes): Blob {
  if (bytes instanceof Blob) return bytes;
  if (bytes instanceof ArrayBuffer || ArrayBuffer.isView(bytes)) return new Blob([bytes as BufferSource]);
  throw new InputError("a file is a Blob, a Uint8Array or an ArrayBuffer");
}

export function checkedKeywords<Keywords extends Flags>(keywords: Keywords): Keywords {
  if (!isPlain(keywords)) throw new InputError("keywords are an object, such as {seed: 1}");
  return keywords;
}

/** A rule file has a colon, and no name has. */
export function gameOrRules(game: Rules | undefined, rules?: Rules): Subject {
  if (game != null && rules != null) throw new InputError("give a game or rules, not both");
  const given = game ?? rules;
  if (given == null) return {};
  if (typeof given === "string") return given.includes(":") ? { rules: given } : { game: given };
  if (!isPlain(given)) throw new InputError("rules are a preset's name, a rule file's text or an object");
  return { rules: jsonText("the rules", given) };
}

function progressTeller(listener: unknown, onStep: ((step: Step) => void) | undefined): Task["onProgress"] {
  if (listener != null && typeof listener !== "function") throw new InputError("on_progress takes a function");
  if (!listener && !onStep) return undefined;
  const latest: Omit<Progress, "seconds"> = { method: null, cost: null };
  return (seconds, step) => {
    if (step && "method" in step) latest.method = step.method;
    if (step && "cost" in step) latest.cost = step.cost;
    if (step) onStep?.(step);
    listener?.({ seconds, ...latest });
  };
}

export async function ask<Value>(
  call: ShortCall | LongCall,
  subject: Subject,
  given: Flags = {},
  onStep?: (step: Step) => void,
): Promise<Reply<Value>> {
  const { signal, on_progress, ...keywords } = checkedKeywords(given);
  if (signal != null && !(signal instanceof AbortSignal)) throw new InputError("signal takes an AbortSignal");
  if (keywords.timeout === Infinity) delete keywords.timeout;
  const files: Blob[] = [];
  const request: Json = { call, keywords };
  for (const [key, value] of Object.entries(subject)) {
    const name = value instanceof File ? value.name : `the ${key}`;
    request[key] = value instanceof Blob ? { file: files.push(value) - 1, name } : value;
  }
  // A deal that must have a verdict gives each try the whole timeout.
  const isTimed = LONG_CALLS.includes(call) && typeof keywords.timeout === "number";
  const isLong = LONG_CALLS.includes(call) || keywords.winnable || keywords.unwinnable;
  return (isLong ? forLongCalls : forShortCalls).run({
    request: jsonText("the keywords", request),
    files,
    timeout: isTimed ? (keywords.timeout as number) : undefined,
    signal: signal ?? undefined,
    onProgress: progressTeller(on_progress, onStep),
  });
}
