// The piles after any number of turns. It knows no rules: a turn is a list of transfers.

export class Game {
  constructor(table) {
    this.turns = table.turns;
    this.piles = table.piles.map((pile) => ({ ...pile, pieces: [...pile.pieces] }));
    // For each turn played, what is needed to take it back.
    this.history = [];
    this.tallest = this.piles.map((pile) => pile.pieces.length);
    const heights = [...this.tallest];
    for (const [from, , count, to] of this.turns.flatMap((turn) => turn.transfers)) {
      heights[from] -= count;
      if (to === null) continue;
      heights[to] += count;
      this.tallest[to] = Math.max(this.tallest[to], heights[to]);
    }
  }

  get played() {
    return this.history.length;
  }

  seek(played) {
    while (this.played < Math.min(played, this.turns.length)) this.#play();
    while (this.played > Math.max(played, 0)) this.#takeBack();
  }

  // The move itself, without the tidying that follows it.
  transfersOf(number) {
    const turn = this.turns[number];
    return turn?.transfers.slice(0, turn.own ?? undefined) ?? [];
  }

  // The pieces that the next turn moves or takes off the table, and the piles that it reaches.
  preview() {
    const transfers = this.transfersOf(this.played);
    const next = { moving: new Set(), taken: new Set(), targets: new Set() };
    if (transfers.length === 0) return next;
    this.#play();
    for (const [number, [, , , to]] of transfers.entries()) {
      const undo = this.history.at(-1)[number];
      if (to === null) next.taken.add(undo.moved[0]);
      else {
        next.moving.add(undo.lifted[0]);
        next.targets.add(to);
      }
    }
    this.#takeBack();
    return next;
  }

  #play() {
    const undos = this.turns[this.played].transfers.map(([from, place, count, to]) => {
      const pile = this.piles[from];
      const [moved, faceDown] = [pile.pieces.splice(place, count), pile.face_down];
      pile.face_down = Math.min(faceDown, Math.max(pile.pieces.length - 1, 0));
      if (to === null) return { moved, faceDown };
      for (const piece of moved) this.piles[to].pieces.push(piece);
      // Keeping every carried pile would take memory quadratic in the game's length. Of a squared
      // pile, only the top shows.
      return { lifted: pile.fan.some(Boolean) ? moved.slice(0, 1) : moved.slice(-1), faceDown };
    });
    this.history.push(undos);
  }

  #takeBack() {
    const undos = this.history.pop();
    for (const [from, place, count, to] of [...this.turns[this.played].transfers].reverse()) {
      const [pile, undo] = [this.piles[from], undos.pop()];
      const returning = undo.moved ?? this.piles[to].pieces.splice(-count);
      for (const piece of returning.concat(pile.pieces.splice(place))) pile.pieces.push(piece);
      pile.face_down = undo.faceDown;
    }
  }
}
