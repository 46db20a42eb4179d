// A scrolling window onto the board. Points and boxes are in the layout's units, and the scale is in pixels a unit.

export class Pane {
  constructor(layout, frame, board) {
    Object.assign(this, { layout, frame, board, scale: 1 });
    Object.assign(board.style, { width: `${layout.size[0]}em`, height: `${layout.size[1]}em` });
  }

  setScale(scale) {
    this.scale = scale;
    this.board.style.fontSize = `${scale}px`;
  }

  // The corners of what can be seen.
  sight() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    const low = [scrollLeft - this.board.offsetLeft, scrollTop - this.board.offsetTop].map((pixels) => pixels / this.scale);
    return [low, [clientWidth, clientHeight].map((pixels, axis) => low[axis] + pixels / this.scale)];
  }

  middle() {
    const [low, high] = this.sight();
    return [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
  }

  canHold([from, to]) {
    const [low, high] = this.sight();
    return [0, 1].every((axis) => to[axis] - from[axis] <= high[axis] - low[axis]);
  }

  // Centres the box along each axis on which some of it is out of sight.
  reveal([from, to]) {
    const [low, high] = this.sight();
    const isSeen = (axis) => from[axis] >= low[axis] && to[axis] <= high[axis];
    this.scrollBy([0, 1].map((axis) => (isSeen(axis) ? 0 : (from[axis] + to[axis] - low[axis] - high[axis]) / 2)));
  }

  // Brings a point to this share of the way across and down the window.
  aimAt(point, share) {
    const [low, high] = this.sight();
    this.scrollBy([0, 1].map((axis) => point[axis] - low[axis] - share * (high[axis] - low[axis])));
  }

  scrollBy([across, down]) {
    this.frame.scrollBy(across * this.scale, down * this.scale);
  }
}
