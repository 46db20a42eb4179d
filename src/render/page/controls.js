// Fills in the page, and connects its buttons, slider and keys to the game.
import { Game } from "./game.js";
import { View } from "./view.js";

const byId = (id) => document.getElementById(id);
const { result, table } = JSON.parse(byId("data").textContent);
const game = new Game(table);
const view = new View(table, game, byId("window"), byId("board"));
const length = table.turns.length;
let timer = null;

function describeMove({ text, transfers }) {
  const [from, , , to] = transfers[0] ?? [];
  const isBetweenPiles = !view.isPegs && text.includes("->");
  return text.replace("->", "→") + (isBetweenPiles ? ` (${table.piles[from].name} to ${table.piles[to].name})` : "");
}

function go(played) {
  const isOneStep = Math.abs(played - game.played) === 1;
  game.seek(played);
  const hasEnded = game.played === length;
  if (hasEnded) pause();
  byId("scrub").value = game.played;
  byId("count").textContent = `${game.played} / ${length}`;
  byId("next").textContent = hasEnded ? "Won" : `Next: ${describeMove(table.turns[game.played])}`;
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", game.played === 0);
  for (const id of ["step", "last"]) byId(id).setAttribute("aria-disabled", hasEnded);
  view.show(isOneStep);
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  pause();
  if (game.played === length) go(0);
  timer = setInterval(() => go(game.played + 1), 1000 / byId("speed").value);
  byId("play").textContent = "Pause";
}

const togglePlay = () => (timer === null ? play() : pause());

function jumpTo(where) {
  return () => {
    pause();
    go(where());
  };
}

const stride = Math.max(10, Math.round(length / 50));
const actions = {
  Home: jumpTo(() => 0),
  PageUp: jumpTo(() => game.played - stride),
  ArrowLeft: jumpTo(() => game.played - 1),
  " ": togglePlay,
  ArrowRight: jumpTo(() => game.played + 1),
  PageDown: jumpTo(() => game.played + stride),
  End: jumpTo(() => length),
};
const buttons = { first: "Home", back: "ArrowLeft", play: " ", step: "ArrowRight", last: "End" };

function onKey(event) {
  const isForAButton = event.key === " " && event.target.matches("button:focus-visible");
  const isForOthers = isForAButton || event.target.matches("select") || event.altKey || event.ctrlKey || event.metaKey;
  if (isForOthers || !(event.key in actions)) return;
  event.preventDefault();
  actions[event.key]();
}

function connect() {
  for (const [id, key] of Object.entries(buttons)) {
    byId(id).addEventListener("click", actions[key]);
    // A click must not take the focus, or Space would press that button again.
    byId(id).addEventListener("mousedown", (event) => event.preventDefault());
  }
  byId("scrub").max = length;
  byId("scrub").addEventListener("input", jumpTo(() => Number(byId("scrub").value)));
  byId("speed").addEventListener("change", () => timer !== null && play());
  document.addEventListener("keydown", onKey);
}

const cost = result.cost === undefined ? "" : `; cost ${result.cost}, ${result.optimal ? "optimal" : "not proved optimal"}`;
const trust = result.rests_on && `This rests on the word of ${result.rests_on}.`;
const fallback = result.verdict === "unwinnable" ? `Refuted by the ${result.decided_by} formula.` : "";
document.title = `${result.game}: ${result.verdict}`;
byId("game").textContent = result.game === "uno" ? "UNO" : result.game;
byId("verdict").textContent = result.verdict;
byId("verdict").className = result.verdict;
byId("rules").textContent = result.rules + cost;
byId("reason").textContent = [table.caption ?? result.explanation ?? result.reason ?? fallback, trust].filter(Boolean).join("\n");
byId("controls").hidden = length === 0;
if (length > 0) connect();
view.fit();
go(0);
new ResizeObserver(() => {
  view.fit();
  view.show(false);
}).observe(byId("window"));
