// Where things lie on the board, in widths of a piece from its top left corner.
import { Arrangement, CARD_HEIGHT, PITCH } from "./arrangement.js";
/** @import { Game } from "./game.js" */
/** @import { Box, Pile, Point, Table } from "./scene.js" */

// Widths of a piece in pixels. A board is rearranged only if its cards are small, and a fold must gain much.
export const LEGIBLE = 22;
const SMALL_CARD = 56;
const GAIN_OF_A_FOLD = 1.1;
// Small cards show a large rank and suit, if their columns have room to be spread this far.
const LARGE_INDEX_FAN = 0.46;
const STRETCHES = [1.65, 1.5, 1.35, 1.2, 1.1, 1];

export class Layout {
  /**
   * @param {Table} table
   * @param {Game} game
   */
  constructor(table, game) {
    this.table = table;
    this.game = game;
    this.isPegs = table.is_board;
    this.pieceSize = [1, this.isPegs ? 1 : CARD_HEIGHT];
    // A pile without a name is not drawn.
    this.piles = [...game.piles.entries()].filter(([, pile]) => pile.name !== "");
    this.hasLabels = table.piles.some((pile) => pile.label);
    this.arrangement = new Arrangement(game, {});
    // The holes of a triangle lie to the left of its apex too.
    this.leftmost = this.piles.reduce((least, [, pile]) => Math.min(least, pile.at[0]), Infinity);
    this.topmost = this.piles.reduce((least, [, pile]) => Math.min(least, pile.at[1]), Infinity);
  }

  /** The room around the pieces, for outlines and piles' names: to the left, above, to the right and below. */
  get #margins() {
    if (this.isPegs) return [0.2, 0.2, 0.2, 0.2];
    const beside = this.arrangement.lines ? 0.08 : 0.17;
    return [beside, this.hasLabels ? 1 : 0.5, beside, 0.2];
  }

  /** @returns {Point} */
  get size() {
    const [[left, above, right, below], [across, down]] = [this.#margins, this.arrangement.extent];
    return [left + across - this.leftmost + 1 + right, above + down - this.topmost + this.pieceSize[1] + below];
  }

  /** From one pile to the next. */
  get pitch() {
    return this.isPegs ? PITCH : this.arrangement.pitch;
  }

  /**
   * The width of a piece at which the whole board fits so many pixels.
   * @param {Point} room
   */
  scaleWithin([width, height]) {
    const [across, down] = this.size;
    return Math.min(width / across, height / down);
  }

  /**
   * Takes the arrangement that gives the largest cards, and spreads the columns over any height that is left.
   * @param {Point} room
   */
  arrangeWithin(room) {
    /** @param {{ lines?: number, stretch?: number }} choice */
    const scaleWith = (choice) => {
      this.arrangement = new Arrangement(this.game, choice);
      return this.scaleWithin(room);
    };
    /** @type {{ lines?: number, scale: number }} */
    let best = { scale: scaleWith({}) };
    if (this.isPegs || best.scale >= SMALL_CARD) return;
    for (const lines of [1, 2, 3]) {
      const scale = scaleWith({ lines });
      if (scale >= LEGIBLE && scale > best.scale * (lines > 1 ? GAIN_OF_A_FOLD : 1)) best = { lines, scale };
    }
    /** @param {number} stretch */
    const costsNothing = (stretch) => Math.floor(scaleWith({ lines: best.lines, stretch })) >= Math.floor(best.scale);
    scaleWith({ lines: best.lines, stretch: best.scale >= LEGIBLE ? STRETCHES.find(costsNothing) : undefined });
  }

  /**
   * Whether a pile leaves enough of each card in sight for a large rank and suit.
   * @param {number} index
   */
  showsLargeIndex(index) {
    const [across, down] = this.game.piles[index].fan;
    return across === 0 && (down === 0 || this.arrangement.fanDown(index) >= LARGE_INDEX_FAN);
  }

  /**
   * The top left corner of the piece at this place in a pile.
   * @param {number} index
   * @param {number} place
   * @returns {Point}
   */
  point(index, place) {
    const [[x, y], [left, above]] = [this.arrangement.point(index, Math.max(place, 0)), this.#margins];
    return [x - this.leftmost + left, y - this.topmost + above];
  }

  /** @param {number} index */
  top(index) {
    return this.point(index, this.game.piles[index].pieces.length - 1);
  }

  /**
   * A box around the pieces at these points, with the margins.
   * @param {Point[]} points
   * @returns {Box}
   */
  around(points) {
    const [left, above, right, below] = this.#margins;
    /** @type {(axis: number, pick: (first: number, second: number) => number) => number} */
    const bound = (axis, pick) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
    return [
      [bound(0, Math.min) - left, bound(1, Math.min) - above],
      [bound(0, Math.max) + 1 + right, bound(1, Math.max) + this.pieceSize[1] + below],
    ];
  }

  /**
   * The pile and place of the first piece with this name that `taken` does not hold.
   * @param {string} name
   * @param {Set<number>} taken
   * @param {[number, Pile][]} piles
   */
  find(name, taken, piles) {
    for (const [index, pile] of piles) {
      const place = pile.pieces.findIndex((piece) => this.table.pieces[piece].name === name && !taken.has(piece));
      if (place >= 0) return [index, place];
    }
    return undefined;
  }

  /** Where the pieces and piles lie that a loss is about. */
  markedPoints() {
    const names = new Set(this.table.marks.map(([name]) => name));
    return this.piles.flatMap(([index, pile]) => {
      if (names.has(pile.name)) return [this.point(index, 0)];
      return pile.pieces.flatMap((piece, place) => (names.has(this.table.pieces[piece].name) ? [this.point(index, place)] : []));
    });
  }
}
