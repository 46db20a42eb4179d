// The moves of a position, as ways to pick a piece up and put it down. The rules stay with solsat.
import { type Game, ownTransfers, type Pile, type Scene } from "./page.js";

export interface Gesture {
  piece: number;
  /** The pile that it is put on. */
  target: number;
  move: string;
}

/** Such as `draw`, `redeal` and `deal`. */
export const namesNoCard = (move: string): boolean => /^[a-z]+$/.test(move);

export function gesturesOf({ table }: Scene, game: Game): Gesture[] {
  return (table.choices ?? []).flatMap((turn) => {
    const transfers = ownTransfers(turn);
    const pieces = game.piecesOf(transfers);
    if (namesNoCard(turn.text)) {
      // A stock whose top card can be played is drawn from by moving that card.
      const isOpen = transfers.length === 1 && game.piles[transfers[0][0]].has_open_top;
      if (!isOpen) return [];
    }
    const sources = [...new Set(transfers.filter(([, , , to]) => to !== null).map(([from]) => from))];
    return transfers.flatMap(([from, , , to], number) => {
      // Of a pair that leaves together, one card is put on the other.
      const target = sources.find((other) => other !== from) ?? to;
      return to === null || target === null ? [] : [{ piece: pieces[number][0], target, move: turn.text }];
    });
  });
}

/** Any foundation or cell will do for the one that a card goes to. */
export const areAlike = (first: Pile, second: Pile): boolean =>
  first === second || (first.suit !== null && second.suit !== null) || (first.name === "cell" && second.name === "cell");

export function pileOf(game: Game, piece: number): number {
  return game.piles.findIndex((pile) => pile.pieces.includes(piece));
}

/** In a game where cards are built, a move that is not listed is written out. solsat then plays it, as it does a run in FreeCell, or says which rule it breaks. */
export function writtenMove({ rules, table }: Scene, game: Game, piece: number, target: number): string | undefined {
  const wordFor = (pile: Pile): string => (pile.suit === null ? pile.name : "f");
  const [name, from, to] = [table.pieces[piece].name, game.piles[pileOf(game, piece)], game.piles[target]];
  if (rules.game === "patience") return `${name} ${wordFor(from)} -> ${wordFor(to)}`;
  const top = to.suit === null ? to.pieces.at(-1) : undefined;
  const landing = top === undefined ? wordFor(to) : table.pieces[top].name;
  return ["klondike", "scorpion"].includes(rules.game) ? `${name} -> ${landing}` : undefined;
}
