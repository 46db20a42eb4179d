// What the page calls cards and moves.
/** @import { Table, Transfer, Turn } from "./scene.js" */

/** @type {Record<number, string>} */
const RANK_LETTERS = { 1: "A", 11: "J", 12: "Q", 13: "K" };
// A word may be a card, such as `7H`, `K:5` or `red:7`.
const WORDS = /([\p{L}\p{N}_]+(?::[\p{L}\p{N}_]+)?)/u;

export class Wording {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const cards = table.pieces.filter((piece) => piece.kind === "card");
    // Above the king, letters would hide the order of the ranks.
    this.isNumbered = cards.some((card) => card.rank > 13);
    this.cardNames = new Map(cards.map((card) => [card.name, card.name.replace(/^(\d+|[ATJQK])/, this.rank(card.rank))]));
    this.pileNames = new Set(table.piles.map((pile) => pile.name));
  }

  /** @param {number} rank */
  rank(rank) {
    return (!this.isNumbered && RANK_LETTERS[rank]) || String(rank);
  }

  /**
   * Cards are named as their faces show them, in a spelling that solsat also reads.
   * @param {string} word
   */
  name(word) {
    return this.cardNames.get(word) ?? word;
  }

  /**
   * The words of a text and what lies between them, in order.
   * @param {string} text
   */
  split(text) {
    return text.replaceAll("->", "→").split(WORDS);
  }

  /**
   * A move that has only its text names no piles beyond those.
   * @param {Pick<Turn, "text"> & Partial<Turn>} turn
   */
  move({ text, transfers = [], note }) {
    const words = this.split(text.replace(/-> f$/, "-> foundation")).map((word) => this.name(word));
    const details = [this.#route(text, transfers), note].filter(Boolean);
    return words.join("") + (details.length > 0 ? ` (${details.join(", ")})` : "");
  }

  /**
   * The piles that the move's own text does not name.
   * @param {string} text
   * @param {Transfer[]} transfers
   */
  #route(text, transfers) {
    const [lifting, landing] = text.split(" -> ");
    if (this.table.is_board || landing === undefined || transfers.length === 0) return "";
    const [from, , , to] = transfers[0];
    const [source, target] = [from, to ?? from].map((index) => this.table.piles[index].name);
    const namesSource = lifting.split(" ").includes(source);
    if (landing === "f" || this.pileNames.has(landing)) return namesSource ? "" : `from ${source}`;
    return namesSource ? `in ${target}` : `${source} to ${target}`;
  }
}
