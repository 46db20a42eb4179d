// The JSON of a `Scene`, which scene.rs and the engine's table.rs describe.

/** Across and down, in widths of a piece. */
export type Point = [number, number];
/** The top left and bottom right corners. */
export type Box = [Point, Point];

export interface PlayingCard {
  kind: "card";
  name: string;
  rank: number;
  suit: number;
}

export interface UnoCard {
  kind: "uno";
  name: string;
  colour: string;
  number: string;
}

export type Piece = PlayingCard | UnoCard | { kind: "number" | "peg"; name: string };

export interface Pile {
  name: string;
  label?: string;
  at: Point;
  fan: Point;
  face_down: number;
  is_stock: boolean;
  has_open_top: boolean;
  is_goal: boolean;
  suit: number | null;
  layer: number;
  is_bare: boolean;
  pieces: number[];
}

export type Transfer = [from: number, place: number, count: number, to: number | null];

export interface Turn {
  text: string;
  transfers: Transfer[];
  own: number | null;
  note?: string;
}

export interface Table {
  pieces: Piece[];
  piles: Pile[];
  turns: Turn[];
  choices?: Turn[];
  is_board: boolean;
  ending: string;
  marks: [name: string, label: string][];
  arrows: [tail: string, head: string][];
  caption: string | null;
}

export type RuleValue = string | number | boolean | null | (string | number)[];
export type Rules = { game: string; preset?: string } & Record<string, RuleValue | undefined>;

export interface Result {
  verdict: string;
  cost?: number;
  optimal?: boolean;
  explanation?: string;
  reason?: string;
  rests_on?: string;
}

export interface Play {
  won: boolean;
  unseen: [piece: number, place: string][];
  candidates: string[];
  wanted: number[];
  covered: number[];
}

export interface Scene {
  rules: Rules;
  summary: string;
  table: Table;
  result?: Result;
  play?: Play;
}

/** The pieces that a move carries or takes off the table, and the piles that it reaches. */
export interface Highlight {
  moving: Set<number>;
  taken: Set<number>;
  targets: Set<number>;
}

/** A turn that has just been played or taken back, and how many milliseconds its pieces take to land. */
export interface Flight {
  turn: number;
  duration: number;
}

/** What a player sees of a game under way. A replay has none, and shows everything. */
export interface Sight {
  /** The pieces that only stand in for unseen cards. */
  unseen: Set<number>;
  /** The pieces that are face down although their pile does not say so. */
  covered: Set<number>;
  /** The pieces that can be picked up. */
  movable: Set<number>;
  showsFaceDown: boolean;
}
