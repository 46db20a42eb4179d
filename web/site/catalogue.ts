// The games and presets, for the menus that choose one.
import { ask } from "../src/call.js";
import type { GameData } from "../src/questions.js";
import { gameTitle, html } from "./page.js";
import type { Loaded } from "./session.js";

const BEST_KNOWN = ["klondike", "free-cell", "spider-1-suit", "spider-2-suits", "spider", "tripeaks", "pyramid", "golf", "yukon", "scorpion", "peg"];

export class Catalogue {
  readonly #games: GameData[];
  /** What each game and preset is, by its name. `patience` stands for many games, and is none. */
  readonly about: ReadonlyMap<string, string>;

  private constructor(games: GameData[]) {
    const entries = games.flatMap((game) => [...(game.name === "patience" ? [] : [game]), ...game.presets]);
    this.#games = games;
    this.about = new Map(entries.map(({ name, about }) => [name, about]));
  }

  static async load(): Promise<Catalogue> {
    return new Catalogue((await ask<GameData[]>("presets", {})).value);
  }

  /** The game with this name, or the one that has such a preset. */
  gameOf(name: string): GameData | undefined {
    return this.#games.find((game) => game.name === name || game.presets.some((preset) => preset.name === name));
  }

  /** The name under which the menus list the game on the table, if they do. */
  nameOf({ state, scene: { rules } }: Loaded): string | undefined {
    return [state.setup.game, rules.preset, rules.game].find((name) => this.about.has(name ?? ""));
  }

  fill(menu: HTMLElement): void {
    const group = (label: string, names: string[]): HTMLElement =>
      Object.assign(html("optgroup", "", ...names.map((name) => new Option(gameTitle(name), name))), { label });
    const others = [...this.about.keys()].filter((name) => !BEST_KNOWN.includes(name));
    menu.append(group("Best known", BEST_KNOWN), group("Others", others.sort()));
  }
}
