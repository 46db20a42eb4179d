// Chooses how large the board is and which part shows, so that both ends of the next move are in sight.
import { byId, switchOff } from "./elements.js";
import { LEGIBLE } from "./layout.js";
import { Pane } from "./pane.js";
import { View } from "./view.js";
/** @import { Flight, Highlight, Point } from "./scene.js" */
/** @import { Picture } from "./view.js" */

// Widths of a piece in pixels. A board is fitted to the window unless that would make it illegible.
const SMALLEST = 10;
const COMFORTABLE = 44;
const LARGEST_FITTED = 104;
const LARGEST = 160;
const ZOOM_STEP = 1.25;
// Browsers cannot lay out a box much longer than this many pixels.
const LONGEST_BOARD = 15e6;
const SCROLLBAR = 12;

const LONGEST_FLIGHT = 250;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The flight from one number of moves played to another, if they are neighbours.
 * @param {number} before
 * @param {number} played
 * @param {number} time The milliseconds until the next move.
 * @returns {Flight | undefined}
 */
export function flightBetween(before, played, time = LONGEST_FLIGHT) {
  if (Math.abs(played - before) !== 1 || reducedMotion.matches) return undefined;
  return { turn: Math.min(before, played), duration: Math.min(time, LONGEST_FLIGHT) };
}

export class Stage {
  main = new Pane(byId("window"), byId("board"));
  // It shows a move's target, when that is too far from the source for one window.
  #inset = new Pane(byId("inset-window"), byId("inset-board"));
  #wantedScale = () => this.#usualScale();
  #openedAt = "";
  /**
   * It takes the place of the next move's.
   * @type {Highlight | undefined}
   */
  highlight;
  onShown = () => {};

  /** @param {Picture} picture */
  constructor(picture) {
    this.layout = picture.layout;
    this.mainView = new View(this.main, picture);
    this.insetView = new View(this.#inset, picture);
    this.#rescale();
    byId("window").addEventListener("scroll", () => this.#closeInsetIfScrolled());
    new ResizeObserver(() => this.#refit()).observe(byId("stage"));
  }

  /**
   * Takes another table. If it is of the same game, the zoom stays and the pieces can fly.
   * @param {Picture} picture
   * @param {boolean} isSameGame
   */
  load(picture, isSameGame) {
    this.layout = picture.layout;
    for (const view of [this.mainView, this.insetView]) {
      view.picture = picture;
      if (!isSameGame) view.clear();
    }
    if (!isSameGame) this.#wantedScale = () => this.#usualScale();
    this.#rescale();
  }

  /** @param {Flight} [flight] */
  show(flight) {
    const next = this.highlight ?? this.layout.game.preview();
    const farTarget = this.highlight ? undefined : this.#follow();
    this.mainView.show(next, flight);
    byId("inset").hidden = farTarget === undefined;
    if (farTarget !== undefined) this.#showInset(next, farTarget);
    this.onShown();
  }

  /** @param {number} steps */
  zoom(steps) {
    const scale = this.main.scale * ZOOM_STEP ** steps;
    this.#zoomTo(() => scale);
  }

  fit() {
    this.#zoomTo(() => this.#fittedScale());
  }

  /**
   * Scrolls by so many thirds of the window.
   * @param {number[]} thirds
   */
  pan(thirds) {
    const [low, high] = this.main.sight();
    this.main.scrollBy(thirds.map((count, axis) => (count * (high[axis] - low[axis])) / 3));
  }

  /** @param {() => number} wantedScale */
  #zoomTo(wantedScale) {
    this.#wantedScale = wantedScale;
    this.#refit();
  }

  #refit() {
    const middle = this.main.middle();
    this.#rescale();
    this.main.aimAt(middle, 0.5);
    this.show();
  }

  #rescale() {
    this.layout.arrangeWithin(this.#room());
    const largest = Math.min(LARGEST, LONGEST_BOARD / Math.max(...this.layout.size));
    const scale = Math.min(Math.max(Math.floor(this.#wantedScale()), SMALLEST), largest);
    this.main.resize(this.layout.size, scale);
    switchOff("zoom-out", scale <= SMALLEST);
    switchOff("zoom-in", scale >= largest);
  }

  /** @returns {Point} */
  #room() {
    return [byId("stage").clientWidth - 2, byId("stage").clientHeight - 2];
  }

  #fittedScale() {
    return Math.min(this.layout.scaleWithin(this.#room()), LARGEST_FITTED);
  }

  // A board that must scroll does so only up and down, if it can.
  #usualScale() {
    if (this.#fittedScale() >= LEGIBLE) return this.#fittedScale();
    const { clientWidth, clientHeight } = byId("stage");
    const across = (clientWidth - SCROLLBAR) / this.layout.size[0];
    const scrolling = Math.min(Math.max(Math.min(clientWidth, clientHeight) / 14, 30), COMFORTABLE);
    return across >= LEGIBLE ? Math.min(across, scrolling) : scrolling;
  }

  // Scrolls to what matters now. Returns the pile that the next move reaches, if that is left out of sight.
  #follow() {
    const { layout } = this;
    const { game } = layout;
    const transfers = game.transfersOf(game.played);
    const ends = transfers.flatMap(([from, place, , to]) => (to === null ? [] : [layout.point(from, place), layout.top(to)]));
    const landed = game.transfersOf(game.played - 1).slice(0, 1).flatMap(([, , , to]) => (to === null ? [] : [layout.top(to)]));
    const marked = game.turns.length === 0 ? layout.markedPoints() : [];
    const choices = ends.length > 0 ? [[...ends, ...landed], ends, ends.slice(0, 2)] : [landed, marked, marked.slice(0, 1)];
    const boxes = choices.filter((points) => points.length > 0).map((points) => layout.around(points));
    const box = boxes.find((corners) => this.main.canHold(corners));
    if (box) this.main.reveal(box);
    if (box || ends.length === 0) return undefined;
    // The source goes up and to the left, away from the inset. At the board's right edge it cannot, so the inset yields.
    const source = this.#middleOf(ends[0]);
    this.main.aimAt(source, 0.3);
    byId("inset").classList.toggle("on-the-left", source[0] > this.main.middle()[0]);
    return transfers[0][3] ?? undefined;
  }

  /**
   * @param {Highlight} next
   * @param {number} farTarget
   */
  #showInset(next, farTarget) {
    const { clientWidth, clientHeight } = this.#inset.frame;
    byId("inset-caption").textContent = `to ${this.layout.game.piles[farTarget].name}`;
    this.#inset.resize(this.layout.size, Math.min(this.main.scale, COMFORTABLE, clientWidth / 1.5, clientHeight / 2));
    this.#inset.aimAt(this.#middleOf(this.layout.top(farTarget)), 0.5);
    this.insetView.show(next);
    this.#openedAt = this.main.middle().join();
  }

  // Once the reader scrolls elsewhere, the inset would only be in the way.
  #closeInsetIfScrolled() {
    if (this.main.middle().join() !== this.#openedAt) byId("inset").hidden = true;
  }

  /** @param {Point} point */
  #middleOf(point) {
    return point.map((at, axis) => at + this.layout.pieceSize[axis] / 2);
  }
}
