// Says which game this is, and its verdict with the reason.
import { byId, html } from "./elements.js";
import { gameTitle, rulesInWords } from "./rules.js";
/** @import { Result, Scene, Table } from "./scene.js" */
/** @import { Wording } from "./wording.js" */

/** @param {Result} result */
export function costInWords({ cost, optimal }) {
  if (cost === undefined) return "";
  return `The cost is ${cost}, which is ${optimal ? "the least possible" : "not proved to be the least"}.`;
}

/**
 * A line of a reason may be a clause, as in the terminal. One that starts with a name such as `a1` keeps its spelling.
 * @param {string} reason
 */
export function asSentences(reason) {
  const opened = reason.trim().replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());
  return /[\p{L}\p{N})]$/u.test(opened) ? `${opened}.` : opened;
}

/**
 * @param {Scene} scene
 * @param {string} verdict It is empty if there is none yet.
 */
export function fillHeading(scene, verdict) {
  const title = gameTitle(scene.rules.preset ?? scene.rules.game);
  document.title = `${title}: ${verdict || "solsat"}`;
  byId("game").textContent = title;
  Object.assign(byId("verdict"), { textContent: verdict, className: verdict });
  byId("rules").textContent = [rulesInWords(scene), scene.result && costInWords(scene.result)].filter(Boolean).join(" ");
}

/**
 * A name has the same colour in the text as its card has on the board.
 * @param {Result} result
 * @param {Table} table
 * @param {Wording} wording
 */
export function reasonParagraphs(result, table, wording) {
  const fallback = result.verdict === "unwinnable" ? "No line of play wins." : "";
  const reason = table.caption ?? result.explanation ?? result.reason ?? fallback;
  const trust = result.rests_on ? `This rests on the word of ${result.rests_on}.` : "";
  const marked = new Set(table.marks.filter(([, label]) => label === "").map(([name]) => name));
  /** @param {string} word */
  const shown = (word) => (marked.has(word) ? html("mark", "", wording.name(word)) : wording.name(word));
  return [...reason.split("\n").map(asSentences), trust].filter(Boolean).map((line) => {
    const paragraph = html("p", "");
    for (const word of wording.split(line)) paragraph.append(shown(word));
    paragraph.normalize();
    return paragraph;
  });
}
