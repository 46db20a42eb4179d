// Draws the piles in a pane. Only what is in sight has an element, so the size of the game does not matter.
import { arrowLayer, jumpArrow, reasonArrows } from "./arrows.js";
import { html } from "./elements.js";
import { drawFace, drawFoundation } from "./faces.js";

// A piece in flight is above all that lie still, and a piece that the move itself carries is above those.
const FLYING = 3e6;
const SMALLEST_NAME = 9;
// From one pile to the next, less a gap, in widths of a piece.
const ROOM_FOR_A_NAME = 1.06;
const ruler = document.createElement("canvas").getContext("2d");

function edgeInSight({ fan }) {
  if (fan[0] === 0) return "top";
  return fan[0] > 0 ? "left" : "right";
}

export class View {
  constructor(pane, wording) {
    const { layout } = pane;
    Object.assign(this, { pane, wording, layout, table: layout.table, game: layout.game });
    this.marks = new Map(this.table.marks);
    // By key, each element with the pile and the point at which it was last drawn.
    this.drawn = new Map();
    this.jump = arrowLayer("jump");
    pane.board.classList.toggle("pegs", layout.isPegs);
    pane.board.append(arrowLayer("reason", ...reasonArrows(layout)), this.jump);
    pane.frame.addEventListener("scroll", () => this.next && this.#draw());
  }

  // Shows the game as it stands. With a `flight`, the pieces that have moved glide to their places.
  show(next, flight) {
    this.next = next;
    for (const animation of this.pane.board.getAnimations({ subtree: true })) animation.cancel();
    const before = this.drawn;
    this.#draw();
    if (flight) this.#fly(before, flight);
    const [jump] = this.layout.isPegs ? this.game.transfersOf(this.game.played) : [];
    this.jump.replaceChildren(...(jump ? [jumpArrow(this.layout.top(jump[0]), this.layout.top(jump[3]))] : []));
  }

  #fly(before, { turn, duration }) {
    const targets = new Set(this.game.transfersOf(turn).map(([, , , to]) => to));
    const isForward = turn < this.game.played;
    for (const [key, { element, index, transform }] of this.drawn) {
      const was = before.get(key);
      if (!was || was.transform === transform) continue;
      const lift = was.index === index ? 0 : FLYING * (targets.has(isForward ? index : was.index) ? 2 : 1);
      const zIndex = Number(element.style.zIndex) + lift;
      element.animate([{ transform: was.transform, zIndex }, { transform, zIndex }], { duration, easing: "ease-out" });
    }
  }

  #draw() {
    const [low, high] = this.pane.sight();
    const isNear = (point) => point.every((at, axis) => at > low[axis] - 3 && at < high[axis] + 2);
    const before = this.drawn;
    this.drawn = new Map();
    for (const [index, pile] of this.layout.piles) {
      const put = (key, create, place) => {
        const point = this.layout.point(index, place);
        if (!isNear(point)) return null;
        const element = before.get(key)?.element ?? this.pane.board.appendChild(create());
        const transform = `translate(${point[0]}em, ${point[1]}em)`;
        element.style.transform = transform;
        this.drawn.set(key, { element, index, transform });
        return element;
      };
      if (!pile.is_bare) this.#drawPlace(index, pile, put);
      this.#drawPieces(index, pile, put);
    }
    for (const [key, { element }] of before) if (!this.drawn.has(key)) element.remove();
  }

  #drawPlace(index, pile, put) {
    const mark = this.marks.get(pile.name);
    const place = put(`place ${index}`, () => this.#createPlace(pile), 0);
    if (!place) return;
    place.classList.toggle("target", this.next.targets.has(index) && pile.pieces.length === 0);
    place.classList.toggle("marked", mark === "");
    if (mark) put(`label ${index}`, () => html("div", "label", html("span", "", mark)), 0);
    if (this.layout.isPegs) put(`coordinate ${index}`, () => html("div", "coordinate", html("span", "", pile.name)), 0);
    else this.#fitNames(place, pile);
  }

  #createPlace(pile) {
    const place = html("div", pile.is_goal ? "place goal" : "place");
    place.title = [pile.name, pile.label].filter(Boolean).join(": ");
    if (!this.layout.isPegs) place.append(html("span", "", pile.name));
    if (!this.layout.isPegs && pile.label) place.append(html("span", "gadget", pile.label));
    if (pile.suit) place.append(drawFoundation(pile.suit));
    return place;
  }

  // A name shrinks so as not to run into the next. A foundation shows its suit, so there the name can go instead.
  #fitNames(place, pile) {
    const { scale } = this.pane;
    const [name, label] = place.querySelectorAll("span");
    const usual = Math.max(0.17 * scale, Math.min(SMALLEST_NAME, 0.4 * scale));
    ruler.font = `${usual}px system-ui, sans-serif`;
    const squeeze = (text) => Math.min(1, (ROOM_FOR_A_NAME * scale) / ruler.measureText(text).width);
    name.hidden = Boolean(pile.suit) && squeeze("diamonds") < 1;
    name.style.fontSize = `${usual * squeeze(pile.name)}px`;
    if (label) Object.assign(label.style, { fontSize: `${usual * squeeze(pile.label)}px`, marginBottom: `${1.2 * usual}px` });
  }

  #drawPieces(index, pile, put) {
    const top = pile.pieces.length - 1;
    // In a squared pile only the top cards show.
    for (let place = pile.fan.some(Boolean) ? 0 : Math.max(top - 1, 0); place <= top; place++) {
      const id = pile.pieces[place];
      const piece = this.table.pieces[id];
      const element = put(id, () => this.#createPiece(piece), place);
      if (!element) continue;
      const classes = {
        down: (pile.is_stock && !(pile.has_open_top && place === top)) || place < pile.face_down,
        moving: this.next.moving.has(id),
        taken: this.next.taken.has(id),
        target: this.next.targets.has(index) && place === top,
        marked: this.marks.has(piece.name),
      };
      for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, isOn);
      element.style.zIndex = pile.layer + place + 1;
      element.dataset.pile = pile.name;
      if (this.layout.isPegs) element.title = `peg in ${pile.name}`;
      else this.#turnFace(element, piece, edgeInSight(pile));
    }
  }

  #createPiece(piece) {
    const element = html("div", "piece");
    element.title = this.wording.name(piece.name);
    element.dataset.name = piece.name;
    element.setAttribute("role", "img");
    return element;
  }

  #turnFace(element, piece, edge) {
    if (element.dataset.edge === edge) return;
    element.dataset.edge = edge;
    element.replaceChildren(drawFace(piece, this.wording, edge));
  }
}
