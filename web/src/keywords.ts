// The keywords of the calls, which are those of the Python package.

/** JSON's objects, such as an instance's canonical form. */
export type Json = { [key: string]: unknown };
/** An instance's text form or JSON, or that JSON as an object. */
export type Board = string | Json;
/** A game's or a preset's name, the text of a rule file, or its keys as an object. */
export type Rules = string | Json;
/** Moves in a list, or in a text as `solsat verify` reads them. */
export type Moves = string | readonly string[];
/** A number above 2^53 must be a bigint or a string. */
export type Whole = number | bigint | string;

/** How a solve is getting on. */
export interface Progress {
  seconds: number;
  /** The search, analysis or encoding that is being tried. A hint does not say. */
  method: string | null;
  /** With `optimal`: the cost of the cheapest win so far. */
  cost: number | null;
}

/** Any keyword that a call does not name is a flag of the game, as in `{cells: 2}` or `{worry_back: false}`. */
export interface Flags {
  [flag: string]: unknown;
}

export interface Limits extends Flags {
  /** In seconds. By default there is no limit. */
  timeout?: number;
  /** Such as `"500M"`. The default is `"2G"`. */
  max_memory?: string | number;
  /** Aborting it ends the work at once, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface ReadKeywords extends Flags {
  /** The game of a board that does not name its own. */
  game?: Rules;
  /** Another name for `game`. */
  rules?: Rules;
}

export interface DealKeywords extends Limits {
  /** solsat's own number. Without any number, the deal is random. */
  seed?: Whole;
  pysol?: Whole;
  microsoft?: Whole;
  greenfelt?: Whole;
  klondike_solver?: Whole;
  /** Deal again until the deal can be won. */
  winnable?: boolean;
  unwinnable?: boolean;
}

export interface VerifyKeywords extends Flags {
  /** FreeCell's notations, such as `3a`. A win then has `standard_moves` in its `to_dict()`. */
  notation?: "cards" | "standard" | "catalogue";
}

interface FormulaKeywords extends Limits {
  encoding?: string;
  horizon?: number;
  max_clauses?: number;
  /** Seek the most cards that can go up or be cleared. */
  best?: boolean;
}

export interface SolveKeywords extends FormulaKeywords, VerifyKeywords {
  /** Find a cheapest win. */
  optimal?: boolean;
  /** Build the verdict's certificate, and check it before answering. */
  certify?: boolean;
  /** Say how hard a win is to find. */
  grade?: boolean;
  /** Look for the few cards that a loss is about. */
  explain?: boolean;
  polish?: boolean;
  presolve?: boolean;
  formula_only?: boolean;
  /** The shortcuts to switch off, or `"all"`. */
  without?: string | readonly string[];
  on_progress?: (progress: Progress) => void;
}

export interface HintKeywords extends SolveKeywords {
  /** Use only the cards that the player has seen. */
  blind?: boolean;
}

export interface EncodeKeywords extends FormulaKeywords {
  /** Take the best formula that can show this. */
  for_?: "win" | "loss";
  names?: boolean;
  wcnf?: boolean;
  wcnf_format?: "old" | "2022";
  countable?: boolean;
}
