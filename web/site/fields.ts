// Every flag that the form offers: the rules, and those that shape a deal.
import { RULES, type Rule } from "./page.js";

const LAYOUT: Record<string, Rule> = {
  ranks: { label: "Ranks in a suit" },
  suits: { label: "Suits" },
  red_suits: { label: "Red suits" },
  black_suits: { label: "Black suits" },
  decks: { label: "Copies of each card" },
  columns: { label: "Columns" },
  heights: { label: "Cards in the columns: even, rising, falling, or a list such as 3,3,2" },
  face_down: { label: "Face-down cards: none, or a list such as 3,3,2" },
  sink_kings: { label: "Kings go to the bottom of their columns", isSwitch: true },
  in_cells: { label: "Cards that start in cells" },
  foundations: {
    label: "Foundations start with",
    choices: {
      none: "no card",
      one: "one card",
      all: "all their first cards",
      "all-but-one": "all but one of their first cards",
      dealt: "the first cards that would go to the columns",
    },
  },
  reserve: { label: "Cards in the reserve" },
  stock: { label: "Cards in the stock" },
  hole: { label: "The hole starts with", choices: { dealt: "the next card dealt", ace: "an ace", none: "no card" } },
  peaks: { label: "Peaks" },
  rows: { label: "Rows" },
  lengths: { label: "For another layout, the cards in each row, such as 2,3" },
  covers: { label: "For each of its cards, those that cover it, such as 3+4,4+5" },
  cards: { label: "Cards" },
  colours: { label: "Colours" },
  numbers: { label: "Numbers" },
  slots: { label: "Slots" },
  board: { label: "Board: english, french, wiegleb, diamond, square-6 or triangle-5" },
  vacate: { label: "Holes that start empty, such as d4" },
  finish: { label: "Holes that end with a peg, or any, or dead-end" },
};

export const FIELDS: ReadonlyMap<string, Rule> = new Map([...Object.entries(RULES), ...Object.entries(LAYOUT)]);

/** A flag's value as it is typed. A switch has `yes` or `no`. */
export type Flags = Record<string, string>;

export function keywordsOf(flags: Flags): Record<string, string | boolean> {
  const value = (key: string, typed: string): string | boolean =>
    FIELDS.get(key)?.isSwitch && ["yes", "no"].includes(typed) ? typed === "yes" : typed;
  return Object.fromEntries(Object.entries(flags).map(([key, typed]) => [key, value(key, typed)]));
}
