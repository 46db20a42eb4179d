// Where each pile lies. A table that is too wide for its window is drawn closer together, and its longest rows are folded.
/** @import { Game } from "./game.js" */
/** @import { Point } from "./scene.js" */

// These lengths are in widths of a piece. The first two are the engine's.
export const PITCH = 1.12;
const ROW_PITCH = 1.85;
export const CARD_HEIGHT = 1.4;
const CLOSE_PITCH = 1.04;
const BETWEEN_LINES = 0.08;
// A column is spread this far if there is room. One that grows longer than a suit is pressed together, unless it is huge.
const WIDEST_FAN = 0.56;
const CLOSEST_FAN = 0.22;
const [USUAL_COLUMN, HUGE_COLUMN] = [13, 45];
const SLACK = 0.001;
// A row of no more columns than this stays whole, as players know it.
const MOST_COLUMNS_IN_A_LINE = 11;

/**
 * The piles that lie side by side. A place further right than `period` goes to a line below.
 * @typedef {{ top: number, height: number, right: number, period: number, indent: number, drop: number,
 *   isFanned: boolean, canFold: boolean }} Row
 */

export class Arrangement {
  /**
   * @param {Game} game
   * @param {{ lines?: number, stretch?: number }} choice With `lines`, the widest row is folded into that many. With
   *   `stretch`, columns get that many times the room which they need.
   */
  constructor({ piles, tallest }, { lines, stretch }) {
    this.piles = piles;
    this.lines = lines;
    this.stretch = stretch;
    const lowestLayered = piles.reduce((lowest, pile) => (pile.layer > 0 ? Math.max(lowest, pile.at[1]) : lowest), -1);
    // Overlapping rows, as of a pyramid, are close already.
    this.pitch = lines && lowestLayered < 0 ? CLOSE_PITCH : PITCH;
    /** @type {Map<number, Row>} */
    this.rows = new Map();
    for (const [index, { name, at, fan }] of this.piles.entries()) {
      if (name === "") continue;
      const row = this.rows.get(at[1]) ?? newRow(at[1], at[1] > lowestLayered);
      const last = Math.max(tallest[index] - 1, 0);
      row.right = Math.max(row.right, at[0], at[0] + last * fan[0]);
      row.height = Math.max(row.height, CARD_HEIGHT + lengthNeeded(last, fan[1]) * (stretch ?? 1));
      row.isFanned ||= fan[0] !== 0;
      this.rows.set(at[1], row);
    }
    if (lines) fold([...this.rows.values()], lines);
  }

  /**
   * How far each card of a column lies below the last, as the column is now.
   * @param {number} index
   */
  fanDown(index) {
    const { at, fan, pieces } = this.piles[index];
    const room = (this.rows.get(at[1])?.height ?? Infinity) - CARD_HEIGHT;
    return Math.min(this.stretch && fan[1] > 0 ? WIDEST_FAN : fan[1], room / Math.max(pieces.length - 1, 1));
  }

  /**
   * The top left corner of the piece at this place in a pile.
   * @param {number} index
   * @param {number} place
   * @returns {Point}
   */
  point(index, place) {
    const { at, fan } = this.piles[index];
    const [x, y] = [at[0] + place * fan[0], at[1] + place * this.fanDown(index)];
    const [row, line] = [this.rows.get(at[1]), this.lineOf(index, place)];
    if (!row) return [x, y];
    const across = line === 0 ? x : x - line * row.period + row.indent;
    return [(across * this.pitch) / PITCH, y + row.drop + line * (row.height + BETWEEN_LINES)];
  }

  /**
   * @param {number} index
   * @param {number} place
   */
  lineOf(index, place) {
    const { at, fan } = this.piles[index];
    return Math.floor((at[0] + place * fan[0] + SLACK) / (this.rows.get(at[1])?.period ?? Infinity));
  }

  /** The furthest that a piece's top left corner lies to the right, and down. */
  get extent() {
    const extent = [0, 0];
    for (const row of this.rows.values()) {
      extent[0] = Math.max(extent[0], (Math.min(row.right, row.period - (row.isFanned ? 0 : PITCH)) * this.pitch) / PITCH);
      extent[1] = Math.max(extent[1], row.top + row.drop + extraHeight(row) + row.height - CARD_HEIGHT);
    }
    return extent;
  }
}

/**
 * @param {number} top
 * @param {boolean} canFold
 * @returns {Row}
 */
const newRow = (top, canFold) => ({ top, height: 0, right: 0, period: Infinity, indent: 0, drop: 0, isFanned: false, canFold });

/**
 * @param {number} cards How many lie on a column's first.
 * @param {number} fan
 */
function lengthNeeded(cards, fan) {
  if (fan === 0 || cards > HUGE_COLUMN) return cards * fan;
  return Math.max(Math.min(cards, USUAL_COLUMN) * fan, cards * CLOSEST_FAN);
}

/** @param {Row} row */
const placesIn = (row) => Math.round(row.right / PITCH) + 1;

/** @param {Row} row */
const extraHeight = (row) => Math.floor((row.right + SLACK) / row.period) * (row.height + BETWEEN_LINES);

/**
 * @param {Row[]} rows
 * @param {number} lines
 */
function fold(rows, lines) {
  let limit = PITCH;
  for (const row of rows) {
    row.canFold &&= row.height < ROW_PITCH || placesIn(row) > MOST_COLUMNS_IN_A_LINE;
    const folded = row.isFanned ? row.right / lines + 2 * SLACK : (Math.ceil(placesIn(row) / lines) - 1) * PITCH;
    limit = Math.max(limit, row.canFold ? folded : row.right);
  }
  let drop = 0;
  for (const row of rows.sort((upper, lower) => upper.top - lower.top)) {
    row.drop = drop;
    if (!row.canFold || row.right <= limit + SLACK) continue;
    const needed = Math.ceil(placesIn(row) / (Math.floor(limit / PITCH + SLACK) + 1));
    const inALine = Math.ceil(placesIn(row) / needed);
    row.period = row.isFanned ? limit : inALine * PITCH;
    // A shorter second line is set in, so that it reads as the rest of its row.
    row.indent = !row.isFanned && needed === 2 && placesIn(row) < 2 * inALine ? PITCH / 2 : 0;
    drop += extraHeight(row);
  }
}
