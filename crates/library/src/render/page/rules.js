// The rules in a player's words. A heading makes sentences of them, and the site's form makes fields.
/** @import { Rules, RuleValue, Scene, Table } from "./scene.js" */

/**
 * With `choices`, the label and a choice make a sentence. A switch's label is the sentence for "yes". A rule that has
 * its `usual` value goes unsaid, and an instance may leave it out.
 * @typedef {{ label: string, choices?: Record<string, string>, isSwitch?: boolean, otherwise?: string,
 *   sentence?: (value: RuleValue) => string, usual?: RuleValue, needs?: "waste" | "redeal" | "stock" | "reserve" | "foundation" }} Rule
 */

/** @type {(number: RuleValue, noun: string) => string} */
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @type {Record<string, string>} */
const RANK_NAMES = { 1: "the ace", 11: "the jack", 12: "the queen", 13: "the king", chosen: "a rank that the first move chooses" };

/** @param {RuleValue} redeals */
function redealsInWords(redeals) {
  if (redeals === null) return "Redeals are unlimited";
  return redeals === 0 ? "There is no redeal" : `You have ${counted(redeals, "redeal")}`;
}

/**
 * Those that most often tell one variant from another come first.
 * @type {Record<string, Rule>}
 */
export const RULES = {
  draw: { label: "Cards that a draw turns", sentence: (cards) => `A draw turns ${counted(cards, "card")}`, needs: "waste" },
  redeals: { label: "Redeals, or “unlimited”", sentence: redealsInWords, needs: "redeal" },
  cells: { label: "Free cells", sentence: (cells) => `You have ${counted(cells, "free cell")}`, usual: 0 },
  build: {
    label: "Columns are built",
    choices: {
      alternate: "in alternate colours",
      suit: "in suit",
      colour: "in one colour",
      "other-suit": "in any suit but the same",
      any: "in any suit",
      none: "not at all",
      waste: "with any card from the waste",
    },
  },
  direction: { label: "Ranks in a column go", choices: { down: "down", "up-or-down": "up or down" }, usual: "down" },
  wrap: { label: "The king and the ace are neighbours", isSwitch: true, otherwise: "The king and the ace are not neighbours", usual: false },
  dead_kings: { label: "Nothing may be played on a king", isSwitch: true, usual: false },
  lift: {
    label: "You may move",
    choices: {
      one: "one card at a time",
      sequence: "any sequence",
      "suit-sequence": "a sequence of one suit",
      any: "any face-up card with all that lies on it",
      "whole-column": "a sequence only if it is a whole column",
      "top-or-column": "one card, or a sequence that is a whole column",
      "whole-sequence": "a sequence only as a whole",
      "restricted-sequence": "a whole sequence, or a part that frees a card for a foundation",
    },
  },
  spaces: {
    label: "An empty column takes",
    choices: { any: "any card", kings: "only a king", none: "nothing", waste: "only the waste’s card", reserve: "only the reserve’s cards, and then the waste’s" },
  },
  refill: { label: "An empty column is refilled", choices: { none: "by no rule", reserve: "from the reserve", waste: "from the waste" }, usual: "none" },
  goal: {
    label: "To win,",
    choices: { cards: "put every card on a foundation", suits: "build each suit in order and take it off", columns: "build each suit in a column of its own" },
    usual: "cards",
  },
  finished: { label: "A finished suit", choices: { stay: "stays on the table", leave: "leaves the table" }, usual: "stay" },
  base: { label: "Rank that foundations start with", sentence: (rank) => `Foundations start with ${RANK_NAMES[String(rank)] ?? `the ${rank}`}`, usual: 1 },
  up_by: {
    label: "Foundations are built",
    choices: { suit: "in suit", any: "in any suit", colour: "in one colour", alternate: "in alternate colours" },
    usual: "suit",
  },
  up_order: {
    label: "Foundations grow",
    choices: { ascending: "upwards", "both-ends": "from both the ace and the king", steps: "in steps of one, two, three and so on" },
    usual: "ascending",
  },
  worry_back: { label: "Cards may come back from a foundation", isSwitch: true, otherwise: "Cards stay on their foundations", needs: "foundation" },
  deal_to: { label: "The stock is dealt", choices: { waste: "to the waste", columns: "to the columns", reserve: "to the reserve" }, usual: "waste", needs: "stock" },
  deal_when: {
    label: "You may deal",
    choices: { "any-time": "at any time", "no-space": "only while no column is empty", stuck: "only when you are stuck", "waste-empty": "only when the waste is empty" },
    usual: "any-time",
    needs: "stock",
  },
  gather: { label: "Cards to a column when a redeal gathers them", sentence: (cards) => `A redeal lays the columns out again with ${counted(cards, "card")} each`, usual: 0 },
  stacked_reserve: { label: "Only the top card of the reserve is free", isSwitch: true, otherwise: "Every card of the reserve is free", needs: "reserve" },
  reserve_piles: { label: "Piles in the reserve", usual: 1 },
  open_columns: { label: "Face-up cards may begin out of sequence", isSwitch: true, usual: false },
  clear_stock: { label: "The stock and the waste must be cleared too", isSwitch: true, otherwise: "Only the pyramid must be cleared" },
  leaps: { label: "Places that a card may go left, such as 1,3", sentence: (leaps) => `The number of places that a card may go left is ${[leaps].flat().join(" or ")}` },
  row_suits: { label: "The suit of each row, such as C,H,S,D", sentence: (suits) => (suits ? `The rows must get the suits ${[suits].flat().join(", ")}` : "Any two may start any row") },
  mode: { label: "The game is for", choices: { solo: "one player", cooperative: "two who play together", competitive: "two who play against each other" } },
  skip: { label: "A player who cannot play passes", isSwitch: true, usual: false },
  max_cost: { label: "The most that a win may cost", sentence: (cost) => `A win may cost at most ${cost}` },
};

/**
 * What an instance leaves out, where that is not a rule's usual value.
 * @type {Record<string, Record<string, RuleValue>>}
 */
const UNSTATED = { scorpion: { spaces: "kings" }, klondike: { lift: "sequence" } };

/**
 * @param {Rules} rules
 * @param {string} key
 */
export const ruleInForce = (rules, key) => (key in rules ? rules[key] : (UNSTATED[rules.game]?.[key] ?? RULES[key]?.usual));

/**
 * @param {Rule} rule
 * @param {RuleValue} value
 */
function sentenceOf({ label, choices, isSwitch, otherwise, sentence }, value) {
  if (isSwitch) return value ? label : otherwise;
  return choices ? `${label} ${choices[String(value)]}` : sentence?.(value);
}

/** @param {string} text */
export const capitalised = (text) => text.replace(/^[a-z]/, (letter) => letter.toUpperCase());

/** @type {(table: Table, name: RegExp) => boolean} */
export const hasPile = (table, name) => table.piles.some((pile) => name.test(pile.name));

/** @param {Scene} scene */
export function rulesInWords({ rules, table, summary }) {
  const has = {
    waste: hasPile(table, /^waste$/),
    redeal: hasPile(table, /^waste$/) || Boolean(rules.gather),
    stock: hasPile(table, /^stock$/),
    reserve: hasPile(table, /^(reserve|r\d+)$/),
    foundation: (rules.goal ?? "cards") === "cards",
  };
  const sentences = Object.entries(RULES).flatMap(([key, rule]) => {
    const value = ruleInForce(rules, key);
    // In Golf and its kin, this rule is what tells the variants apart.
    const isUsual = value === rule.usual && !(key === "wrap" && hasPile(table, /^hole$/));
    if (value === undefined || isUsual || (rule.needs && !has[rule.needs])) return [];
    return sentenceOf(rule, value) ?? [];
  });
  const hasNoCards = table.pieces.every((piece) => piece.kind !== "card" && piece.kind !== "uno");
  return (hasNoCards ? [capitalised(summary)] : sentences).map((sentence) => `${sentence}.`).join(" ");
}

/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/^Free Cell/, "FreeCell"],
  [/^Fore Cell/, "ForeCell"],
  [/^Tripeaks/, "TriPeaks"],
  [/^Uno/, "UNO"],
  [/^Peg$/, "Peg Solitaire"],
  [/^(Baker|Fortune)s/, "$1’s"],
  [/ (?:Deal|Draw) (\d)/, ", draw $1"],
  [/ (\d) Pile$/, ", $1 columns"],
  [/ (\d) Suits?$/, ", $1 suits"],
  [/ (\d) Cell$/, ", $1 cells"],
  [/\b1 (suit|cell)s$/, "1 $1"],
  [/ Solvitaire$/, ", as in Solvitaire"],
];

/**
 * A game's or a preset's name as players write it.
 * @param {string} name
 */
export function gameTitle(name) {
  const words = name.split("-").map(capitalised).join(" ");
  const spelt = SPELLINGS.reduce((title, [pattern, spelling]) => title.replace(pattern, spelling), words);
  return spelt.replace(/ (And|Of|In|A|The|Or|O|Then)(?= )/g, (word) => word.toLowerCase());
}
