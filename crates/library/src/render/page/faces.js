// Draws the face of a piece, in a box 100 wide and 140 high.
import { svg } from "./elements.js";

const HEART = "M0 9C-3 4-10 0-10-4.5A5 5 0 0 1 0-5A5 5 0 0 1 10-4.5C10 0 3 4 0 9Z";
const STEM = "M-1 2Q-1 8-4 10H4Q1 8 1 2Z";
const leaf = (x, y) => `M${x - 4.6} ${y}a4.6 4.6 0 1 1 9.2 0a4.6 4.6 0 1 1-9.2 0Z`;
const SUITS = [
  [leaf(0, -5), leaf(-5, 2), leaf(5, 2), leaf(0, 0), STEM],
  ["M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10Z"],
  [HEART],
  ["M0-10C3-5 9-2 9 2.5A4.5 4.5 0 0 1 0 3A4.5 4.5 0 0 1-9 2.5C-9-2-3-5 0-10Z", STEM],
];
const CROWNS = {
  11: "M-13 0Q-13-12 0-12Q9-12 13-6L19-17L16 0Z",
  12: "M-14 0L-18-13L-8-7L0-17L8-7L18-13L14 0Z",
  13: "M-16 0V-14L-8-7L-2-13V-16H-5V-19H-2V-22H2V-19H5V-16H2V-13L8-7L16-14V0Z",
};
// For each rank, the heights of its pairs of pips and of its middle pips.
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

// Text centred on a point, and squeezed if it would be wider than `room`.
function label(text, x, y, size, room) {
  const squeezed = [...text].length * size * 0.68 > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y: y + size * 0.35, "font-size": size, ...squeezed }, text);
}

function pip(suit, x, y, scale, isInverted = false) {
  if (suit > SUITS.length) return label(`:${suit}`, x, y, 18 * scale, 24 * scale);
  const transform = `translate(${x} ${y}) scale(${scale} ${isInverted ? -scale : scale})`;
  return svg("g", { transform }, ...SUITS[suit - 1].map((d) => svg("path", { d })));
}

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

// The rank is upright, on the edge that the pile's fan leaves in sight.
function playingCard(piece, index, edge) {
  const across = (x) => (edge === "right" ? 100 - x : x);
  const room = edge === "top" ? Math.min(64, Math.max(26, 20 * index.length)) : 22;
  return svg(
    "g",
    { fill: [2, 3].includes(piece.suit % 4) ? "#c4161c" : "#17181c" },
    svg("g", { class: "middle", transform: `translate(0 ${MIDDLE_DROP})` }, ...cardMiddle(piece, index)),
    svg("g", { class: "index" }, label(index, across(2 + room / 2), 17, 30, room)),
    pip(piece.suit, across(12.5), 44, 0.85),
    pip(piece.suit, across(83), 17, 1.25),
  );
}

function unoCard({ colour, number }) {
  const hue = [...colour].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0) * 47) % 360, 0);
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

const box = (...children) => svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, ...children);

export const drawFoundation = (suit) => box(pip(suit, 50, 70, 2.8));

export const drawBlank = () => box(svg("rect", { class: "paper", width: 100, height: 140, rx: 8 }));

export function drawFace(piece, wording, edge) {
  const card = () => playingCard(piece, wording.rank(piece.rank), edge);
  const numberCard = () => svg("g", { fill: "#17181c" }, label(piece.name, 50, 17, 26, 80), label(piece.name, 50, 80, 56, 80));
  const face = drawBlank();
  face.append(
    svg("rect", { class: "pattern", x: 27, y: 34 + MIDDLE_DROP, width: 46, height: 72, rx: 4, fill: "#3d5d9b", stroke: "#fff", "stroke-width": 2 }),
    { card, uno: unoCard, number: numberCard }[piece.kind](piece),
  );
  return face;
}
