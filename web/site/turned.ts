// Asks which card an unseen one is, once it has turned up.
import type { Display } from "./display.js";
import { pileOf } from "./gestures.js";
import type { Hand } from "./hand.js";
import { complain, say } from "./message.js";
import { byId, noHighlight } from "./page.js";
import { connectTyping, palette } from "./palette.js";
import { connectRoving, refill } from "./roving.js";
import type { Session } from "./session.js";

export function connectTurned(session: Session, display: Display, hand: Hand): void {
  const form = byId("turned");
  let lastFocus: Element | null = null;
  connectRoving(form);
  connectTyping(form);

  const close = (): void => {
    const hadFocus = form.contains(document.activeElement);
    form.hidden = true;
    // The cursor's buttons are made anew for each position.
    const stop = lastFocus?.isConnected ? lastFocus : byId("cursor").querySelector("[tabindex='0']");
    if (hadFocus && stop instanceof HTMLElement) stop.focus({ preventScroll: true });
  };

  const askFor = (piece: number): void => {
    if (!display.shown) return;
    const { loaded, game } = display.shown;
    const { table, play } = loaded.scene;
    const place = new Map(play.unseen).get(piece) ?? "";
    const name = (card: string): void => {
      const named = session.change((now) => {
        const { state } = now;
        return now === loaded ? { ...state, seen: [...state.seen, { place, card, after: state.played }] } : undefined;
      });
      named.catch(complain);
    };
    const deck = [...table.pieces.map((known) => known.name), ...play.candidates];
    refill(form, [palette(deck, (card) => play.candidates.includes(card), name)]);
    if (form.hidden) lastFocus = document.activeElement;
    form.hidden = false;
    form.querySelector<HTMLElement>("[aria-disabled='false']")?.focus({ preventScroll: true });
    display.highlight({ ...noHighlight(), moving: new Set([piece]) });
    const cancel = (): void => {
      close();
      hand.letGo();
      say([]);
    };
    const isWanted = play.wanted.includes(piece);
    const question = isWanted ? "Which card has turned up" : "If you have seen it, which is the marked card";
    say([`${question} in ${game.piles[pileOf(game, piece)].name}?`], isWanted ? undefined : { label: "Cancel", take: cancel });
  };

  hand.onUnseen = askFor;
  session.listen(({ scene }) => (scene.play.wanted.length > 0 ? askFor(scene.play.wanted[0]) : close()));
}
