// A game under way, and its form in the page's address. Links are kept and shared, so that form has a version.
import { InputError } from "../src/errors.js";
import { FIELDS, type Flags } from "./fields.js";

const VERSION = "1";
export const NUMBERINGS = ["seed", "microsoft", "pysol", "greenfelt", "klondike_solver"] as const;
export type Numbering = (typeof NUMBERINGS)[number];

export interface Dealt {
  game: string;
  numbering: Numbering;
  number: string;
  flags: Flags;
}

export interface Written {
  /** For a board that does not name its own. */
  game?: string | undefined;
  text: string;
  flags: Flags;
}

export type Setup = Dealt | Written;

/** An unseen card of a written board, which was named after so many moves. */
export interface Seen {
  place: string;
  card: string;
  after: number;
}

export interface State {
  setup: Setup;
  seen: Seen[];
  /** Those after the played ones can be redone. */
  moves: string[];
  played: number;
}

export const atTheStart = (setup: Setup): State => ({ setup, seen: [], moves: [], played: 0 });

export const randomNumber = (numbering: Numbering): string =>
  String(1 + Math.floor(Math.random() * (numbering === "microsoft" ? 32_000 : 1_000_000)));

export function addressOf({ setup, seen, moves, played }: State): string {
  const pairs: [string, string | undefined][] = [
    ["v", VERSION],
    ["game", setup.game],
    "text" in setup ? ["text", setup.text] : [setup.numbering, setup.number],
    ...Object.entries(setup.flags),
    ["seen", seen.map(({ place, card, after }) => `${card}@${place}@${after}`).join()],
    ["moves", moves.join().replaceAll(" -> ", "~")],
    ["played", moves.length > 0 ? String(played) : undefined],
  ];
  // Programs that find links in text stop at some of the signs that encodeURIComponent leaves.
  const written = ([key, value]: [string, string | undefined]): string[] =>
    value ? [String(new URLSearchParams({ [key]: value })).replace(/%(2C|2F|40|7E)/g, decodeURIComponent)] : [];
  return `#${pairs.flatMap(written).join("&")}`;
}

/** A key that is unknown or comes twice could be a rule, so it is refused. */
export function stateOf(address: string): State {
  const pairs = [...new URLSearchParams(address.slice(1))];
  const keys = new Map(pairs);
  const take = (key: string): string | undefined => {
    const value = keys.get(key);
    keys.delete(key);
    return value;
  };
  if (keys.size < pairs.length) throw new InputError("it has a key twice");
  if ((take("v") ?? VERSION) !== VERSION) throw new InputError("it was made by a later release of solsat");
  const moves = take("moves")?.replaceAll("~", " -> ").split(",") ?? [];
  const played = Number(take("played") ?? moves.length);
  if (!Number.isInteger(played) || played < 0 || played > moves.length) throw new InputError("it seems to be cut short");
  const seen = (take("seen")?.split(",") ?? []).map((entry) => {
    const [card = "", place = "", after] = entry.split("@");
    return { place, card, after: Number(after) };
  });
  const [game, text] = [take("game"), take("text")];
  const numbering = text === undefined ? NUMBERINGS.find((name) => keys.has(name)) : undefined;
  const number = numbering && take(numbering);
  const unknown = [...keys.keys()].find((key) => !FIELDS.has(key));
  if (unknown !== undefined) throw new InputError(`its key “${unknown}” does not belong there`);
  const flags = Object.fromEntries(keys);
  if (text !== undefined) return { setup: { game, text, flags }, seen, moves, played };
  if (!game || (!numbering && moves.length > 0)) throw new InputError("it names no deal");
  const setup = { game, numbering: numbering ?? "seed", number: number ?? randomNumber("seed"), flags };
  return { setup, seen: [], moves, played };
}
