// Draws the piles. Only what is in sight has an element, so the size of the game does not matter.
import { drawFace, svg } from "./faces.js";

// The width of a piece in pixels. A board that needs narrower ones scrolls instead, but to save
// scrolling sideways they may be a little narrower still.
const NARROWEST = 34;
const NARROWEST_ACROSS = 22;
const WIDEST = 104;
// Browsers cannot lay out a box much longer than this many pixels.
const LONGEST_BOARD = 15e6;
const MOST_ARROWS = 500;

function html(name, className, ...children) {
  const element = document.createElement(name);
  element.className = className;
  element.append(...children);
  return element;
}

const pointOf = (pile, place) => [0, 1].map((axis) => pile.at[axis] + place * pile.fan[axis]);

export class View {
  constructor(table, game, frame, board) {
    Object.assign(this, { table, game, frame, board, elements: new Map(), marks: new Map(table.marks) });
    this.isPegs = table.is_board;
    this.pieceSize = [1, this.isPegs ? 1 : 1.4];
    this.piles = [...game.piles.entries()].filter(([, pile]) => pile.name !== "");
    const points = this.piles.flatMap(([index, pile]) => [pile.at, pointOf(pile, Math.max(game.tallest[index] - 1, 0))]);
    const bound = (axis, pick) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
    const margin = this.isPegs ? [0.2, 0.2] : [0.15, 0.4];
    this.origin = [0, 1].map((axis) => bound(axis, Math.min) - margin[axis]);
    this.size = [0, 1].map((axis) => bound(axis, Math.max) + this.pieceSize[axis] + 0.2 - this.origin[axis]);
    board.classList.toggle("pegs", this.isPegs);
    Object.assign(board.style, { width: `${this.size[0]}em`, height: `${this.size[1]}em` });
    this.#drawArrows();
    frame.addEventListener("scroll", () => this.#draw());
  }

  fit() {
    const fitting = Math.min((this.frame.clientWidth - 2) / this.size[0], (this.frame.clientHeight - 2) / this.size[1]);
    const across = Math.floor((this.frame.clientWidth - 2) / this.size[0]);
    const usual = Math.min(Math.max(Math.floor(this.frame.clientWidth / 18), NARROWEST), WIDEST / 2);
    const scrolling = across < NARROWEST_ACROSS ? usual : Math.min(across, usual);
    this.scale = Math.min(fitting < NARROWEST ? scrolling : Math.floor(fitting), WIDEST, LONGEST_BOARD / Math.max(...this.size));
    this.board.style.fontSize = `${this.scale}px`;
  }

  // Shows the game as it stands, and brings the next move or the loss's reason into sight.
  show(isAnimated) {
    this.next = this.game.preview();
    this.board.classList.toggle("animated", isAnimated);
    const [pile, place] = this.next.from ?? this.#find(this.table.marks[0]?.[0]) ?? this.#lastLanding() ?? [];
    if (pile !== undefined) this.#bringIntoSight(pointOf(this.game.piles[pile], place));
    this.#draw();
  }

  #lastLanding() {
    const to = this.game.turns[this.game.played - 1]?.transfers[0]?.[3];
    return to === undefined ? undefined : [to, this.game.piles[to].pieces.length - 1];
  }

  // The pile and place of the first piece with this name that `isTaken` does not hold.
  #find(name, isTaken = new Set(), piles = this.piles) {
    for (const [index, pile] of name === undefined ? [] : piles) {
      const place = pile.pieces.findIndex((piece) => this.table.pieces[piece].name === name && !isTaken.has(piece));
      if (place >= 0) return [index, place];
    }
    return undefined;
  }

  #bringIntoSight(point) {
    const [low, high] = this.#sight();
    const centred = (axis, now) =>
      point[axis] >= low[axis] && point[axis] + this.pieceSize[axis] <= high[axis]
        ? now
        : now + (point[axis] + this.pieceSize[axis] / 2 - (low[axis] + high[axis]) / 2) * this.scale;
    this.frame.scrollTo(centred(0, this.frame.scrollLeft), centred(1, this.frame.scrollTop));
  }

  // The corners of what can be seen, in the table's units.
  #sight() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    const low = [scrollLeft, scrollTop].map((pixels, axis) => this.origin[axis] + pixels / this.scale);
    return [low, [clientWidth, clientHeight].map((pixels, axis) => low[axis] + pixels / this.scale)];
  }

  #draw() {
    const [low, high] = this.#sight();
    const isNear = (point) => point.every((at, axis) => at > low[axis] - 3 && at < high[axis] + 2);
    const stale = this.elements;
    this.elements = new Map();
    const put = (key, create, point, classes) => {
      const element = stale.get(key) ?? this.board.appendChild(create());
      stale.delete(key);
      this.elements.set(key, element);
      element.style.transform = `translate(${point[0] - this.origin[0]}em, ${point[1] - this.origin[1]}em)`;
      for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, isOn);
      return element;
    };
    for (const [index, pile] of this.piles) {
      const [isTarget, mark, top] = [this.next.targets.has(index), this.marks.get(pile.name), pile.pieces.length - 1];
      if (isNear(pile.at) && !pile.is_bare) {
        const classes = { goal: pile.is_goal, target: isTarget && top < 0, marked: mark === "" };
        put(`place ${index}`, () => html("div", "place", html("span", "", pile.name)), pile.at, classes);
        if (mark) put(`label ${index}`, () => html("div", "label", html("span", "", mark)), pile.at, {});
      }
      // In a squared pile only the top cards show.
      for (let place = pile.fan.some(Boolean) ? 0 : Math.max(top - 1, 0); place <= top; place++) {
        const [id, point] = [pile.pieces[place], pointOf(pile, place)];
        if (!isNear(point)) continue;
        const element = put(id, () => this.#createPiece(id), point, {
          down: pile.is_stock || place < pile.face_down,
          moving: this.next.pieces.has(id),
          target: isTarget && place === top,
          marked: this.marks.has(this.table.pieces[id].name),
        });
        element.style.zIndex = pile.layer + place + 1;
        element.dataset.pile = pile.name;
      }
    }
    for (const element of stale.values()) element.remove();
  }

  #createPiece(id) {
    const piece = this.table.pieces[id];
    const element = html("div", "piece", ...(this.isPegs ? [] : [drawFace(piece)]));
    element.title = piece.name;
    element.setAttribute("role", "img");
    return element;
  }

  // Tails are sought from the first pile on and heads from the last back, which tells two hands' copies of a card apart.
  #drawArrows() {
    const taken = [new Set(), new Set()];
    const end = (name, side) => {
      const [index, place] = this.#find(name, taken[side], side === 0 ? this.piles : [...this.piles].reverse());
      const pile = this.game.piles[index];
      taken[side].add(pile.pieces[place]);
      const [x, y] = pointOf(pile, place).map((at, axis) => at - this.origin[axis]);
      return pile.fan[0] === 0 ? [x + 0.5, y + 0.17] : [x + 0.3, y + (side === 0 ? 1.35 : 0.05)];
    };
    const arrows = this.table.arrows.slice(0, MOST_ARROWS).filter(([tail, head]) => tail !== head || this.marks.size === 0);
    const paths = arrows.map((names) => {
      const [[x, y], [toX, toY]] = names.map(end);
      const bend = this.marks.size === 0 ? 0 : 0.7 / Math.hypot(toX - x, toY - y);
      const control = [(x + toX) / 2 + (toY - y) * bend, (y + toY) / 2 - (toX - x) * bend];
      return svg("path", { d: `M${x} ${y}Q${control.join(" ")} ${toX} ${toY}`, "marker-end": "url(#head)" });
    });
    const tip = svg("path", { d: "M0 0L4 2L0 4Z", fill: "#ff5a3c" });
    const head = svg("marker", { id: "head", refX: 3, refY: 2, markerWidth: 4, markerHeight: 4, orient: "auto" }, tip);
    const lines = svg("g", { fill: "none", stroke: "#ff5a3c", "stroke-width": 0.05 }, ...paths);
    this.board.append(svg("svg", { id: "arrows", viewBox: "0 0 1 1" }, head, lines));
  }
}
