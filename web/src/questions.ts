// The two calls that answer `unknown` when they run out of time or memory, even if their worker had to be ended.
import { ask, movesText, type Subject } from "./call.js";
import { LimitReached } from "./errors.js";
import type { HintKeywords, Moves, SolveKeywords } from "./keywords.js";
import type { Step } from "./protocol.js";
import { Hint, type HintData, type ReportData } from "./results.js";

/** An instance as the module describes it. */
export interface InstanceData {
  game: string;
  summary: string;
  notes: string[];
  labels: string[];
  json: string;
  text: string;
}

/** A game with its presets, and the keywords that are its flags. */
export interface GameData {
  name: string;
  about: string;
  presets: { name: string; about: string }[];
  rule_flags: string[];
  deal_flags: string[];
}

export interface Solved {
  instance: InstanceData;
  data: ReportData;
  cost: number | null;
}

export const subjectOf = ({ json, labels }: InstanceData): Subject => ({ board: json, labels, is_instance: true });

export async function solveIn<More>(subject: Subject, keywords: SolveKeywords): Promise<Solved & Partial<More>> {
  const started = performance.now();
  let cheapest: { cost: number; moves: string[] } | undefined;
  const remember = (step: Step): void => {
    if ("moves" in step) cheapest = step;
  };
  try {
    return (await ask<Solved & More>("solve", subject, keywords, remember)).value;
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    // The keywords may have changed the rules that the verdict is for.
    const { value: instance } = await ask<InstanceData>("under_keywords", subject, { ...keywords, on_progress: null });
    // A win that was found on the way has been replayed, but not certified.
    const win = keywords.certify ? undefined : cheapest;
    const outcome = win
      ? { verdict: "winnable" as const, ...win, optimal: false }
      : { verdict: "unknown" as const, reason: error.message };
    const stats = { seconds: (performance.now() - started) / 1000 };
    const data = { game: instance.game, ...outcome, rules: instance.summary, stats };
    return { instance, data, cost: win?.cost ?? null } as Solved & Partial<More>;
  }
}

export async function hintIn(subject: Subject, moves: Moves, keywords: HintKeywords): Promise<Hint> {
  try {
    return new Hint((await ask<HintData>("hint", { ...subject, moves: movesText(moves) }, keywords)).value);
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return new Hint({ verdict: "unknown", reason: error.message });
  }
}
