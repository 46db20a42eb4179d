// Draws the arrows of a loss's reason, and that of a peg's jump.
import { svg } from "./elements.js";
/** @import { Layout } from "./layout.js" */

const MOST_ARROWS = 500;

/**
 * A curve that bows out by about half of `bow`, with a head at its end.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} bow
 */
export function arrow([x, y], [toX, toY], bow, width = 0.05) {
  const bend = bow / (Math.hypot(toX - x, toY - y) || 1);
  const control = [(x + toX) / 2 + (toY - y) * bend, (y + toY) / 2 - (toX - x) * bend];
  const degrees = (Math.atan2(toY - control[1], toX - control[0]) * 180) / Math.PI;
  return svg(
    "g",
    { class: "arrow" },
    svg("path", { d: `M${x} ${y}Q${control.join(" ")} ${toX} ${toY}`, fill: "none", stroke: "currentcolor", "stroke-width": width }),
    svg("path", { d: "M-3-2L1.2 0L-3 2Z", fill: "currentcolor", transform: `translate(${toX} ${toY}) rotate(${degrees}) scale(${width})` }),
  );
}

/** @type {(kind: string, ...arrows: Element[]) => Element} */
export const arrowLayer = (kind, ...arrows) => svg("svg", { class: `arrows ${kind}`, viewBox: "0 0 1 1", "aria-hidden": true }, ...arrows);

/**
 * It arches over the peg that is taken, and starts and ends clear of the holes' names.
 * @param {number[]} from
 * @param {number[]} to
 */
export function jumpArrow(from, to) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = [0, 1].map((axis) => (to[axis] - from[axis]) / length);
  const side = dx < 0 ? -1 : 1;
  /** @type {(point: number[], along: number) => number[]} */
  const beside = ([x, y], along) => [x + 0.5 + along * dx + 0.24 * side * dy, y + 0.5 + along * dy - 0.24 * side * dx];
  return arrow(beside(from, 0.2), beside(to, -0.2), 0.5 * side, 0.065);
}

/**
 * Tails are sought from the first pile on and heads from the last back, which tells two hands' copies of a card apart.
 * @param {Layout} layout
 */
export function reasonArrows(layout) {
  const { table, game, piles } = layout;
  /** @type {Set<number>[]} */
  const taken = [new Set(), new Set()];
  /** @type {(name: string, side: number) => number[]} */
  const end = (name, side) => {
    const [index, place] = layout.find(name, taken[side], side === 0 ? piles : [...piles].reverse()) ?? [0, 0];
    const pile = game.piles[index];
    taken[side].add(pile.pieces[place]);
    const [x, y] = layout.point(index, place);
    return pile.fan[0] === 0 ? [x + 0.5, y + 0.17] : [x + 0.3, y + (side === 0 ? 1.35 : 0.05)];
  };
  const isCycle = table.marks.length > 0;
  const pairs = table.arrows.slice(0, MOST_ARROWS).filter(([tail, head]) => tail !== head || !isCycle);
  return pairs.map(([tail, head]) => arrow(end(tail, 0), end(head, 1), isCycle ? 0.7 : 0));
}
