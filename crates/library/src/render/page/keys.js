// The keys and buttons that the replay page and the site share.
import { byId } from "./elements.js";
/** @import { Stage } from "./stage.js" */

/** @typedef {Record<string, () => void>} Actions */

/** @type {Record<string, number[]>} */
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Keys work wherever the focus is, unless that is in a form.
 * @param {(event: KeyboardEvent, target: HTMLElement) => (() => void) | undefined} actionFor What a key does, if anything.
 */
export function onKeys(actionFor) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const isForOthers = event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented || target.closest("form");
    const action = isForOthers ? undefined : actionFor(event, target);
    if (!action) return;
    event.preventDefault();
    // Some browsers let a menu act on a key even so.
    if (target.matches("select")) target.blur();
    action();
  });
}

/**
 * @param {Record<string, string>} keyOfButton
 * @param {Actions} actions
 */
export function onClicks(keyOfButton, actions) {
  for (const [id, key] of Object.entries(keyOfButton)) byId(id).addEventListener("click", () => actions[key]());
}

/** @param {Stage} stage */
export function connectZoom(stage) {
  const zoomIn = () => stage.zoom(1);
  /** @type {Actions} */
  const actions = { "+": zoomIn, "=": zoomIn, "-": () => stage.zoom(-1), 0: () => stage.fit() };
  onClicks({ "zoom-in": "+", "zoom-out": "-", "zoom-fit": "0" }, actions);
  onKeys(({ key, shiftKey }) => (shiftKey && key in PANS ? () => stage.pan(PANS[key]) : actions[key]));
}
