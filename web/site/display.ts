// Draws the game on the table with the replay page's stage, together with what solsat has said of it.
import { type Gesture, gesturesOf } from "./gestures.js";
import {
  byId,
  connectZoom,
  fillHeading,
  flightBetween,
  Game,
  type Highlight,
  Layout,
  type Pile,
  type Sight,
  Stage,
  type Table,
  type Turn,
  Wording,
} from "./page.js";
import type { Loaded } from "./session.js";

// Columns get room for so many more cards, so that the board does not change its size with each move.
const ROOM_TO_GROW = 6;
const SQUARED_STOCK = 0.03;
const GAMES_THAT_BUILD = ["patience", "klondike", "scorpion"];

/** What solsat has said of the position. */
export interface Remarks {
  verdict?: string;
  /** The turns that have been played, and then those that it advises. */
  line?: Turn[];
  /** The pieces that a loss is about, which may be face down. */
  loss?: Pick<Table, "marks" | "arrows">;
}

/** A stock that shows only backs and has no waste beside it needs no row of the table. */
function squared(pile: Pile): Pile {
  if (!pile.is_stock || pile.fan[0] >= 0) return pile;
  return { ...pile, at: [pile.at[0] + (pile.pieces.length - 1) * pile.fan[0], pile.at[1]], fan: [SQUARED_STOCK, 0] };
}

/** All that the display shows at one moment. */
export interface Shown {
  loaded: Loaded;
  game: Game;
  wording: Wording;
  sight: Sight;
  gestures: Gesture[];
  stage: Stage;
}

export class Display {
  shown: Shown | undefined;
  remarks: Remarks = {};
  /** The picture has been made anew, which ends any highlight. */
  onNewPicture = (): void => {};
  onShown = (): void => {};

  show(loaded: Loaded, remarks: Remarks = {}): void {
    const { scene, state } = loaded;
    const before = this.shown;
    const showsFaceDown = byId<HTMLInputElement>("shows-face-down").checked || remarks.loss !== undefined;
    const hasWaste = scene.table.piles.some((pile) => pile.name === "waste");
    const piles = showsFaceDown || hasWaste ? scene.table.piles : scene.table.piles.map(squared);
    const table = { ...scene.table, ...remarks.loss, piles, turns: remarks.line ?? scene.table.turns };
    const game = new Game(table);
    game.seek(state.played);
    if (GAMES_THAT_BUILD.includes(scene.rules.game)) leaveRoom(game, piles);

    const gestures = scene.play.wanted.length > 0 || scene.play.won ? [] : gesturesOf(scene, game);
    const unseen = new Set(scene.play.unseen.map(([piece]) => piece));
    const movable = new Set([...gestures.map(({ piece }) => piece), ...faceUpInColumns(loaded, game)]);
    const sight = { unseen, covered: new Set(scene.play.covered), movable, showsFaceDown };
    const picture = { layout: new Layout(table, game), wording: new Wording(table), sight };
    const isSameGame = before?.loaded.state.setup === state.setup;
    const stage = before?.stage ?? this.#createStage(picture);
    this.remarks = remarks;
    this.shown = { loaded, game, wording: picture.wording, sight, gestures, stage };
    fillHeading(scene, remarks.verdict ?? "");
    stage.highlight = undefined;
    this.onNewPicture();
    stage.load(picture, isSameGame);
    stage.show(isSameGame ? flightBetween(before.loaded.state.played, state.played) : undefined);
  }

  /** Shows the same position with other remarks. */
  remark(remarks: Remarks): void {
    if (this.shown) this.show(this.shown.loaded, remarks);
  }

  highlight(highlight: Highlight | undefined): void {
    if (!this.shown) return;
    this.shown.stage.highlight = highlight;
    this.shown.stage.show();
  }

  #createStage(picture: ConstructorParameters<typeof Stage>[0]): Stage {
    const stage = new Stage(picture);
    stage.onShown = () => this.onShown();
    connectZoom(stage);
    return stage;
  }
}

function leaveRoom(game: Game, piles: Pile[]): void {
  const columns = [...piles.keys()].filter((index) => piles[index].fan[1] > 0);
  const atTheStart = columns.reduce((most, index) => Math.max(most, piles[index].pieces.length), 0);
  for (const index of columns) {
    const growth = Math.max(game.tallest[index] - atTheStart, ROOM_TO_GROW);
    game.tallest[index] = atTheStart + 2 * Math.ceil(growth / 2);
  }
}

/** These can be picked up even if they have no listed move. */
function faceUpInColumns({ scene }: Loaded, game: Game): number[] {
  if (!GAMES_THAT_BUILD.includes(scene.rules.game) || scene.play.wanted.length > 0 || scene.play.won) return [];
  return game.piles.flatMap((pile) => (pile.fan[1] > 0 ? pile.pieces.slice(pile.face_down) : []));
}
