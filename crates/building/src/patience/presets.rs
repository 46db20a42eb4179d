//! The building games that ship in the program.

use engine::{Preset, presets};

pub(super) const PRESETS: &[Preset] = presets! {
    "alina" "alpha-star" "american-canister" "american-toad" "bakers-game" "beleaguered-castle" "british-canister"
    "canfield" "canfield-arbitrary-built-moves" "canfield-auto-reserve-then-waste" "canfield-partial-piles-restricted"
    "canfield-strict" "castles-of-spain" "chameleon" "default" "delta-star" "duchess" "east-haven" "eight-off"
    "eight-off-any-card-spaces" "fan" "flower-garden" "fore-cell" "fore-cell-same-suit" "fortunes-favor" "forty-thieves"
    "free-cell" "free-cell-0-cell" "free-cell-1-cell" "free-cell-2-cell" "free-cell-3-cell" "free-cell-4-pile"
    "free-cell-5-pile" "free-cell-6-pile" "free-cell-7-pile" "gargantua" "gargantua-redeal" "king-albert"
    "klondike-arbitrary-built-moves" "klondike-deal-1" "klondike-deal-1-arbitrary-built-moves"
    "klondike-deal-1-partial-piles-restricted" "klondike-deal-3" "klondike-partial-piles-restricted" "klondike-reserve"
    "klondike-two-deck-9" "limited" "lucas" "maria" "mrs-mop" "northwest-territory"
    "northwest-territory-arbitrary-built-moves" "northwest-territory-partial-piles-restricted" "one-cell" "raglan"
    "rank-and-file" "russian" "scorpion-suits-leave" "scotch-patience" "seahaven-towers" "siegecraft" "simple-simon"
    "somerset" "spanish-patience" "spider" "spider-1-suit" "spider-2-suits" "spiderette" "streets" "streets-and-alleys"
    "stronghold" "thirty" "thirtysix" "trigon" "two-cell" "ultra-klondike-2-deck" "wasp" "will-o-the-wisp" "yukon"
};
