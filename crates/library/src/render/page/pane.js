// A scrolling window onto the board. Points and boxes are in the layout's units, and the scale is in pixels a unit.
/** @import { Box, Point } from "./scene.js" */

export class Pane {
  scale = 1;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} board
   */
  constructor(frame, board) {
    this.frame = frame;
    this.board = board;
  }

  /**
   * @param {Point} size
   * @param {number} scale
   */
  resize([across, down], scale) {
    this.scale = scale;
    Object.assign(this.board.style, { width: `${across}em`, height: `${down}em`, fontSize: `${scale}px` });
  }

  /**
   * The corners of what can be seen.
   * @returns {Box}
   */
  sight() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    const [left, top] = [(scrollLeft - this.board.offsetLeft) / this.scale, (scrollTop - this.board.offsetTop) / this.scale];
    return [
      [left, top],
      [left + clientWidth / this.scale, top + clientHeight / this.scale],
    ];
  }

  middle() {
    const [low, high] = this.sight();
    return [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
  }

  /** @param {Box} box */
  canHold([from, to]) {
    const [low, high] = this.sight();
    return [0, 1].every((axis) => to[axis] - from[axis] <= high[axis] - low[axis]);
  }

  /**
   * Centres the box along each axis on which some of it is out of sight.
   * @param {Box} box
   */
  reveal([from, to]) {
    const [low, high] = this.sight();
    /** @param {number} axis */
    const isSeen = (axis) => from[axis] >= low[axis] && to[axis] <= high[axis];
    this.scrollBy([0, 1].map((axis) => (isSeen(axis) ? 0 : (from[axis] + to[axis] - low[axis] - high[axis]) / 2)));
  }

  /**
   * Brings a point to this share of the way across and down the window.
   * @param {number[]} point
   * @param {number} share
   */
  aimAt(point, share) {
    const [low, high] = this.sight();
    this.scrollBy([0, 1].map((axis) => point[axis] - low[axis] - share * (high[axis] - low[axis])));
  }

  /** @param {number[]} distance */
  scrollBy([across, down]) {
    this.frame.scrollBy(across * this.scale, down * this.scale);
  }
}
