// The list of moves. It holds one batch at a time, so the length of the game does not matter.
import { byId, html } from "./elements.js";

const BATCH = 500;

export class MoveList {
  /** @type {number | undefined} */
  #first;
  /** @type {HTMLElement | undefined} */
  #current;
  #length = 0;
  /** @type {(played: number) => string} */
  #textOf = () => "";

  /**
   * A row goes to the position in which its move is next, and the last row to the end.
   * @param {(played: number) => void} goTo
   */
  constructor(goTo) {
    this.goTo = goTo;
    byId("earlier").addEventListener("click", () => goTo((this.#first ?? 0) - 1));
    byId("later").addEventListener("click", () => goTo((this.#first ?? 0) + BATCH));
  }

  /**
   * @param {number} length
   * @param {(played: number) => string} textOf The words for the move after so many, or for the end.
   */
  load(length, textOf) {
    [this.#length, this.#textOf, this.#first] = [length, textOf, undefined];
  }

  /** @param {number} played */
  show(played) {
    const hadFocus = byId("move-scroller").contains(document.activeElement);
    const first = played - (played % BATCH);
    if (first !== this.#first) this.#fill(first);
    // Only the current row is a stop for Tab.
    this.#current?.removeAttribute("aria-current");
    this.#current?.setAttribute("tabindex", "-1");
    const current = /** @type {HTMLElement} */ (byId("move-list").children[played - first].firstChild);
    this.#current = current;
    current.setAttribute("aria-current", "step");
    current.setAttribute("tabindex", "0");
    if (hadFocus) current.focus({ preventScroll: true });
    scrollToRow(current);
  }

  /** @param {number} first */
  #fill(first) {
    this.#first = first;
    const length = Math.min(BATCH, this.#length + 1 - first);
    byId("move-list").replaceChildren(...Array.from({ length }, (_, offset) => this.#row(first + offset)));
    byId("earlier").hidden = first === 0;
    byId("later").hidden = first + BATCH > this.#length;
  }

  /** @param {number} played */
  #row(played) {
    const number = played < this.#length ? String(played + 1) : "";
    const button = html("button", "", html("span", "number", number), html("span", "move", this.#textOf(played)));
    Object.assign(button, { type: "button", tabIndex: -1 });
    button.addEventListener("click", () => this.goTo(played));
    return html("li", "", button);
  }
}

/**
 * On a phone the list is one line, which scrolls sideways.
 * @param {HTMLElement} row
 */
function scrollToRow({ offsetTop, offsetHeight, offsetLeft, offsetWidth }) {
  const scroller = byId("move-scroller");
  const isSeen = offsetTop >= scroller.scrollTop && offsetTop + offsetHeight <= scroller.scrollTop + scroller.clientHeight;
  if (!isSeen) scroller.scrollTop = offsetTop - (scroller.clientHeight - offsetHeight) / 2;
  scroller.scrollLeft = offsetLeft - (scroller.clientWidth - offsetWidth) / 2;
}
