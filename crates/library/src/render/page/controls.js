// Connects the buttons, the slider and the keys.
import { playedInAddress } from "./address.js";
import { byId } from "./elements.js";

const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PANELS = ["moves", "legend"];
// As in style.css, this is where the panels fit beside the board.
const wideWindow = matchMedia("(min-width: 900px) and (min-height: 501px)");

// Keys work wherever the focus is. `actionFor` gives what a key does, if anything.
function onKeys(actionFor) {
  document.addEventListener("keydown", (event) => {
    const action = event.altKey || event.ctrlKey || event.metaKey ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    // Some browsers let a menu act on a key even so.
    if (event.target.matches("select")) event.target.blur();
    action();
  });
}

function onClicks(keyOfButton, actions) {
  for (const [id, key] of Object.entries(keyOfButton)) byId(id).addEventListener("click", actions[key]);
}

// Space presses a button that was reached with Tab. A click leaves no button with the focus, so that Space still plays.
export function keepClicksFromFocusing() {
  document.addEventListener("mousedown", (event) => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
}

export function connectZoom(stage) {
  const zoomIn = () => stage.zoom(1);
  const actions = { "+": zoomIn, "=": zoomIn, "-": () => stage.zoom(-1), 0: () => stage.fit() };
  onClicks({ "zoom-in": "+", "zoom-out": "-", "zoom-fit": "0" }, actions);
  onKeys(({ key, shiftKey }) => (shiftKey && key in PANS ? () => stage.pan(PANS[key]) : actions[key]));
}

export function connectPlayer(player) {
  const stride = Math.max(10, Math.round(player.length / 50));
  const actions = {
    Home: () => player.jumpTo(0),
    PageUp: () => player.jumpBy(-stride),
    ArrowLeft: () => player.jumpBy(-1),
    " ": () => (player.isPlaying ? player.pause() : player.play()),
    ArrowRight: () => player.jumpBy(1),
    PageDown: () => player.jumpBy(stride),
    End: () => player.jumpTo(player.length),
  };
  const actionsInList = { ...actions, ArrowUp: actions.ArrowLeft, ArrowDown: actions.ArrowRight };
  onClicks({ first: "Home", back: "ArrowLeft", play: " ", step: "ArrowRight", last: "End" }, actions);
  onKeys(({ key, shiftKey, target }) => {
    if (shiftKey) return undefined;
    if (target.closest("#move-list")) return actionsInList[key];
    return key === " " && target.matches("button") ? undefined : actions[key];
  });
  byId("scrub").addEventListener("input", () => player.jumpTo(Number(byId("scrub").value)));
  byId("speed").addEventListener("change", () => player.isPlaying && player.play());
  addEventListener("hashchange", () => player.jumpTo(playedInAddress()));
}

// A wide window starts with both panels open. A small one starts with neither, and has room for one.
export function connectPanels(onOpened) {
  const setOpen = (panel, isOpen) => {
    byId(panel).hidden = !isOpen;
    byId(`show-${panel}`).setAttribute("aria-expanded", isOpen);
    if (isOpen) onOpened();
  };
  const reset = () => {
    for (const panel of PANELS) setOpen(panel, wideWindow.matches);
  };
  for (const panel of PANELS) {
    byId(`show-${panel}`).addEventListener("click", () => {
      const opens = byId(panel).hidden;
      if (!wideWindow.matches) reset();
      setOpen(panel, opens);
    });
  }
  wideWindow.addEventListener("change", reset);
  reset();
}
