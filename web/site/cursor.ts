// Playing by keyboard or screen reader: an unseen button lies on each piece that can move, or on each place for the held one.
import type { Display, Shown } from "./display.js";
import { pileOf } from "./gestures.js";
import type { Hand } from "./hand.js";
import { byId, html, onKeys } from "./page.js";
import { connectRoving, refill } from "./roving.js";

interface Stop {
  pile: number;
  /** Without one, it is the top of the pile. */
  piece?: number;
  label: string;
  press(): void;
}

function sources({ game, wording, sight, loaded, gestures }: Shown, hand: Hand): Stop[] {
  const { pieces } = loaded.scene.table;
  const rankOf = (piece: number): number => ("rank" in pieces[piece] ? pieces[piece].rank : 0);
  const isRun = (run: number[]): boolean => run.every((piece, at) => at === 0 || Math.abs(rankOf(run[at - 1]) - rankOf(piece)) === 1);
  // A run has no listed move where it must go card by card, but it can be picked up.
  const listed = new Set(gestures.map(({ piece }) => piece));
  const mayMove = (piece: number): boolean =>
    listed.has(piece) || (loaded.scene.rules.lift === "one" && isRun(hand.carriedWith(piece)));
  const stops = [...sight.movable].filter(mayMove).map((piece): Stop => {
    const pile = pileOf(game, piece);
    return { pile, piece, label: `${wording.name(pieces[piece].name)} in ${game.piles[pile].name}`, press: () => hand.tap(pile, piece) };
  });
  const [stock, move] = [game.piles.findIndex((pile) => pile.is_stock && pile.name !== ""), hand.stockMove];
  const isCovered = stock < 0 || stops.some(({ pile }) => pile === stock);
  return move && !isCovered ? [...stops, { pile: stock, label: move, press: () => hand.useStock() }] : stops;
}

function targets({ game, wording }: Shown, hand: Hand, held: number): Stop[] {
  const toPile = (pile: number, label: string): Stop => ({ pile, label, press: () => hand.putDown(pile) });
  const listed = hand.gesturesOf(held).map(({ target, move }) => toPile(target, wording.move({ text: move })));
  const columns = [...game.piles.keys()].filter((pile) => game.piles[pile].fan[1] > 0 && pile !== pileOf(game, held));
  const stops = listed.length > 0 ? listed : columns.map((pile) => toPile(pile, `to ${game.piles[pile].name}`));
  return [...stops, { pile: pileOf(game, held), piece: held, label: "let go", press: () => hand.letGo() }];
}

export function connectCursor(display: Display, hand: Hand): void {
  const cursor = byId("cursor");
  connectRoving(cursor);
  onKeys(({ key }) => (key === "Escape" && hand.held !== undefined ? () => hand.letGo() : undefined));
  display.onShown = () => {
    const { shown } = display;
    if (!shown) return;
    const { game, stage } = shown;
    const stops = hand.held === undefined ? sources(shown, hand) : targets(shown, hand, hand.held);
    const placed = stops.map((stop) => {
      const { pieces } = game.piles[stop.pile];
      return { stop, at: stage.layout.point(stop.pile, stop.piece === undefined ? pieces.length - 1 : pieces.indexOf(stop.piece)) };
    });
    placed.sort((first, second) => first.at[0] - second.at[0] || first.at[1] - second.at[1]);
    const buttons = placed.map(({ stop, at }) => {
      const button = html("button", "");
      Object.assign(button, { type: "button", ariaLabel: stop.label, onclick: stop.press });
      Object.assign(button.style, { left: `${at[0]}em`, top: `${at[1]}em` });
      button.dataset.key = stop.label;
      return button;
    });
    const wasPicking = cursor.dataset.held !== String(hand.held) && cursor.contains(document.activeElement);
    cursor.dataset.held = String(hand.held);
    cursor.ariaLabel = hand.held === undefined ? "Pieces that can move" : "Places for the piece";
    refill(cursor, buttons);
    if (wasPicking && hand.held !== undefined) buttons.find((button) => button.ariaLabel !== "let go")?.focus();
  };
}
