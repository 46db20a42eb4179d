// The drawing that the site shares with the replay page.
export { keepInAddress } from "../../crates/library/src/render/page/address.js";
export { byId, html, switchOff } from "../../crates/library/src/render/page/elements.js";
export { Game, noHighlight, ownTransfers } from "../../crates/library/src/render/page/game.js";
export { asSentences, fillHeading, reasonParagraphs } from "../../crates/library/src/render/page/heading.js";
export { connectZoom, onClicks, onKeys } from "../../crates/library/src/render/page/keys.js";
export { Layout } from "../../crates/library/src/render/page/layout.js";
export { MoveList } from "../../crates/library/src/render/page/moves.js";
export { capitalised, gameTitle, hasPile, RULES, type Rule, ruleInForce } from "../../crates/library/src/render/page/rules.js";
export type * from "../../crates/library/src/render/page/scene.js";
export { flightBetween, Stage } from "../../crates/library/src/render/page/stage.js";
export { FLYING } from "../../crates/library/src/render/page/view.js";
export { Wording } from "../../crates/library/src/render/page/wording.js";
