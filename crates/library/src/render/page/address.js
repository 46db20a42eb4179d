// Keeps the page's state in its address, so that a reload or a link finds the same place.

// Browsers refuse to change the address more than about three times a second for long.
const REST = 400;
const LONGEST_BURST = 20;
let burst = 0;
/** @type {string | undefined} */
let heldBack;

/** @returns {number} */
export const playedInAddress = () => Number(/^#played=(\d+)$/.exec(location.hash)?.[1] ?? 0);

/**
 * @param {string} hash
 * @param {boolean} isNewVisit Whether the browser's Back button should lead to what the address holds now.
 */
export function keepInAddress(hash, isNewVisit = false) {
  if (isNewVisit && heldBack !== undefined) history.replaceState(null, "", withHash(heldBack));
  heldBack = burst < LONGEST_BURST || isNewVisit ? undefined : hash;
  if (heldBack !== undefined || withHash(hash) === location.href) return;
  if (burst++ === 0) setTimeout(rest, REST);
  if (isNewVisit) history.pushState(null, "", withHash(hash));
  else history.replaceState(null, "", withHash(hash));
}

/** @param {string} hash */
const withHash = (hash) => location.href.split("#")[0] + hash;

function rest() {
  if (--burst > 0) setTimeout(rest, REST);
  if (heldBack !== undefined) keepInAddress(heldBack);
}

// The reader has gone to another address, which must not be overwritten.
addEventListener("popstate", () => {
  heldBack = undefined;
});
