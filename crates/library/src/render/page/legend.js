// Says what the colours and outlines mean. Only those that this page uses are listed.
import { arrow, arrowLayer } from "./arrows.js";
import { byId, html } from "./elements.js";
import { drawBlank, drawFoundation } from "./faces.js";
/** @import { Table } from "./scene.js" */

/** @typedef {[applies: unknown, sample: Element, meaning: string]} Entry */

/** @param {string} look */
const sampleCard = (look) => html("div", `piece ${look}`, drawBlank());
/** @param {string} kind */
const sampleArrow = (kind) => arrowLayer(kind, arrow([0.05, 0.6], [0.9, 0.6], 0.4, 0.09));

/**
 * @param {Table} table
 * @returns {Entry[]}
 */
function cardEntries({ turns, piles, pieces, marks, arrows }) {
  const hasFaceDown = piles.some((pile) => pile.face_down > 0 || (pile.is_stock && pile.pieces.length > 0));
  const foundation = piles.find((pile) => pile.suit);
  const isUno = pieces.some((piece) => piece.kind === "uno");
  return [
    [turns.length > 0, sampleCard("moving"), "These cards move next."],
    [turns.length > 0, html("div", "place target"), "The next move goes here."],
    [marks.length > 0, sampleCard("marked"), "This card plays a part in the loss."],
    [arrows.length > 0, sampleArrow("reason"), isUno ? "Player 2 answers a card with the one that it points to." : "A card waits for the one that it points to."],
    [hasFaceDown, sampleCard("down"), "This card is face down. The solver knows it, so its name shows."],
    [foundation, html("div", "place", drawFoundation(foundation?.suit ?? 1)), "A foundation collects this suit."],
  ];
}

/**
 * @param {Table} table
 * @returns {Entry[]}
 */
function pegEntries({ turns, piles, marks }) {
  const label = marks.find(([, text]) => text !== "")?.[1];
  return [
    [turns.length > 0, html("div", "piece moving"), "This peg jumps next, along the arrow."],
    [turns.length > 0, html("div", "piece taken"), "This peg is jumped over and removed."],
    [turns.length > 0, html("div", "place target"), "The jump lands here."],
    [piles.some((pile) => pile.is_goal), html("div", "place goal"), "This hole must end with a peg."],
    [marks.some(([, text]) => text === ""), html("div", "place marked"), "This hole plays a part in the loss."],
    [label, html("div", "label", html("span", "", label ?? "")), "The explanation gives a hole this mark or weight."],
  ];
}

/** @param {Table} table */
export function fillLegend(table) {
  const entries = (table.is_board ? pegEntries(table) : cardEntries(table)).filter(([applies]) => applies);
  /** @param {Entry} entry */
  const item = ([, sample, meaning]) => html("li", "", html("div", table.is_board ? "sample pegs" : "sample", sample), meaning);
  byId("legend-list").append(...entries.map(item));
}
