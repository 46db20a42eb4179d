// solsat for browsers and Node. Every call runs in a worker, and returns a promise.
import { ask, boardText, checkedKeywords, fileOf, gameOrRules } from "./call.js";
import { type Answer, answerOf, Instance, reportOf } from "./instance.js";
import type { Board, DealKeywords, HintKeywords, Moves, ReadKeywords, Rules } from "./keywords.js";
import type { Bytes } from "./protocol.js";
import { type GameData, hintIn, type InstanceData, type Solved } from "./questions.js";
import type { Hint, Report } from "./results.js";

export { CheckFailed, IllegalMove, InputError, LimitReached, SolsatError } from "./errors.js";
export { type Answer, Formula, Instance, Position } from "./instance.js";
export type * from "./keywords.js";
export type { Bytes } from "./protocol.js";
export * from "./results.js";

/** A name that `deal` takes, with its game and what it is. */
export interface Preset {
  name: string;
  game: string;
  about: string;
}

/** The games, and then the presets. */
export async function presets(): Promise<Preset[]> {
  const { value: games } = await ask<GameData[]>("presets", {});
  const presetsOf = (game: GameData): Preset[] => game.presets.map(({ name, about }) => ({ name, game: game.name, about }));
  return [...games.map(({ name, about }) => ({ name, game: name, about })), ...games.flatMap(presetsOf)];
}

/** A preset as the text of a rule file, for you to edit. */
export async function rule_file(preset: string): Promise<string> {
  return (await ask<string>("rule_file", { game: preset })).value;
}

/** Deals an instance. A seed gives the same deal as in the program, on every platform and in every release. */
export async function deal(game: Rules, keywords: DealKeywords = {}): Promise<Instance> {
  const numbered = { unstated: Math.floor(Math.random() * 2 ** 32), ...checkedKeywords(keywords) };
  return new Instance((await ask<InstanceData>("deal", gameOrRules(game), numbered)).value);
}

/** Like `Instance.hint`, for a board that may have unseen cards: `<??>` in a column, and `??` in the stock. */
export async function hint(board: Board, moves: Moves = [], keywords: HintKeywords & ReadKeywords = {}): Promise<Hint> {
  const { game, rules, ...rest } = checkedKeywords(keywords);
  return hintIn({ board: boardText(board), ...gameOrRules(game, rules) }, moves, rest);
}

/** Like `Formula.decode`, for a formula that has solsat's header: its DIMACS text, or its file. */
export async function decode(cnf: string | Bytes, model: Answer): Promise<Report> {
  const file = typeof cnf === "string" ? new Blob([cnf]) : fileOf(cnf);
  return reportOf((await ask<Solved>("decode", { cnf: file, answer: answerOf(model) })).value);
}
