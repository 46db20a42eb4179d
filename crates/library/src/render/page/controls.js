// Connects the replay's buttons, its slider and its keys.
import { playedInAddress } from "./address.js";
import { byId } from "./elements.js";
import { onClicks, onKeys } from "./keys.js";
/** @import { Actions } from "./keys.js" */
/** @import { Player } from "./player.js" */

const PANELS = ["moves", "legend"];
// As in style.css, this is where the panels fit beside the board.
const wideWindow = matchMedia("(min-width: 900px) and (min-height: 501px)");

// Space presses a button that was reached with Tab. A click leaves no button with the focus, so that Space still plays.
export function keepClicksFromFocusing() {
  document.addEventListener("mousedown", (event) => {
    if (!(event.target instanceof Element && event.target.closest("button"))) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

/** @param {Player} player */
export function connectPlayer(player) {
  const stride = Math.max(10, Math.round(player.length / 50));
  /** @type {Actions} */
  const actions = {
    Home: () => player.jumpTo(0),
    PageUp: () => player.jumpBy(-stride),
    ArrowLeft: () => player.jumpBy(-1),
    " ": () => (player.isPlaying ? player.pause() : player.play()),
    ArrowRight: () => player.jumpBy(1),
    PageDown: () => player.jumpBy(stride),
    End: () => player.jumpTo(player.length),
  };
  /** @type {Actions} */
  const actionsInList = { ...actions, ArrowUp: actions.ArrowLeft, ArrowDown: actions.ArrowRight };
  onClicks({ first: "Home", back: "ArrowLeft", play: " ", step: "ArrowRight", last: "End" }, actions);
  onKeys(({ key, shiftKey }, target) => {
    if (shiftKey) return undefined;
    if (target.closest("#move-list")) return actionsInList[key];
    return key === " " && target.matches("button, summary") ? undefined : actions[key];
  });
  /** @type {HTMLInputElement} */
  const scrub = byId("scrub");
  scrub.addEventListener("input", () => player.jumpTo(scrub.valueAsNumber));
  byId("speed").addEventListener("change", () => player.isPlaying && player.play());
  addEventListener("hashchange", () => player.jumpTo(playedInAddress()));
}

/**
 * A wide window starts with both panels open. A small one starts with neither, and has room for one.
 * @param {() => void} onOpened
 */
export function connectPanels(onOpened) {
  /** @type {(panel: string, isOpen: boolean) => void} */
  const setOpen = (panel, isOpen) => {
    byId(panel).hidden = !isOpen;
    byId(`show-${panel}`).setAttribute("aria-expanded", String(isOpen));
    if (isOpen) onOpened();
  };
  const reset = () => {
    for (const panel of PANELS) setOpen(panel, wideWindow.matches);
  };
  for (const panel of PANELS) {
    byId(`show-${panel}`).addEventListener("click", () => {
      const opens = Boolean(byId(panel).hidden);
      if (!wideWindow.matches) reset();
      setOpen(panel, opens);
    });
  }
  wideWindow.addEventListener("change", reset);
  reset();
}
