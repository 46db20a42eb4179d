// Keeps the number of moves played in the page's address, so that a reload or a link finds the same place.

// Browsers refuse to change the address more than about three times a second for long.
const REST = 400;
let isResting = false;
let wantedHash = "";

export const playedInAddress = () => Number(/^#played=(\d+)$/.exec(location.hash)?.[1] ?? 0);

export function keepInAddress(played) {
  wantedHash = played === 0 ? "" : `#played=${played}`;
  if (!isResting) writeAddress();
}

function writeAddress() {
  isResting = wantedHash !== location.hash;
  if (!isResting) return;
  setTimeout(writeAddress, REST);
  history.replaceState(null, "", location.href.split("#")[0] + wantedHash);
}
