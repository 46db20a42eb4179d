// Cards as small buttons, and a keyboard of them with a row for each suit.
import { html } from "./page.js";

export const SUIT_LETTERS = ["S", "H", "D", "C"];
const SIGNS: Record<string, [string, string]> = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const RANK_LETTERS: Record<string, number> = { A: 1, T: 10, J: 11, Q: 12, K: 13 };
const MOST_KEYS_IN_A_ROW = 13;
// It keeps a phone from drawing a suit as an emoji.
const AS_TEXT = "\uFE0E";

export interface Card {
  rank: number;
  /** Its letter, or a colon and its number. */
  suit: string;
}

export function cardOf(name: string): Card {
  const [, rank = "", suit = ""] = /^(\d+|[A-Z])(.*)$/.exec(name) ?? [];
  return { rank: RANK_LETTERS[rank] ?? Number(rank), suit };
}

const rankLetter = (rank: number): string => Object.keys(RANK_LETTERS).find((key) => RANK_LETTERS[key] === rank) ?? String(rank);

export const nameOf = ({ rank, suit }: Card): string => rankLetter(rank) + suit;

function signsOf(name: string): [string, string] {
  const { rank, suit } = cardOf(name);
  return [rank === 10 ? "10" : rankLetter(rank), SIGNS[suit] ? SIGNS[suit][0] + AS_TEXT : suit];
}

export const inSigns = (name: string): string => signsOf(name).join("");

export function chip(name: string): HTMLButtonElement {
  const [[rank, sign], { suit }] = [signsOf(name), cardOf(name)];
  const button = html("button", ["H", "D"].includes(suit) ? "chip red" : "chip", html("span", "", rank), html("span", "", sign));
  Object.assign(button, { type: "button", ariaLabel: `${rank} of ${SIGNS[suit]?.[1] ?? `suit ${suit}`}` });
  button.dataset.key = name;
  return button;
}

/** Each card keeps its place, so that those which are left are found at once. */
export function palette(deck: string[], isLeft: (name: string) => boolean, choose: (name: string) => void): HTMLElement {
  const cards = deck.map(cardOf);
  const ranks = [...new Set(cards.map(({ rank }) => rank))].sort((low, high) => low - high);
  const suits = [...new Set([...SUIT_LETTERS, ...cards.map(({ suit }) => suit)])].filter((suit) => cards.some((card) => card.suit === suit));
  const keys = suits.flatMap((suit) =>
    ranks.map((rank) => {
      const name = nameOf({ rank, suit });
      return Object.assign(chip(name), { ariaDisabled: String(!isLeft(name)), onclick: () => isLeft(name) && choose(name) });
    }),
  );
  const grid = html("div", "palette", ...keys);
  grid.style.gridTemplateColumns = `repeat(${Math.min(ranks.length, MOST_KEYS_IN_A_ROW)}, 1fr)`;
  return grid;
}

/** A rank and then a suit, such as `7` and `h`, press that card's key. A ten is `t`, `0` or `10`. */
export function connectTyping(keys: HTMLElement): void {
  let rank = "";
  document.addEventListener("keydown", (event) => {
    if (keys.offsetParent === null || event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).matches("select, input, textarea")) return;
    const typed = event.key.toUpperCase();
    if (/^[02-9ATJQK]$/.test(typed)) rank = typed === "0" ? "T" : typed;
    else if (SUIT_LETTERS.includes(typed) && rank !== "") {
      keys.querySelector<HTMLElement>(`[data-key="${rank}${typed}"]`)?.click();
      rank = "";
    } else return;
    // Some of these letters are the keys of buttons too.
    event.preventDefault();
  });
}
