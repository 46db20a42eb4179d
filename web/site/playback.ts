// The list of moves, the buttons that go through it, and watching a line of play.
import type { Display } from "./display.js";
import { complain, say } from "./message.js";
import { byId, html, MoveList, switchOff, type Turn, Wording } from "./page.js";
import { type Loaded, type Session, turnsWith } from "./session.js";

const BETWEEN_MOVES = 450;

export class Playback {
  readonly #session: Session;
  readonly #display: Display;
  readonly #list = new MoveList((played) => this.byHand(() => this.#session.goTo(played)));
  /** What solsat has shown, for as long as the list of moves is that line. */
  #line: { setup: unknown; turns: Turn[]; isWin: boolean } | undefined;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(session: Session, display: Display) {
    this.#session = session;
    this.#display = display;
    session.listen((now, before) => this.#show(now, before));
  }

  /** The next move of the win that is being shown. */
  get nextOfWin(): string | undefined {
    return this.#line?.isWin ? this.#line.turns[this.#session.now?.state.played ?? 0]?.text : undefined;
  }

  /** Makes `moves` the rest of the list, and plays them. */
  async watch(loaded: Loaded, moves: readonly string[], isWin: boolean): Promise<void> {
    const turns = await turnsWith(loaded, moves);
    await this.#session.change((now) => {
      if (now !== loaded) return undefined;
      this.#line = { setup: now.state.setup, turns, isWin };
      return { ...now.state, moves: turns.map((turn) => turn.text) };
    });
    if (this.#line?.turns === turns) this.#play();
  }

  byHand(step: () => Promise<void>): void {
    this.pause();
    step().catch(complain);
  }

  toggle(): void {
    if (this.#timer === undefined) this.#play();
    else this.pause();
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    byId("play").textContent = "Play";
    byId("message").setAttribute("aria-live", "polite");
  }

  showList(): void {
    if (this.#session.now) this.#list.show(this.#session.now.state.played);
  }

  #play(): void {
    const state = this.#session.now?.state;
    this.pause();
    if (!state || state.played === state.moves.length) return;
    this.#timer = setInterval(() => this.#session.redo().catch((error) => this.byHand(() => Promise.reject(error))), BETWEEN_MOVES);
    byId("play").textContent = "Pause";
    // A screen reader could not keep up.
    byId("message").setAttribute("aria-live", "off");
  }

  #show(now: Loaded, before: Loaded | undefined): void {
    const { scene, state } = now;
    const { moves, played } = state;
    const line = this.#line;
    const isKept = line?.setup === state.setup && line.turns.length === moves.length && line.turns.every((turn, at) => turn.text === moves[at]);
    if (!isKept) this.#line = undefined;
    const isNewGame = before?.state.setup !== state.setup;
    if (played === moves.length || isNewGame) this.pause();

    const turns = this.#line?.turns ?? scene.table.turns;
    const wording = new Wording(scene.table);
    const textOf = (at: number): string => wording.move(turns[at] ?? { text: moves[at] });
    const isWinnable = scene.play.won || this.#line?.isWin;
    this.#display.show(now, this.#line ? { line: turns, verdict: isWinnable ? "winnable" : "" } : {});
    this.#list.load(moves.length, (at) => (at < moves.length ? textOf(at) : endOfList(now, this.#line?.isWin)));
    this.#list.show(played);
    switchOff("undo", played === 0 && state.seen.at(-1)?.after !== 0);
    for (const id of ["redo", "play"]) switchOff(id, played === moves.length);

    if (scene.play.won) say([html("p", "", html("strong", "", "Won. "), scene.table.ending)]);
    else if (this.#line && played < moves.length) say([html("p", "", `${played} / ${moves.length}. Next: `, html("strong", "", textOf(played)))]);
    else if (!scene.table.choices) say(["No move is left."]);
    else if (isNewGame && played === 0) say(["Tap or drag to play, or ask solsat.", ...now.notes.map((note) => `Note: ${note}.`)]);
    else say(played > 0 ? [`Move ${played}: ${textOf(played - 1)}`] : []);
  }
}

function endOfList({ scene, state }: Loaded, isWin: boolean | undefined): string {
  if (isWin || scene.play.won) return "Won";
  return state.moves.length === 0 ? "No move has been made" : "The end of the list";
}
