// The three questions that a player asks, and their answers in words.
import type { HintKeywords } from "../src/keywords.js";
import { hintIn, solveIn, subjectOf } from "../src/questions.js";
import type { HintData } from "../src/results.js";
import type { Display, Remarks } from "./display.js";
import { complain, type Offer, say } from "./message.js";
import { asSentences, byId, html, reasonParagraphs, type Scene, Wording } from "./page.js";
import type { Playback } from "./playback.js";
import { type Loaded, type Session, turnsWith } from "./session.js";

export type Question = "ask" | "hint" | "win";

/** A hint's keys, and for a deal before any move the picture of its solve. */
export interface Answer extends HintData {
  scene?: Scene | undefined;
  best_line?: string[] | undefined;
}

// A phone ends a whole page that takes much more.
const MEMORY = matchMedia("(pointer: coarse)").matches ? "500M" : "1500M";

async function answerTo(question: Question, loaded: Loaded, limits: HintKeywords): Promise<Answer> {
  const { state, instance, subject, keywords } = loaded;
  const blind = question === "hint" && byId<HTMLInputElement>("is-blind").checked;
  if (instance && state.played === 0 && !blind) {
    const { data, scene } = await solveIn<{ scene: Scene }>(subjectOf(instance), { ...limits, explain: true, scene: true });
    return { ...data, scene };
  }
  return (await hintIn(subject, state.moves.slice(0, state.played), { ...keywords, ...limits, explain: true, blind })).to_dict();
}

export class Questions {
  readonly #session: Session;
  readonly #display: Display;
  readonly #playback: Playback;
  #work = new AbortController();

  constructor(session: Session, display: Display, playback: Playback) {
    this.#session = session;
    this.#display = display;
    this.#playback = playback;
    // An answer about an earlier position must never show.
    session.listen(() => this.#work.abort());
  }

  /** Runs long work with a clock and a button that stops it. Any earlier work ends. */
  async whileWaiting<T>(doing: string, work: (limits: HintKeywords) => Promise<T>): Promise<T> {
    this.#work.abort();
    this.#work = new AbortController();
    const control = this.#work;
    const stop = (): void => {
      control.abort();
      say(["Stopped."]);
    };
    say([doing], { label: "Stop", take: stop });
    const result = await work({
      signal: control.signal,
      timeout: Number(byId<HTMLSelectElement>("patience").value),
      max_memory: MEMORY,
      on_progress({ seconds }) {
        if (seconds >= 1) byId("clock").textContent = `${Math.floor(seconds)} s`;
      },
    });
    control.signal.throwIfAborted();
    return result;
  }

  async put(question: Question): Promise<void> {
    this.#playback.pause();
    // Moves that are on their way come first.
    await this.#session.change(() => undefined);
    const loaded = this.#session.now;
    if (!loaded || loaded.scene.play.won || loaded.scene.play.wanted.length > 0) return;
    try {
      const advised = this.#playback.nextOfWin;
      if (question === "hint" && advised !== undefined) await this.#hint(loaded, advised, "winnable");
      else await this.tell(question, loaded, await this.whileWaiting("Thinking…", (limits) => answerTo(question, loaded, limits)));
    } catch (error) {
      complain(error);
    }
  }

  async tell(question: Question, loaded: Loaded, answer: Answer): Promise<void> {
    const next = answer.moves?.[0] ?? answer.next_move;
    if (answer.verdict === "unwinnable") this.#tellLoss(loaded, answer);
    else if (question === "hint" && next) await this.#hint(loaded, next, answer.verdict);
    else if (answer.verdict === "unknown") this.#tellUnknown(loaded, answer);
    else if (question === "win") await this.#playback.watch(loaded, answer.moves ?? [], true);
    else {
      const moves = answer.moves ?? [];
      this.#display.remark({ verdict: "winnable" });
      say([`Yes. solsat has found a win in ${moves.length} ${moves.length === 1 ? "move" : "moves"} from here.`], {
        label: "Watch",
        take: () => void this.#playback.watch(loaded, moves, true).catch(complain),
      });
    }
  }

  async #hint(loaded: Loaded, move: string, verdict: string): Promise<void> {
    const line = await turnsWith(loaded, [move]);
    if (this.#session.now !== loaded) return;
    const words = html("strong", "", new Wording(loaded.scene.table).move(line[loaded.state.played]));
    const why = verdict === "winnable" ? " keeps the win." : " is a good try. The cards that you have not seen decide whether it wins.";
    this.#display.remark({ line, ...(verdict === "winnable" && { verdict }) });
    say([html("p", "", words, why)], { label: "Play it", take: () => void this.#session.play(move).catch(complain) });
  }

  #tellUnknown({ instance }: Loaded, answer: Answer): void {
    this.#display.remark({ verdict: "unknown" });
    if (answer.next_move && !instance) say(["That depends on the cards that you have not seen. A hint can still suggest a good move."]);
    else say([`solsat does not know. ${asSentences(answer.reason ?? "")}`]);
  }

  #tellLoss(loaded: Loaded, answer: Answer): void {
    const { scene, state } = loaded;
    const wording = new Wording(scene.table);
    const named = wording.split(answer.explanation ?? "").filter((word) => wording.cardNames.has(word));
    const table = answer.scene?.table ?? { ...scene.table, marks: named.map((name): [string, string] => [name, ""]) };
    const remarks: Remarks = { verdict: "unwinnable" };
    if (table.marks.length + table.arrows.length > 0) remarks.loss = { marks: table.marks, arrows: table.arrows };
    this.#display.remark(remarks);
    const parts: (string | Node)[] = reasonParagraphs(answer, table, wording);
    const { lost_at: lostAt, losing_move: losing, instead, best_line: bestLine } = answer;
    let offer: Offer | undefined;
    if (lostAt && losing) {
      const better = instead ? ` ${wording.move({ text: instead })} would have kept the win.` : "";
      parts.unshift(`Move ${lostAt}, ${wording.move({ text: losing })}, lost the game.${better}`);
      offer = { label: "Go back", take: () => void this.#session.goTo(lostAt - 1).catch(complain) };
    } else if (lostAt === 0 && state.played > 0) parts.unshift("The game was lost from the start.");
    else if (bestLine) offer = { label: "Best line", take: () => void this.#playback.watch(loaded, bestLine, false).catch(complain) };
    say(parts, offer);
  }
}
