// Taps and drags on the board, by a mouse, a finger or a pen.
import type { Display, Shown } from "./display.js";
import { pileOf } from "./gestures.js";
import type { Hand } from "./hand.js";
import { byId, FLYING } from "./page.js";

// A press that moves fewer pixels than this is a tap.
const SHORTEST_DRAG = 8;
// How far from a pile a piece may be let go, in widths of a piece.
const REACH = 0.6;

interface Press {
  pointer: number;
  start: [number, number];
  piece: number;
  dragged: HTMLElement[];
}

function pressedAt(target: EventTarget | null): { pile: number; piece: number | undefined } | undefined {
  const { index, id } = (target as Element).closest<HTMLElement>(".piece, .place")?.dataset ?? {};
  return index === undefined ? undefined : { pile: Number(index), piece: id === undefined ? undefined : Number(id) };
}

/** The nearest pile that the piece can go to, or else the nearest of all. */
function pileUnder({ game, stage }: Shown, hand: Hand, piece: number, shift: number[]): number | undefined {
  const { layout } = stage;
  const from = pileOf(game, piece);
  const at = layout.point(from, game.piles[from].pieces.indexOf(piece)).map((start, axis) => start + shift[axis] / stage.main.scale);
  const distanceTo = (index: number): number => {
    const isColumn = game.piles[index].fan[1] > 0;
    const [first, top] = [isColumn ? layout.point(index, 0) : layout.top(index), layout.top(index)];
    // Anywhere below a column's top card counts as that column.
    const below = isColumn ? Math.max(at[1] - top[1] - 3, 0) : Math.max(at[1] - top[1], 0);
    return Math.hypot(at[0] - top[0], Math.max(first[1] - at[1], below) / layout.pieceSize[1]);
  };
  const nearest = (piles: number[], reach: number): number | undefined =>
    piles.filter((index) => distanceTo(index) < reach).sort((first, second) => distanceTo(first) - distanceTo(second))[0];
  const targets = hand.gesturesOf(piece).map(({ target }) => target);
  return nearest(targets, REACH) ?? nearest(layout.piles.map(([index]) => index), REACH + 0.2);
}

export function connectPointer(display: Display, hand: Hand): void {
  const board = byId("board");
  let press: Press | undefined;
  let hasDragged = false;
  const shiftOf = ({ start }: Press, event: PointerEvent): number[] => [event.clientX - start[0], event.clientY - start[1]];

  board.addEventListener("pointerdown", (event) => {
    const piece = pressedAt(event.target)?.piece;
    hasDragged = false;
    if (event.button !== 0 || press || piece === undefined || !display.shown?.sight.movable.has(piece)) return;
    press = { pointer: event.pointerId, start: [event.clientX, event.clientY], piece, dragged: [] };
  });

  addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const [across, down] = shiftOf(press, event);
    if (!hasDragged && Math.hypot(across, down) >= SHORTEST_DRAG) {
      hasDragged = true;
      hand.pickUp(press.piece);
      press.dragged = hand.carriedWith(press.piece).flatMap((id) => board.querySelector<HTMLElement>(`[data-id="${id}"]`) ?? []);
    }
    for (const [place, { style }] of press.dragged.entries()) {
      Object.assign(style, { translate: `${across}px ${down}px`, zIndex: 2 * FLYING + place });
    }
  });

  const release = (event: PointerEvent): void => {
    if (press?.pointer !== event.pointerId) return;
    const [{ piece, dragged }, shift] = [press, shiftOf(press, event)];
    press = undefined;
    if (!hasDragged || !display.shown) return;
    for (const { style } of dragged) style.translate = "";
    const pile = event.type === "pointerup" ? pileUnder(display.shown, hand, piece, shift) : undefined;
    if (pile === undefined) hand.letGo();
    else hand.putDown(pile);
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  byId("window").addEventListener("click", (event) => {
    // The cursor's buttons click too, and a mouse does at the end of a drag.
    if (event.composedPath().includes(byId("cursor")) || hasDragged) return;
    const pressed = pressedAt(event.target);
    if (pressed) hand.tap(pressed.pile, pressed.piece);
    else hand.letGo();
  });
}
