// The player's hand: it picks a piece up and puts it down, whether by taps, by a drag or by keys.
import type { Display, Shown } from "./display.js";
import { areAlike, type Gesture, namesNoCard, pileOf, writtenMove } from "./gestures.js";
import { complain, say } from "./message.js";
import { noHighlight } from "./page.js";
import type { Session } from "./session.js";

export class Hand {
  held: number | undefined;
  /** Asks the player which card an unseen piece is. */
  onUnseen = (_piece: number): void => {};
  readonly #session: Session;
  readonly #display: Display;

  constructor(session: Session, display: Display) {
    this.#session = session;
    this.#display = display;
    display.onNewPicture = () => {
      this.held = undefined;
    };
  }

  gesturesOf(piece: number): Gesture[] {
    return this.#display.shown?.gestures.filter((gesture) => gesture.piece === piece) ?? [];
  }

  /** The piece, and in a column all that lie on it. */
  carriedWith(piece: number): number[] {
    const { game } = this.#display.shown as Shown;
    const { pieces, fan } = game.piles[pileOf(game, piece)];
    return fan[1] > 0 ? pieces.slice(pieces.indexOf(piece)) : [piece];
  }

  /** A tap on a pile, and perhaps on one of its pieces. */
  tap(pile: number, piece: number | undefined): void {
    const { shown } = this.#display;
    if (!shown) return;
    const { game, sight } = shown;
    const isMovable = piece !== undefined && sight.movable.has(piece);
    if (this.held !== undefined && this.#gestureTo(pile, this.held)) this.putDown(pile);
    else if (piece !== undefined && piece === this.held) this.#sendUpOrLetGo(piece);
    else if (game.piles[pile].is_stock && !isMovable) this.useStock();
    else if (this.held !== undefined && this.#isMeantAsTarget(pile, piece)) this.putDown(pile);
    else if (isMovable) this.#pickUpOrPlay(piece);
    else if (piece !== undefined && sight.unseen.has(piece)) this.onUnseen(piece);
    else this.letGo();
  }

  /** The move that uses the stock, if there is one now. */
  get stockMove(): string | undefined {
    const scene = this.#display.shown?.loaded.scene;
    if (!scene || scene.play.won || scene.play.wanted.length > 0) return undefined;
    return scene.table.choices?.map((turn) => turn.text).find(namesNoCard);
  }

  useStock(): void {
    // Quick taps may come before the last has been drawn, and a draw may have become a redeal by then.
    this.#session.play(() => this.stockMove).catch(complain);
  }

  pickUp(piece: number): void {
    const targets = this.gesturesOf(piece).map((gesture) => gesture.target);
    this.held = piece;
    this.#display.highlight({ ...noHighlight(), moving: new Set(this.carriedWith(piece)), targets: new Set(targets) });
  }

  putDown(pile: number): void {
    const [piece, { loaded, game }] = [this.held, this.#display.shown as Shown];
    if (piece === undefined || pile === pileOf(game, piece)) {
      this.letGo();
      return;
    }
    const move = this.#gestureTo(pile, piece)?.move ?? writtenMove(loaded.scene, game, piece, pile);
    if (move !== undefined) {
      this.#play(move);
      return;
    }
    this.letGo();
    say(["It cannot go there."]);
  }

  letGo(): void {
    this.held = undefined;
    this.#display.highlight(undefined);
  }

  #play(move: string): void {
    this.#session.play(move).catch((error: Error) => {
      this.letGo();
      complain(new Error(error.message.replace(/^move \d+ \(.*?\) is illegal: /, "")));
    });
  }

  #gestureTo(pile: number, piece: number): Gesture | undefined {
    const { piles } = (this.#display.shown as Shown).game;
    const gestures = this.gesturesOf(piece);
    return gestures.find(({ target }) => target === pile) ?? gestures.find(({ target }) => areAlike(piles[target], piles[pile]));
  }

  /** A tap on another card picks that up instead, unless the held card has no listed move to make. */
  #isMeantAsTarget(pile: number, piece: number | undefined): boolean {
    const { game } = this.#display.shown as Shown;
    const held = this.held as number;
    if (pile === pileOf(game, held)) return false;
    return piece === undefined || (this.gesturesOf(held).length === 0 && piece === game.piles[pile].pieces.at(-1));
  }

  #pickUpOrPlay(piece: number): void {
    const moves = new Set(this.gesturesOf(piece).map((gesture) => gesture.move));
    if (moves.size === 1) this.#play([...moves][0]);
    else this.pickUp(piece);
  }

  #sendUpOrLetGo(piece: number): void {
    const up = this.gesturesOf(piece).find(({ move }) => / -> f\d*$/.test(move) || namesNoCard(move));
    if (up) this.#play(up.move);
    else this.letGo();
  }
}
