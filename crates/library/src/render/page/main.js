// Builds the replay page from its data.
import { playedInAddress } from "./address.js";
import { connectPanels, connectPlayer, keepClicksFromFocusing } from "./controls.js";
import { byId } from "./elements.js";
import { Game } from "./game.js";
import { costInWords, fillHeading, reasonParagraphs } from "./heading.js";
import { connectZoom } from "./keys.js";
import { Layout } from "./layout.js";
import { fillLegend } from "./legend.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { Wording } from "./wording.js";
/** @import { Result, Scene } from "./scene.js" */

/** @param {Scene & { result: Result }} scene */
function start(scene) {
  const { result, table } = scene;
  const game = new Game(table);
  const wording = new Wording(table);
  const ending = [table.ending, costInWords(result)].filter(Boolean).join(" ");
  const hasMoves = table.turns.length > 0;
  document.body.classList.toggle("still", !hasMoves);
  document.body.classList.toggle("reasoned", !hasMoves || result.verdict === "unwinnable");
  fillHeading(scene, result.verdict);
  byId("reason").append(...reasonParagraphs(result, table, wording));
  fillLegend(table);
  const stage = new Stage({ layout: new Layout(table, game), wording });
  keepClicksFromFocusing();
  connectZoom(stage);
  if (hasMoves) {
    const player = new Player(stage, wording, ending, result.verdict === "winnable" ? "Won" : "Lost");
    connectPlayer(player);
    connectPanels(() => player.moves.show(game.played));
    player.jumpTo(playedInAddress());
    return;
  }
  if (result.verdict === "winnable") {
    byId("next").textContent = "Won without a move";
    byId("ending").textContent = ending;
  }
  byId("legend").hidden = byId("legend-list").childElementCount === 0;
  stage.show();
}

start(JSON.parse(byId("data").textContent));
