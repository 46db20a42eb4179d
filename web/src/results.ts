// Results that are the JSON which the program prints, with properties for its keys. An absent key is null.
import type { Instance } from "./instance.js";
import type { Json } from "./keywords.js";

export type Verdict = "winnable" | "unwinnable" | "unknown";

/** The line of play that gets the most cards up or cleared, of those that were found. */
export interface Best {
  cards: number;
  moves: string[];
  /** Whether it is proved that no line does better. */
  optimal: boolean;
}

/** The object that `solsat solve --json` prints. */
export interface ReportData extends Json {
  game: string;
  verdict: Verdict;
  rules: string;
  stats: { seconds: number; [count: string]: number };
  moves?: string[];
  standard_moves?: string[];
  cost?: number;
  optimal?: boolean;
  lower_bound?: number;
  reason?: string;
  explanation?: string;
  best_line?: string[];
  decided_by?: string;
  rests_on?: string;
  certified?: boolean;
  certificate?: { kind: string; shortcuts: string[] };
  grade?: { level: number; wins: number; games: number; players: "blind" | "searching" };
  best?: Best;
}

/** The object that `solsat hint --json` prints. */
export interface HintData extends Json {
  verdict: Verdict;
  next_move?: string | null;
  moves?: string[];
  standard_moves?: string[];
  lost_at?: number;
  losing_move?: string;
  lost_by?: number;
  instead?: string | null;
  reason?: string;
  explanation?: string;
  estimates?: { move: string; win_rate: number }[];
}

/** The object that `solsat verify --json` prints. */
export interface VerificationData extends Json {
  valid: boolean;
  cost?: number;
  reason?: string;
  notation?: "standard" | "catalogue";
  illegal_move?: number;
}

abstract class Result<Data extends Json> {
  readonly #data: Data;

  constructor(data: Data) {
    this.#data = data;
  }

  /** The object that the command prints with `--json`. */
  to_dict(): Data {
    return structuredClone(this.#data);
  }

  toJSON(): Data {
    return this.to_dict();
  }
}

/** A verdict with its circumstances. */
export class Report extends Result<ReportData> {
  /** The instance that was solved, under the rules that the verdict is for. */
  readonly instance: Instance;
  readonly verdict: Verdict;
  /** The moves of the win, which have been replayed under the rules. Without a win, the list is empty. */
  readonly moves: readonly string[];
  /** What the win costs. In most games that is its number of moves. */
  readonly cost: number | null;
  /** Whether it is proved that no win costs less. */
  readonly optimal: boolean;
  readonly lower_bound: number | null;
  /** Why the verdict is `unknown`. */
  readonly reason: string | null;
  /** Why the verdict holds, where that can be put in words. */
  readonly explanation: string | null;
  /** The moves with which the explanation of a loss shows how far the game can be played. */
  readonly best_line: readonly string[];
  readonly decided_by: string | null;
  /** The outside solver on whose unchecked word a loss rests. */
  readonly rests_on: string | null;
  /** Whether the verdict's certificate was built and checked. */
  readonly certified: boolean;
  readonly certificate_kind: string | null;
  readonly shortcuts: readonly string[];
  /** How hard a win is to find, from 1 to 5, if the keyword `grade` asked for it. */
  readonly grade: number | null;
  readonly best: Best | null;
  readonly stats: ReportData["stats"];

  /** @internal */
  constructor(instance: Instance, data: ReportData, cost: number | null) {
    super(structuredClone(data));
    this.instance = instance;
    this.verdict = data.verdict;
    this.moves = data.moves ?? [];
    this.cost = cost;
    this.optimal = data.optimal ?? false;
    this.lower_bound = data.lower_bound ?? null;
    this.reason = data.reason ?? null;
    this.explanation = data.explanation ?? null;
    this.best_line = data.best_line ?? [];
    this.decided_by = data.decided_by ?? null;
    this.rests_on = data.rests_on ?? null;
    this.certified = data.certified ?? false;
    this.certificate_kind = data.certificate?.kind ?? null;
    this.shortcuts = data.certificate?.shortcuts ?? [];
    this.grade = data.grade?.level ?? null;
    this.best = data.best ?? null;
    this.stats = data.stats;
  }
}

/** Whether a game can still be won and by which move, or else which move lost it. */
export class Hint extends Result<HintData> {
  /** With unseen cards it is `unknown`, unless it holds whatever they are. */
  readonly verdict: Verdict;
  /** A move that keeps the win, or with unseen cards the most promising one. */
  readonly next_move: string | null;
  /** The rest of a win, or else an empty list. */
  readonly moves: readonly string[];
  /** The place of the move that lost the game, counting from 1, or 0 if it was lost from the start. */
  readonly lost_at: number | null;
  /** A move that would have won in that move's place. */
  readonly instead: string | null;
  readonly explanation: string | null;
  /** Why the verdict is `unknown`. */
  readonly reason: string | null;
  /** With unseen cards: moves, best first, each with the share of samples that a simple player won. */
  readonly estimates: ReadonlyMap<string, number>;

  /** @internal */
  constructor(data: HintData) {
    super(structuredClone(data));
    this.verdict = data.verdict;
    this.next_move = data.next_move ?? null;
    this.moves = data.moves ?? [];
    this.lost_at = data.lost_at ?? null;
    this.instead = data.instead ?? null;
    this.explanation = data.explanation ?? null;
    this.reason = data.reason ?? null;
    this.estimates = new Map(data.estimates?.map(({ move, win_rate }) => [move, win_rate]));
  }
}

/** What a replay has made of some moves. */
export class Verification extends Result<VerificationData> {
  /** Whether the moves are legal and win. */
  readonly valid: boolean;
  readonly cost: number | null;
  /** Why the moves are no win. */
  readonly reason: string | null;
  /** The one of FreeCell's notations in which the moves win. */
  readonly notation: "standard" | "catalogue" | null;
  /** The place of the first illegal move, counting from 1. */
  readonly illegal_move: number | null;

  /** @internal */
  constructor(data: VerificationData) {
    super(data);
    this.valid = data.valid;
    this.cost = data.cost ?? null;
    this.reason = data.reason ?? null;
    this.notation = data.notation ?? null;
    this.illegal_move = data.illegal_move ?? null;
  }
}
