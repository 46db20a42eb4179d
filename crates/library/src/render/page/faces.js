// Draws the face of a piece, in a box 100 wide and 140 high.
import { svg } from "./elements.js";
/** @import { Piece, PlayingCard, UnoCard } from "./scene.js" */
/** @import { Wording } from "./wording.js" */

/** @typedef {"top" | "left" | "right" | "large"} Edge */

const HEART = "M0 9C-3 4-10 0-10-4.5A5 5 0 0 1 0-5A5 5 0 0 1 10-4.5C10 0 3 4 0 9Z";
const STEM = "M-1 2Q-1 8-4 10H4Q1 8 1 2Z";
/** @type {(x: number, y: number) => string} */
const leaf = (x, y) => `M${x - 4.6} ${y}a4.6 4.6 0 1 1 9.2 0a4.6 4.6 0 1 1-9.2 0Z`;
const SUITS = [
  [leaf(0, -5), leaf(-5, 2), leaf(5, 2), leaf(0, 0), STEM],
  ["M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10Z"],
  [HEART],
  ["M0-10C3-5 9-2 9 2.5A4.5 4.5 0 0 1 0 3A4.5 4.5 0 0 1-9 2.5C-9-2-3-5 0-10Z", STEM],
];
/** @type {Record<number, string>} */
const CROWNS = {
  11: "M-13 0Q-13-12 0-12Q9-12 13-6L19-17L16 0Z",
  12: "M-14 0L-18-13L-8-7L0-17L8-7L18-13L14 0Z",
  13: "M-16 0V-14L-8-7L-2-13V-16H-5V-19H-2V-22H2V-19H5V-16H2V-13L8-7L16-14V0Z",
};
/**
 * For each rank, the heights of its pairs of pips and of its middle pips.
 * @type {Record<number, number[][]>}
 */
const PIPS = {
  2: [[], [44, 100]],
  3: [[], [44, 72, 100]],
  4: [[44, 100], []],
  5: [[44, 100], [72]],
  6: [[44, 72, 100], []],
  7: [[44, 72, 100], [58]],
  8: [[44, 72, 100], [58, 86]],
  9: [[44, 63, 81, 100], [72]],
  10: [[44, 63, 81, 100], [53, 91]],
};
// The middle of a card lies a little low, clear of the rank.
const MIDDLE_DROP = 12;
const UNO_COLOURS = new Map([["red", "#d72600"], ["yellow", "#d99a00"], ["green", "#2f8f1f"], ["blue", "#0956bf"]]);

/**
 * Text centred on a point, and squeezed if it would be wider than `room`.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {number} room
 */
function label(text, x, y, size, room) {
  const squeezed = [...text].length * size * 0.68 > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y: y + size * 0.35, "font-size": size, ...squeezed }, text);
}

/**
 * @param {number} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(suit, x, y, scale, isInverted = false) {
  if (suit > SUITS.length) return label(`:${suit}`, x, y, 18 * scale, 24 * scale);
  const transform = `translate(${x} ${y}) scale(${scale} ${isInverted ? -scale : scale})`;
  return svg("g", { transform }, ...SUITS[suit - 1].map((d) => svg("path", { d })));
}

/**
 * @param {PlayingCard} card
 * @param {string} index
 */
function cardMiddle({ rank, suit }, index) {
  if (rank in PIPS) {
    const [pairs, middles] = PIPS[rank];
    const places = [...pairs.flatMap((y) => [[34, y], [66, y]]), ...middles.map((y) => [50, y])];
    return places.map(([x, y]) => pip(suit, x, y, rank > 8 ? 0.78 : 0.92, y > 72));
  }
  if (index === "A") return [pip(suit, 50, 72, 2.2)];
  if (index === String(rank)) return [label(index, 50, 60, 38, 52), pip(suit, 50, 96, 1.4)];
  return [
    svg("rect", { x: 26, y: 34, width: 48, height: 72, rx: 4, fill: "#f7e9bd", stroke: "#b98b1d" }),
    svg("path", { d: CROWNS[rank], transform: "translate(50 62)", fill: "#c9971c" }),
    label(index, 50, 82, 34, 40),
  ];
}

/** @param {number} suit */
const inkOf = (suit) => ([2, 3].includes(suit % 4) ? "#c4161c" : "#17181c");

/**
 * For a card that is drawn so small that pips could not be counted.
 * @param {PlayingCard} piece
 * @param {string} index
 */
function smallCard({ suit }, index) {
  const room = index.length > 1 ? 56 : 42;
  const rank = label(index, 3 + room / 2, 24, 46, room);
  return svg("g", { fill: inkOf(suit) }, svg("g", { class: "middle" }, pip(suit, 50, 94, 3.4)), rank, pip(suit, 78, 24, 1.8));
}

/**
 * The rank is upright, on the edge that the pile's fan leaves in sight.
 * @param {PlayingCard} piece
 * @param {string} index
 * @param {Edge} edge
 */
function playingCard(piece, index, edge) {
  /** @param {number} x */
  const across = (x) => (edge === "right" ? 100 - x : x);
  const room = edge === "top" ? Math.min(64, Math.max(26, 20 * index.length)) : 22;
  return svg(
    "g",
    { fill: inkOf(piece.suit) },
    svg("g", { class: "middle", transform: `translate(0 ${MIDDLE_DROP})` }, ...cardMiddle(piece, index)),
    svg("g", { class: "index" }, label(index, across(2 + room / 2), 17, 30, room)),
    pip(piece.suit, across(12.5), 44, 0.85),
    pip(piece.suit, across(83), 17, 1.25),
  );
}

/** @param {UnoCard} card */
function unoCard({ colour, number }) {
  const hue = [...colour].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 47) % 360, 0);
  const fill = UNO_COLOURS.get(colour) ?? `hsl(${hue} 60% 36%)`;
  return svg(
    "g",
    { fill: "#fff", "font-family": "system-ui, sans-serif" },
    svg("rect", { x: 4, y: 4, width: 92, height: 132, rx: 6, fill }),
    svg("ellipse", { cx: 50, cy: 68, rx: 29, ry: 45, transform: "rotate(28 50 68)" }),
    svg("g", { fill }, label(number, 50, 68, 46, 50)),
    label(number, 16, 19, 22, 22),
    label(colour, 30, 125, 13, 46),
  );
}

/** @param {Element[]} children */
const box = (...children) => svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, ...children);

/** @param {number} suit */
export const drawFoundation = (suit) => box(pip(suit, 50, 70, 2.8));

export const drawBlank = () => box(svg("rect", { class: "paper", width: 100, height: 140, rx: 8 }));

/**
 * A card whose face is not to be shown: its back, or else a question mark.
 * @param {boolean} isDown
 */
export function drawBack(isDown) {
  const back = drawBlank();
  const pattern = svg("rect", { x: 7, y: 7, width: 86, height: 126, rx: 5, fill: "#3d5d9b", stroke: "#fff", "stroke-width": 3 });
  back.append(isDown ? pattern : svg("g", { fill: "#3d5d9b" }, label("?", 14, 19, 30, 24), label("?", 50, 80, 80, 80)));
  return back;
}

/**
 * @param {Piece} piece
 * @param {Wording} wording
 * @param {Edge} edge
 */
function markings(piece, wording, edge) {
  if (piece.kind === "uno") return unoCard(piece);
  if (piece.kind !== "card") return svg("g", { fill: "#17181c" }, label(piece.name, 50, 17, 26, 80), label(piece.name, 50, 80, 56, 80));
  return edge === "large" ? smallCard(piece, wording.rank(piece.rank)) : playingCard(piece, wording.rank(piece.rank), edge);
}

/**
 * @param {Piece} piece
 * @param {Wording} wording
 * @param {Edge} edge
 */
export function drawFace(piece, wording, edge) {
  const face = drawBlank();
  face.append(
    svg("rect", { class: "pattern", x: 27, y: 34 + MIDDLE_DROP, width: 46, height: 72, rx: 4, fill: "#3d5d9b", stroke: "#fff", "stroke-width": 2 }),
    markings(piece, wording, edge),
  );
  return face;
}
