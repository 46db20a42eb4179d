// The game on the table. Changes are made one after another, and only once solsat has accepted them.
import { ask, type Subject } from "../src/call.js";
import type { Flags, Json } from "../src/keywords.js";
import { type InstanceData, subjectOf } from "../src/questions.js";
import { keywordsOf } from "./fields.js";
import { keepInAddress, type Play, type Scene, type Turn } from "./page.js";
import { addressOf, type Dealt, type State } from "./state.js";

interface Drawn {
  scene: Scene & { play: Play };
  /** The canonical JSON of the game's start, with `??` for an unseen card. */
  board: Json;
  /** There is none while cards are unseen. */
  instance: InstanceData | null;
  notes: string[];
}

export interface Loaded extends Drawn {
  state: State;
  /** With these, a call is about this game. */
  subject: Subject;
  keywords: Flags;
}

export type Listener = (now: Loaded, before: Loaded | undefined) => void;

const deals = new WeakMap<Dealt, InstanceData>();

async function dealt(setup: Dealt): Promise<InstanceData> {
  const keywords = { ...keywordsOf(setup.flags), [setup.numbering]: setup.number };
  const instance = deals.get(setup) ?? (await ask<InstanceData>("deal", { game: setup.game }, keywords)).value;
  deals.set(setup, instance);
  return instance;
}

async function draw(subject: Subject, keywords: Flags, moves: string[]): Promise<Drawn> {
  return (await ask<Drawn>("scene", { ...subject, moves: JSON.stringify(moves) }, keywords)).value;
}

async function load(state: State): Promise<Loaded> {
  const { setup, moves, played } = state;
  const seen = state.seen.map(({ place, card }) => [place, card]);
  const subject = "text" in setup ? { board: setup.text, game: setup.game, seen } : subjectOf(await dealt(setup));
  const keywords = "text" in setup ? keywordsOf(setup.flags) : {};
  const drawn = await draw(subject, keywords, moves.slice(0, played));
  // One written move may stand for several, as a run in FreeCell does.
  const singles = drawn.scene.table.turns.map((turn) => turn.text);
  const notes = "text" in setup ? drawn.notes : (await dealt(setup)).notes;
  return { ...drawn, notes, subject, keywords, state: { ...state, moves: [...singles, ...moves.slice(played)], played: singles.length } };
}

/** The turns of the moves that have been played, and then of `more`. */
export async function turnsWith({ subject, keywords, state }: Loaded, more: readonly string[]): Promise<Turn[]> {
  return (await draw(subject, keywords, [...state.moves.slice(0, state.played), ...more])).scene.table.turns;
}

export class Session {
  now: Loaded | undefined;
  readonly #listeners: Listener[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  listen(listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** Puts another game on the table. The browser's Back button leads to the last, unless `replaces`. */
  open(state: State, replaces = false): Promise<void> {
    return this.#inTurn(() => state, !replaces);
  }

  /** `next` gives the new state, or nothing if there is nothing to do. */
  change(next: (now: Loaded) => State | undefined): Promise<void> {
    return this.#inTurn(() => this.now && next(this.now), false);
  }

  /** A move that is the next of the list keeps the rest of it. A function chooses the move only once its turn has come. */
  play(chosen: string | (() => string | undefined)): Promise<void> {
    return this.change(({ state }) => {
      const move = typeof chosen === "string" ? chosen : chosen();
      if (move === undefined) return undefined;
      const moves = state.moves[state.played] === move ? state.moves : [...state.moves.slice(0, state.played), move];
      return { ...state, moves, played: state.played + 1 };
    });
  }

  goTo(played: number): Promise<void> {
    return this.change(({ state }) => ({ ...state, played: Math.max(0, Math.min(played, state.moves.length)) }));
  }

  redo(): Promise<void> {
    return this.change(({ state, scene }) =>
      state.played < state.moves.length && scene.play.wanted.length === 0 ? { ...state, played: state.played + 1 } : undefined,
    );
  }

  /** A card that has just been named is taken back first, since it may have been a slip. */
  undo(): Promise<void> {
    return this.change(({ state }) => {
      if (state.seen.at(-1)?.after === state.played) {
        return { ...state, seen: state.seen.slice(0, -1), moves: state.moves.slice(0, state.played) };
      }
      return state.played > 0 ? { ...state, played: state.played - 1 } : undefined;
    });
  }

  #inTurn(next: () => State | undefined, isNewVisit: boolean): Promise<void> {
    const work = this.#queue.then(async () => {
      const state = next();
      if (!state) return;
      const [before, now] = [this.now, await load(state)];
      this.now = now;
      keepInAddress(addressOf(now.state), isNewVisit);
      for (const listener of this.#listeners) listener(now, before);
    });
    this.#queue = work.catch(() => {});
    return work;
  }
}
