// The piles after any number of turns. It knows no rules: a turn is a list of transfers.
/** @import { Highlight, Table, Transfer, Turn } from "./scene.js" */

/** @returns {Highlight} */
export const noHighlight = () => ({ moving: new Set(), taken: new Set(), targets: new Set() });

/**
 * The move itself, without the tidying that follows it.
 * @param {Turn | undefined} turn
 */
export const ownTransfers = (turn) => turn?.transfers.slice(0, turn.own ?? undefined) ?? [];

export class Game {
  /**
   * For each turn played, what is needed to take it back. Keeping the pieces that stay on the table would take memory
   * quadratic in the game's length.
   * @type {{ taken?: number[], faceDown: number }[][]}
   */
  #history = [];

  /** @param {Table} table */
  constructor(table) {
    this.turns = table.turns;
    this.piles = table.piles.map((pile) => ({ ...pile, pieces: [...pile.pieces] }));
    this.tallest = this.piles.map((pile) => pile.pieces.length);
    const heights = [...this.tallest];
    for (const [from, , count, to] of this.turns.flatMap((turn) => turn.transfers)) {
      heights[from] -= count;
      if (to === null) continue;
      heights[to] += count;
      this.tallest[to] = Math.max(this.tallest[to], heights[to]);
    }
  }

  get played() {
    return this.#history.length;
  }

  /** @param {number} played */
  seek(played) {
    while (this.played < Math.min(played, this.turns.length)) this.#play();
    while (this.played > Math.max(played, 0)) this.#takeBack();
  }

  /** @param {number} number */
  transfersOf(number) {
    return ownTransfers(this.turns[number]);
  }

  /**
   * The pieces that each of these transfers would move, if they were made now. Of a squared pile only the top shows.
   * @param {Transfer[]} transfers
   */
  piecesOf(transfers) {
    /** @type {Map<number, number[]>} */
    const copies = new Map();
    /** @param {number} index */
    const copyOf = (index) => {
      const pieces = copies.get(index) ?? [...this.piles[index].pieces];
      copies.set(index, pieces);
      return pieces;
    };
    return transfers.map(([from, place, count, to]) => {
      const moved = copyOf(from).splice(place, count);
      if (to !== null) copies.set(to, copyOf(to).concat(moved));
      return this.piles[from].fan.some(Boolean) ? moved : moved.slice(-1);
    });
  }

  /** What the next turn does. */
  preview() {
    const [next, transfers] = [noHighlight(), this.transfersOf(this.played)];
    for (const [number, pieces] of this.piecesOf(transfers).entries()) {
      const to = transfers[number][3];
      for (const piece of pieces) (to === null ? next.taken : next.moving).add(piece);
      if (to !== null) next.targets.add(to);
    }
    return next;
  }

  #play() {
    const undos = this.turns[this.played].transfers.map(([from, place, count, to]) => {
      const pile = this.piles[from];
      const [moved, faceDown] = [pile.pieces.splice(place, count), pile.face_down];
      pile.face_down = Math.min(faceDown, Math.max(pile.pieces.length - 1, 0));
      if (to === null) return { taken: moved, faceDown };
      for (const piece of moved) this.piles[to].pieces.push(piece);
      return { faceDown };
    });
    this.#history.push(undos);
  }

  #takeBack() {
    const undos = this.#history.pop() ?? [];
    for (const [number, [from, place, count, to]] of [...this.turns[this.played].transfers.entries()].reverse()) {
      const [pile, { taken = [], faceDown }] = [this.piles[from], undos[number]];
      const returning = to === null ? taken : this.piles[to].pieces.splice(-count);
      for (const piece of returning.concat(pile.pieces.splice(place))) pile.pieces.push(piece);
      pile.face_down = faceDown;
    }
  }
}
