// Steps and plays through the game, and keeps the rest of the page at the same move.
import { keepInAddress } from "./address.js";
import { byId, switchOff } from "./elements.js";
import { MoveList } from "./moves.js";
import { flightBetween } from "./stage.js";
/** @import { Stage } from "./stage.js" */
/** @import { Wording } from "./wording.js" */

export class Player {
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  moves = new MoveList((played) => this.jumpTo(played));

  /**
   * @param {Stage} stage
   * @param {Wording} wording
   * @param {string} ending
   * @param {string} outcome
   */
  constructor(stage, wording, ending, outcome) {
    this.stage = stage;
    this.game = stage.layout.game;
    this.ending = ending;
    this.length = this.game.turns.length;
    /** @param {number} played */
    this.textOf = (played) => (played < this.length ? wording.move(this.game.turns[played]) : outcome);
    this.moves.load(this.length, this.textOf);
    byId("scrub").setAttribute("max", String(this.length));
  }

  get isPlaying() {
    return this.#timer !== undefined;
  }

  /** @param {number} played */
  jumpTo(played) {
    this.pause();
    this.#go(played);
  }

  /** @param {number} moves */
  jumpBy(moves) {
    this.jumpTo(this.game.played + moves);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    byId("play").textContent = "Play";
    byId("status").setAttribute("aria-live", "polite");
  }

  play() {
    this.pause();
    if (this.game.played === this.length) this.#go(0);
    this.#timer = setInterval(() => this.#go(this.game.played + 1), this.#interval());
    byId("play").textContent = "Pause";
    // A screen reader could not keep up.
    byId("status").setAttribute("aria-live", "off");
  }

  #interval() {
    return 1000 / Number(/** @type {HTMLSelectElement} */ (byId("speed")).value);
  }

  /** @param {number} wanted */
  #go(wanted) {
    const before = this.game.played;
    this.game.seek(wanted);
    const { played } = this.game;
    const flight = flightBetween(before, played, this.isPlaying ? this.#interval() : undefined);
    if (played === this.length) this.pause();
    this.#showStatus(played);
    this.moves.show(played);
    this.stage.show(flight);
    keepInAddress(played === 0 ? "" : `#played=${played}`);
  }

  /** @param {number} played */
  #showStatus(played) {
    const hasEnded = played === this.length;
    /** @type {HTMLInputElement} */ (byId("scrub")).valueAsNumber = played;
    byId("count").textContent = `${played} / ${this.length}`;
    byId("next").textContent = (hasEnded ? "" : "Next: ") + this.textOf(played);
    byId("ending").textContent = hasEnded ? this.ending : "";
    for (const id of ["first", "back"]) switchOff(id, played === 0);
    for (const id of ["step", "last"]) switchOff(id, hasEnded);
  }
}
