// Draws the piles in a pane. Only what is in sight has an element, so the size of the game does not matter.
import { arrowLayer, jumpArrow, reasonArrows } from "./arrows.js";
import { html } from "./elements.js";
import { drawBack, drawFace, drawFoundation } from "./faces.js";
/** @import { Layout } from "./layout.js" */
/** @import { Pane } from "./pane.js" */
/** @import { Flight, Highlight, Pile, Sight } from "./scene.js" */
/** @import { Wording } from "./wording.js" */

/** @typedef {{ layout: Layout, wording: Wording, sight?: Sight | undefined }} Picture */
/** @typedef {Map<string | number, { element: HTMLElement, index: number, transform: string }>} Drawn */
/** @typedef {(key: string | number, create: () => HTMLElement, place: number) => HTMLElement | null} Put */

// A piece in flight is above all that lie still, and a piece that the move itself carries is above those.
export const FLYING = 3e6;
// In pixels.
const SMALLEST_NAME = 9;
const LARGE_INDEX_BELOW = 52;
// In widths of a piece.
const BETWEEN_NAMES = 0.06;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {Pile} pile */
function edgeInSight({ fan }) {
  if (fan[0] === 0) return "top";
  return fan[0] > 0 ? "left" : "right";
}

export class View {
  /**
   * By key, each element with the pile and the point at which it was last drawn.
   * @type {Drawn}
   */
  #drawn = new Map();
  /** @type {Highlight | undefined} */
  #next;
  #reason = arrowLayer("reason");
  #jump = arrowLayer("jump");

  /**
   * @param {Pane} pane
   * @param {Picture} picture
   */
  constructor(pane, picture) {
    this.pane = pane;
    this.picture = picture;
    pane.board.append(this.#reason, this.#jump);
    pane.frame.addEventListener("scroll", () => this.#next && this.#draw(this.#next));
  }

  /** Forgets the elements, which are of another game. */
  clear() {
    for (const { element } of this.#drawn.values()) element.remove();
    this.#drawn = new Map();
  }

  /**
   * Shows the game as it stands. With a `flight`, the pieces that have moved glide to their places.
   * @param {Highlight} next
   * @param {Flight} [flight]
   */
  show(next, flight) {
    const { layout } = this.picture;
    this.#next = next;
    this.pane.board.classList.toggle("pegs", layout.isPegs);
    for (const animation of this.pane.board.getAnimations({ subtree: true })) animation.cancel();
    const before = this.#drawn;
    this.#draw(next);
    if (flight) this.#fly(before, flight);
    const [[from, , , to] = [0, 0, 0, null]] = layout.isPegs ? layout.game.transfersOf(layout.game.played) : [];
    this.#jump.replaceChildren(...(to === null || next.taken.size === 0 ? [] : [jumpArrow(layout.top(from), layout.top(to))]));
    // They are about the cards as they were dealt.
    this.#reason.replaceChildren(...(layout.game.played === 0 ? reasonArrows(layout) : []));
  }

  /**
   * @param {Drawn} before
   * @param {Flight} flight
   */
  #fly(before, { turn, duration }) {
    const { game } = this.picture.layout;
    const targets = new Set(game.transfersOf(turn).map(([, , , to]) => to));
    const isForward = turn < game.played;
    for (const [key, { element, index, transform }] of this.#drawn) {
      const was = before.get(key);
      if (!was || was.transform === transform) continue;
      const lift = was.index === index ? 0 : FLYING * (targets.has(isForward ? index : was.index) ? 2 : 1);
      const zIndex = Number(element.style.zIndex) + lift;
      element.animate([{ transform: was.transform, zIndex }, { transform, zIndex }], { duration, easing: "ease-out" });
    }
  }

  /** @param {Highlight} next */
  #draw(next) {
    const { layout } = this.picture;
    const [[low, high], marks] = [this.pane.sight(), new Map(layout.table.marks)];
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const [index, pile] of layout.piles) {
      /** @type {Put} */
      const put = (key, create, place) => {
        const point = layout.point(index, place);
        if (!point.every((at, axis) => at > low[axis] - 3 && at < high[axis] + 2)) return null;
        const element = before.get(key)?.element ?? this.pane.board.appendChild(create());
        const transform = `translate(${point[0]}em, ${point[1]}em)`;
        element.style.transform = transform;
        element.dataset.index = String(index);
        this.#drawn.set(key, { element, index, transform });
        return element;
      };
      if (!pile.is_bare) this.#drawPlace(index, put, next, marks.get(pile.name));
      this.#drawPieces(index, put, next, marks);
    }
    for (const [key, { element }] of before) if (!this.#drawn.has(key)) element.remove();
  }

  /**
   * @param {number} index
   * @param {Put} put
   * @param {Highlight} next
   * @param {string | undefined} mark
   */
  #drawPlace(index, put, next, mark) {
    const { layout } = this.picture;
    const pile = layout.game.piles[index];
    const place = put(`place ${index}`, () => this.#createPlace(pile), 0);
    if (!place) return;
    place.classList.toggle("target", next.targets.has(index) && pile.pieces.length === 0);
    place.classList.toggle("marked", mark === "");
    // There is no room for a name above the later lines of a folded row.
    place.classList.toggle("folded", layout.arrangement.lineOf(index, 0) > 0);
    if (mark) put(`label ${index}`, () => html("div", "label", html("span", "", mark)), 0);
    if (layout.isPegs) put(`coordinate ${index}`, () => html("div", "coordinate", html("span", "", pile.name)), 0);
    else this.#fitNames(place, pile);
  }

  /** @param {Pile} pile */
  #createPlace(pile) {
    const { isPegs } = this.picture.layout;
    const place = html("div", pile.is_goal ? "place goal" : "place");
    place.title = [pile.name, pile.label].filter(Boolean).join(": ");
    if (!isPegs) place.append(html("span", "", pile.name));
    if (!isPegs && pile.label) place.append(html("span", "gadget", pile.label));
    if (pile.suit) place.append(drawFoundation(pile.suit));
    return place;
  }

  /**
   * A name shrinks so as not to run into the next. A foundation shows its suit, so there the name can go instead.
   * @param {HTMLElement} place
   * @param {Pile} pile
   */
  #fitNames(place, pile) {
    const { scale } = this.pane;
    const [name, label] = place.querySelectorAll("span");
    const usual = Math.max(0.17 * scale, Math.min(SMALLEST_NAME, 0.4 * scale));
    ruler.font = `${usual}px system-ui, sans-serif`;
    const room = (this.picture.layout.pitch - BETWEEN_NAMES) * scale;
    /** @param {string} text */
    const squeeze = (text) => Math.min(1, room / ruler.measureText(text).width);
    name.hidden = Boolean(pile.suit) && squeeze("diamonds") < 1;
    name.style.fontSize = `${usual * squeeze(pile.name)}px`;
    if (pile.label) Object.assign(label.style, { fontSize: `${usual * squeeze(pile.label)}px`, marginBottom: `${1.2 * usual}px` });
  }

  /**
   * @param {number} index
   * @param {Put} put
   * @param {Highlight} next
   * @param {Map<string, string>} marks
   */
  #drawPieces(index, put, next, marks) {
    const { layout, sight } = this.picture;
    const pile = layout.game.piles[index];
    const top = pile.pieces.length - 1;
    // In a squared pile only the top cards show.
    for (let place = pile.fan.some(Boolean) ? 0 : Math.max(top - 1, 0); place <= top; place++) {
      const id = pile.pieces[place];
      const element = put(id, () => createPiece(id), place);
      if (!element) continue;
      const isInStock = pile.is_stock && !(pile.has_open_top && place === top);
      const isDown = isInStock || place < pile.face_down || Boolean(sight?.covered.has(id));
      const isHidden = sight !== undefined && (sight.unseen.has(id) || (isDown && !sight.showsFaceDown));
      const classes = {
        down: isDown,
        moving: next.moving.has(id),
        taken: next.taken.has(id),
        target: next.targets.has(index) && place === top,
        marked: !isHidden && marks.has(layout.table.pieces[id].name),
        movable: Boolean(sight?.movable.has(id)),
      };
      for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, isOn);
      element.style.zIndex = String(pile.layer + place + 1);
      element.dataset.pile = pile.name;
      if (isHidden) turnBack(element, isDown);
      else this.#turnFace(element, id, index);
    }
  }

  /**
   * @param {HTMLElement} element
   * @param {number} id
   * @param {number} index
   */
  #turnFace(element, id, index) {
    const { layout, wording } = this.picture;
    const [piece, pile] = [layout.table.pieces[id], layout.game.piles[index]];
    element.dataset.name = piece.name;
    element.title = layout.isPegs ? `peg in ${pile.name}` : wording.name(piece.name);
    const edge = this.pane.scale < LARGE_INDEX_BELOW && layout.showsLargeIndex(index) ? "large" : edgeInSight(pile);
    setLook(element, `${piece.name} ${edge}`, () => (layout.isPegs ? [] : [drawFace(piece, wording, edge)]));
  }
}

/** @param {number} id */
function createPiece(id) {
  const element = html("div", "piece");
  element.dataset.id = String(id);
  element.setAttribute("role", "img");
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {boolean} isDown
 */
function turnBack(element, isDown) {
  delete element.dataset.name;
  element.title = isDown ? "a face-down card" : "an unseen card";
  setLook(element, element.title, () => [drawBack(isDown)]);
}

/**
 * @param {HTMLElement} element
 * @param {string} look
 * @param {() => Element[]} draw
 */
function setLook(element, look, draw) {
  if (element.dataset.look !== look) element.replaceChildren(...draw());
  element.dataset.look = look;
}
