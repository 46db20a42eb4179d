// A board that is being entered: its piles, and the cards that it still lacks.
import { InputError } from "../src/errors.js";
import type { Json } from "../src/keywords.js";
import { hasPile } from "./page.js";
import { cardOf, nameOf, SUIT_LETTERS } from "./palette.js";
import type { Loaded } from "./session.js";

/** A card as the canonical JSON has it: `7H`, `<7H>` if it is face down, `??` or `<??>` if it is unseen, or null for a gap. */
export type Entry = string | null;

export interface DraftPile {
  /** Its key in the board. If that holds several piles, this is one of them. */
  key: string;
  isOneOfSeveral: boolean;
  label: string;
  /** How many places it has, if that is fixed. */
  places?: number;
  mayBeUnseen: boolean;
}

export const bare = (entry: string): string => entry.replace(/[<>]/g, "");
export const isUnseen = (entry: Entry): boolean => entry !== null && bare(entry) === "??";

// No one taps in more, and their keys would not fit a screen.
export const MOST_CARDS = 300;
const CARDS_LEAVE = ["golf", "tripeaks", "pyramid"];
const LABELS: Record<string, [string, string]> = {
  columns: ["Column", ""],
  rows: ["Row", ""],
  row: ["", "The row"],
  hole: ["", "Hole"],
  in_cells: ["", "Cells"],
  reserve: ["Reserve", "Reserve"],
  foundations: ["Foundation", "Foundations’ top cards"],
  waste: ["", "Waste, top last"],
  played: ["", "Played"],
  stock: ["", "Stock, next first"],
};

function pilesOf({ board, scene }: Loaded): DraftPile[] {
  const { rules, table } = scene;
  const has: Record<string, boolean> = {
    hole: hasPile(table, /^hole$/),
    in_cells: hasPile(table, /^cell$/),
    reserve: hasPile(table, /^(reserve|r\d+)$/),
    foundations: table.piles.some((pile) => pile.suit !== null || /^f\d+$/.test(pile.name)),
    waste: hasPile(table, /^waste$/),
    played: CARDS_LEAVE.includes(rules.game),
    stock: hasPile(table, /^stock$/),
  };
  return Object.entries(LABELS).flatMap(([key, [ofOne, label]]): DraftPile[] => {
    const held = board[key];
    if (!(has[key] ?? Array.isArray(held))) return [];
    const mayBeUnseen = ["columns", "stock", "reserve", "waste"].includes(key) || (key === "rows" && rules.game !== "gaps");
    const pile = { key, label, mayBeUnseen, isOneOfSeveral: false, ...(key === "hole" && { places: 1 }) };
    if (!Array.isArray(held) || !Array.isArray(held[0])) return [pile];
    const places = (cards: Entry[]): { places?: number } => (key === "rows" ? { places: cards.length } : {});
    return held.map((cards, index) => ({ ...pile, label: `${ofOne} ${index + 1}`, isOneOfSeveral: true, ...places(cards) }));
  });
}

export class Draft {
  readonly piles: DraftPile[];
  entries: Entry[][];
  /** Where each deal has its own rank for the foundations to start with, it is that rank or `chosen`, once it is given. */
  base = "";
  readonly needsBase: boolean;
  readonly #board: Json;
  readonly #ranks: number[];
  readonly #suits: string[];
  readonly #copies: number;

  /** It has the rules and the shape of this game, and no cards yet. */
  constructor(loaded: Loaded, hasOwnBase: boolean) {
    const { board, scene } = loaded;
    const names = scene.table.pieces.filter((piece) => piece.kind === "card").map((piece) => piece.name);
    const cards = [...names, ...scene.play.candidates].map(cardOf);
    const inSight = [...new Set(cards.map(({ rank }) => rank))].sort((low, high) => low - high);
    const haveLeft = CARDS_LEAVE.includes(scene.rules.game);
    this.#board = board;
    this.needsBase = (board.base ?? 1) !== 1 || hasOwnBase;
    this.piles = names.length > 0 && names.length <= MOST_CARDS ? pilesOf(loaded) : [];
    this.entries = this.piles.map(() => []);
    this.#ranks = haveLeft ? Array.from({ length: Number(board.ranks) }, (_, index) => index + 1) : inSight;
    this.#suits = [...new Set(cards.map(({ suit }) => suit))];
    this.#copies = Number(board.decks ?? 1);
  }

  /** Drafts with the same shape can hold the same cards. */
  get shape(): string {
    return JSON.stringify([this.piles, this.#ranks, this.#suits.length, this.#copies]);
  }

  /** The cards of the game that it was made from. */
  copyDeal(): void {
    this.base = String(this.#board.base ?? "");
    this.entries = this.piles.map(({ key, isOneOfSeveral }, index) => {
      const held = this.#board[key] as Entry[][] | Entry[] | Entry | undefined;
      const first = this.piles.findIndex((pile) => pile.key === key);
      return isOneOfSeveral ? [...(held as Entry[][])[index - first]] : [(held as Entry[] | Entry) ?? []].flat();
    });
  }

  /** The cards that have been placed, with those that lie under the top of a foundation. */
  #placed(): string[] {
    const base = this.#ranks.indexOf(this.needsBase ? Number(this.base) : 1);
    const fromBase = [...this.#ranks.slice(Math.max(base, 0)), ...this.#ranks.slice(0, Math.max(base, 0))];
    return this.piles.flatMap(({ key, isOneOfSeveral }, index) => {
      const names = this.entries[index].flatMap((entry) => (entry === null || isUnseen(entry) ? [] : [bare(entry)]));
      if (key !== "foundations" || isOneOfSeveral) return names;
      return names.map(cardOf).flatMap(({ rank, suit }) => fromBase.slice(0, fromBase.indexOf(rank) + 1).map((under) => nameOf({ rank: under, suit })));
    });
  }

  /** A game of fewer than four suits may have any of them, so the cards that have been placed choose. */
  #suitsInUse(): string[] {
    if (this.#suits.length >= SUIT_LETTERS.length || this.#board.game !== "patience") return this.#suits;
    return [...new Set([...this.#placed().map((name) => cardOf(name).suit), ...SUIT_LETTERS])].slice(0, this.#suits.length);
  }

  #deckOf(suits: string[]): string[] {
    return suits.flatMap((suit) => this.#ranks.map((rank) => nameOf({ rank, suit })));
  }

  /** The cards that the palette offers. */
  get offered(): string[] {
    const chosen = new Set(this.#placed().map((name) => cardOf(name).suit));
    const isOpen = chosen.size < this.#suits.length && this.#suits.length < SUIT_LETTERS.length && this.#board.game === "patience";
    return this.#deckOf(isOpen ? SUIT_LETTERS : this.#suitsInUse());
  }

  /** How many copies of a card have not been placed. */
  copiesLeft(name: string): number {
    return this.#copies - this.#placed().filter((placed) => placed === name).length;
  }

  /** Each card that has not been placed, once for each copy. */
  get missing(): string[] {
    return this.#deckOf(this.#suitsInUse()).flatMap((name) => Array<string>(Math.max(this.copiesLeft(name), 0)).fill(name));
  }

  get unseen(): number {
    return this.entries.flat().filter(isUnseen).length;
  }

  /** Whether cards may be missing because they have left the game. */
  get mayLackCards(): boolean {
    return CARDS_LEAVE.includes(String(this.#board.game)) || this.#board.game === "accordion";
  }

  /** The board as solsat reads it. */
  toText(): string {
    if (this.needsBase && this.base === "") throw new InputError("choose the rank that the foundations start with");
    const board: Json = { ...this.#board, cards: undefined, ...(this.needsBase && { base: this.base }) };
    for (const { key, isOneOfSeveral } of this.piles) board[key] = isOneOfSeveral ? [] : undefined;
    for (const [index, { key, isOneOfSeveral, places }] of this.piles.entries()) {
      const entries = [...this.entries[index]];
      while (entries.length < (places ?? 0)) entries.push(null);
      if (isOneOfSeveral) (board[key] as Entry[][]).push(entries);
      else board[key] = key === "hole" ? entries[0] : entries;
    }
    if (board.game === "patience" && this.unseen > 0 && this.#suits.length < SUIT_LETTERS.length) board.suits = this.#suitsInUse().join("");
    return JSON.stringify(board);
  }
}
