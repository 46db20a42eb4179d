// Where things lie on the board, in widths of a piece from its top left corner.

export class Layout {
  constructor(table, game) {
    Object.assign(this, { table, game, isPegs: table.is_board });
    this.pieceSize = [1, this.isPegs ? 1 : 1.4];
    // A pile without a name is not drawn.
    this.piles = [...game.piles.entries()].filter(([, pile]) => pile.name !== "");
    this.hasLabels = table.piles.some((pile) => pile.label);
    this.origin = [0, 0];
    const points = this.piles.flatMap(([index]) => [this.point(index, 0), this.point(index, game.tallest[index] - 1)]);
    const [low, high] = this.around(points);
    this.origin = [low[0], low[1]];
    this.size = [high[0] - low[0], high[1] - low[1]];
  }

  // The top left corner of the piece at this place in a pile.
  point(index, place) {
    const { at, fan } = this.game.piles[index];
    return [0, 1].map((axis) => at[axis] + Math.max(place, 0) * fan[axis] - this.origin[axis]);
  }

  top(index) {
    return this.point(index, this.game.piles[index].pieces.length - 1);
  }

  // The corners of a box around the pieces at these points, with room for outlines and piles' names.
  around(points) {
    const before = this.isPegs ? [0.2, 0.2] : [0.15, this.hasLabels ? 1 : 0.5];
    const bound = (axis, pick) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
    return [
      [0, 1].map((axis) => bound(axis, Math.min) - before[axis]),
      [0, 1].map((axis) => bound(axis, Math.max) + this.pieceSize[axis] + 0.2),
    ];
  }

  // The pile and place of the first piece with this name that `taken` does not hold.
  find(name, taken = new Set(), piles = this.piles) {
    for (const [index, pile] of piles) {
      const place = pile.pieces.findIndex((piece) => this.table.pieces[piece].name === name && !taken.has(piece));
      if (place >= 0) return [index, place];
    }
    return undefined;
  }

  // Where the pieces and piles lie that a loss is about.
  markedPoints() {
    const names = new Set(this.table.marks.map(([name]) => name));
    return this.piles.flatMap(([index, pile]) => {
      if (names.has(pile.name)) return [this.point(index, 0)];
      return pile.pieces.flatMap((piece, place) => (names.has(this.table.pieces[piece].name) ? [this.point(index, place)] : []));
    });
  }
}
