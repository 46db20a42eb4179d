// Connects the parts of the site, and opens the game that the address holds.
import { Catalogue } from "./catalogue.js";
import { connectCursor } from "./cursor.js";
import { connectDealPanel } from "./deal-panel.js";
import { Display } from "./display.js";
import { connectEnterPanel } from "./enter-panel.js";
import { connectFormulaPanel } from "./formula-panel.js";
import { Hand } from "./hand.js";
import { complain, inWords, say } from "./message.js";
import { byId, capitalised, html, onClicks, onKeys, switchOff } from "./page.js";
import { Panels } from "./panels.js";
import { Playback } from "./playback.js";
import { connectPointer } from "./pointer.js";
import { Questions } from "./questions.js";
import { connectRulesPanel } from "./rules-panel.js";
import { Session } from "./session.js";
import { stateOf } from "./state.js";
import { connectTurned } from "./turned.js";

const FIRST_GAME = "#game=klondike";

function connectButtons(session: Session, hand: Hand, playback: Playback, questions: Questions): void {
  const actions: Record<string, () => void> = {
    u: () => playback.byHand(() => session.undo()),
    r: () => playback.byHand(() => session.redo()),
    p: () => playback.toggle(),
    d: () => hand.useStock(),
    h: () => void questions.put("hint"),
    a: () => void questions.put("ask"),
    w: () => void questions.put("win"),
    Home: () => playback.byHand(() => session.goTo(0)),
    End: () => playback.byHand(() => session.goTo(Infinity)),
  };
  const arrows: Record<string, () => void> = { ArrowLeft: actions.u, ArrowRight: actions.r };
  const inList: Record<string, () => void> = { ...arrows, ArrowUp: actions.u, ArrowDown: actions.r };
  onClicks({ undo: "u", redo: "r", play: "p", draw: "d", hint: "h", ask: "a", win: "w" }, actions);
  onKeys(({ key, shiftKey }, target) => {
    if (byId("stage").offsetParent === null) return undefined;
    const steps = target.closest("#move-list") ? inList : arrows;
    return actions[key.length === 1 ? key.toLowerCase() : key] ?? (shiftKey ? undefined : steps[key]);
  });
  document.addEventListener("keydown", (event) => {
    const isInField = (event.target as Element).matches("input, textarea");
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isInField) return;
    event.preventDefault();
    actions[event.shiftKey ? "r" : "u"]();
  });
  byId("board").addEventListener("pointerdown", () => playback.pause());
  session.listen(({ scene }) => {
    const move = hand.stockMove;
    byId("draw").hidden = !move && !scene.table.piles.some((pile) => pile.is_stock && pile.name !== "");
    byId("draw").textContent = capitalised(move ?? "draw");
    switchOff("draw", !move);
    for (const id of ["hint", "ask", "win"]) switchOff(id, scene.play.won);
  });
}

/** A link that cannot be opened leaves no other game in its place, since an answer about that would mislead. */
async function openAddress(session: Session, panels: Panels): Promise<void> {
  try {
    await session.open(stateOf(location.hash || FIRST_GAME), true);
  } catch (error) {
    if (session.now) location.reload();
    else {
      const choose = { label: "New game", take: () => panels.open("deal") };
      say([html("p", "fault", `This link cannot be opened. ${inWords(error)}`)], choose);
    }
  }
}

async function start(): Promise<void> {
  const catalogue = await Catalogue.load();
  const [session, display, panels] = [new Session(), new Display(), new Panels()];
  const hand = new Hand(session, display);
  // It draws each new position, so it must hear of that before the parts that look at the drawing.
  const playback = new Playback(session, display);
  const questions = new Questions(session, display, playback);
  connectPointer(display, hand);
  connectCursor(display, hand);
  connectTurned(session, display, hand);
  connectButtons(session, hand, playback, questions);
  connectDealPanel(session, display, panels, catalogue);
  connectEnterPanel(session, panels, catalogue);
  connectRulesPanel(session, catalogue);
  connectFormulaPanel(session, questions, panels);
  panels.onOpened.moves = () => playback.showList();
  panels.restore();
  addEventListener("hashchange", () => openAddress(session, panels));
  await openAddress(session, panels);
}

start().catch(complain);
