// An instance, its positions and its formulas. None of them ever changes.
import { ask, boardText, checkedKeywords, fileOf, gameOrRules, movesText, type Subject } from "./call.js";
import { InputError } from "./errors.js";
import type {
  Board,
  EncodeKeywords,
  Flags,
  HintKeywords,
  Json,
  Moves,
  ReadKeywords,
  SolveKeywords,
  VerifyKeywords,
} from "./keywords.js";
import type { Bytes } from "./protocol.js";
import { hintIn, type InstanceData, type Solved, solveIn, subjectOf } from "./questions.js";
import { type Hint, Report, Verification, type VerificationData } from "./results.js";

/** A model's literals; `false` for "unsatisfiable"; `null` for no answer; or a solver's output, or its file. */
export type Answer = readonly number[] | Int32Array | false | null | string | Bytes;

/** @internal */
export function answerOf(answer: Answer): unknown {
  if (answer === null || answer === false) return answer === null ? "s UNKNOWN" : "s UNSATISFIABLE";
  if (typeof answer === "string") return answer;
  if (!Array.isArray(answer) && !(answer instanceof Int32Array)) return fileOf(answer as Bytes);
  const literals: unknown[] = [...answer];
  const isLiteral = (literal: unknown): boolean => Number.isInteger(literal) && Math.abs(literal as number) < 2 ** 31;
  if (!literals.every(isLiteral)) throw new InputError("a model is a list of literals, which are whole numbers");
  return literals.at(-1) === 0 ? literals.slice(0, -1) : literals;
}

/** @internal */
export const reportOf = ({ instance, data, cost }: Solved): Report => new Report(new Instance(instance), data, cost);

/** One deal, board or hand of any game. `deal`, `Instance.parse` and `Instance.read` make one. */
export class Instance {
  /** The game's name. For FreeCell and the other building games it is `patience`. */
  readonly game: string;
  /** The rules and the size, in a line. */
  readonly summary: string;
  /** What was passed over or assumed when it was read or dealt. Show these to the user. */
  readonly notes: readonly string[];
  /** What its piles stand for, with the columns first. */
  readonly labels: readonly string[];
  readonly #data: InstanceData;

  /** @internal */
  constructor(data: InstanceData) {
    if (typeof data?.json !== "string") throw new InputError("Instance.parse makes an instance from a board");
    this.game = data.game;
    this.summary = data.summary;
    this.notes = data.notes;
    this.labels = [...data.labels];
    this.#data = data;
  }

  static async #read(board: string | Blob, keywords: ReadKeywords): Promise<Instance> {
    const { game, rules, ...flags } = checkedKeywords(keywords);
    return new Instance((await ask<InstanceData>("read", { board, ...gameOrRules(game, rules) }, flags)).value);
  }

  /** Reads a text in any form that the program reads, or an object like that of `to_dict`. */
  static async parse(board: Board, keywords: ReadKeywords = {}): Promise<Instance> {
    return Instance.#read(boardText(board), keywords);
  }

  /** Like `parse`, for a file. It may be in gzip, and in any encoding that the program reads. */
  static async read(file: Bytes, keywords: ReadKeywords = {}): Promise<Instance> {
    return Instance.#read(fileOf(file), keywords);
  }

  /** @internal */
  get subject(): Subject {
    return subjectOf(this.#data);
  }

  /** The same layout with some rules changed, as in `{draw: 1}`. */
  async with_rules(flags: Flags): Promise<Instance> {
    return new Instance((await ask<InstanceData>("read", this.subject, flags)).value);
  }

  /** The canonical JSON form. */
  to_dict(): Json {
    return JSON.parse(this.#data.json);
  }

  /** The text form, which `parse` reads back. */
  to_text(): string {
    return this.#data.text;
  }

  toJSON(): Json {
    return this.to_dict();
  }

  toString(): string {
    return this.to_text();
  }

  /** The position before any move. */
  start(): Promise<Position> {
    return this.play([]);
  }

  /** The position after `moves`. `IllegalMove` names the rule that one breaks. */
  async play(moves: Moves): Promise<Position> {
    return new Position(this, (await ask<PositionData>("play", { ...this.subject, moves: movesText(moves) })).value);
  }

  /** Decides whether the instance can be won. If time or memory runs out, the verdict is `unknown`. */
  async solve(keywords: SolveKeywords = {}): Promise<Report> {
    return reportOf(await solveIn(this.subject, keywords));
  }

  /** Like `solve`, but the verdict's certificate is built and checked. */
  async certify(keywords: SolveKeywords = {}): Promise<Report> {
    return this.solve({ certify: true, ...checkedKeywords(keywords) });
  }

  /** After `moves`, says whether the game can still be won and by which move, or else which move lost it. */
  hint(moves: Moves = [], keywords: HintKeywords = {}): Promise<Hint> {
    return hintIn(this.subject, moves, keywords);
  }

  /** Replays `moves`. The result is `valid` if they win, and otherwise says why not. */
  async verify(moves: Moves, keywords: VerifyKeywords = {}): Promise<Verification> {
    const subject = { ...this.subject, moves: movesText(moves) };
    return new Verification((await ask<VerificationData>("verify", subject, keywords)).value);
  }

  /** Builds the instance's formula. */
  async encode(keywords: EncodeKeywords = {}): Promise<Formula> {
    const { value, literals } = await ask<FormulaData>("encode", this.subject, keywords);
    return new Formula(value, literals, { subject: this.subject, keywords: { ...keywords, signal: undefined } });
  }
}

interface PositionData {
  position: Json;
  moves: string[];
  legal_moves: string[];
  won: boolean;
  text: string;
}

/** A position of a game. A move gives a new one. */
export class Position {
  readonly instance: Instance;
  /** The single moves that have led here. */
  readonly moves: readonly string[];
  /** Every move that can be played here. */
  readonly legal_moves: readonly string[];
  /** Whether this is the goal. */
  readonly won: boolean;
  readonly #data: PositionData;

  /** @internal */
  constructor(instance: Instance, data: PositionData) {
    this.instance = instance;
    this.moves = [...data.moves];
    this.legal_moves = data.legal_moves;
    this.won = data.won;
    this.#data = data;
  }

  /** The position after one move or several. `IllegalMove` names the rule that one breaks. */
  play(...moves: string[]): Promise<Position> {
    return this.instance.play([...this.#data.moves, ...moves]);
  }

  /** Whether the game can still be won, as `Instance.hint` says it. */
  hint(keywords: HintKeywords = {}): Promise<Hint> {
    return this.instance.hint(this.#data.moves, keywords);
  }

  /** The position as data, in a form that depends on the game. */
  to_dict(): Json {
    return structuredClone(this.#data.position);
  }

  toString(): string {
    return this.#data.text;
  }
}

interface FormulaData {
  instance: InstanceData;
  variables: number;
  soft_clauses: [number, number][] | null;
  projection: number[] | null;
  names: string[];
  encoding: string;
  guarantee: "exact" | "wins-only" | "losses-only";
  note: string | null;
  needs_lemmas: boolean;
}

interface Recipe {
  subject: Subject;
  keywords: Flags;
}

/** A formula in CNF, with the instance that it is for. `Instance.encode` makes one. */
export class Formula {
  /** The instance, under the rules that the formula is for. */
  readonly instance: Instance;
  /** The variables are numbered from 1 to this. */
  readonly variables: number;
  /** With `wcnf` or `best`: each soft clause and its weight. */
  readonly soft_clauses: readonly [number[], number][];
  /** With `countable`: the variables on which the models are one to one with the wins. */
  readonly projection: readonly number[] | null;
  /** With `names`: what each variable stands for. */
  readonly names: ReadonlyMap<number, string>;
  readonly encoding: string;
  /** What its answers prove. */
  readonly guarantee: FormulaData["guarantee"];
  /** What a reader should know, such as what a `wins-only` formula leaves out. */
  readonly note: string | null;
  /** Whether a model may be no win, since only `Instance.solve` adds the rest of the clauses. */
  readonly needs_lemmas: boolean;
  readonly #literals: Int32Array;
  readonly #recipe: Recipe;
  #clauses: number[][] | undefined;

  /** @internal */
  constructor(data: FormulaData, literals: Int32Array, recipe: Recipe) {
    this.instance = new Instance(data.instance);
    this.variables = data.variables;
    this.soft_clauses = data.soft_clauses?.map(([weight, literal]) => [[literal], weight]) ?? [];
    this.projection = data.projection;
    this.names = new Map(data.names.map((name, index) => [index + 1, name]));
    this.encoding = data.encoding;
    this.guarantee = data.guarantee;
    this.note = data.note;
    this.needs_lemmas = data.needs_lemmas;
    this.#literals = literals;
    this.#recipe = recipe;
  }

  /** The clauses as lists of literals. In a MaxSAT problem they are the hard ones. */
  get clauses(): number[][] {
    if (this.#clauses) return this.#clauses;
    this.#clauses = [];
    for (let start = 0; start < this.#literals.length; ) {
      const end = this.#literals.indexOf(0, start);
      this.#clauses.push(Array.from(this.#literals.subarray(start, end)));
      start = end + 1;
    }
    return this.#clauses;
  }

  /** The formula as DIMACS. The header is the comments that `decode` and `solsat decode` need. */
  async to_dimacs({ header = true }: { header?: boolean } = {}): Promise<string> {
    return (await ask("dimacs", this.#recipe.subject, { ...this.#recipe.keywords, header })).written.text();
  }

  /** The verdict that a solver's answer gives. `CheckFailed` says that the answer is not one to this formula. */
  async decode(model: Answer): Promise<Report> {
    const { subject, keywords } = this.#recipe;
    return reportOf((await ask<Solved>("decode", { ...subject, answer: answerOf(model) }, keywords)).value);
  }
}
