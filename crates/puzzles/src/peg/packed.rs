//! Positions on boards of up to 64 holes as one word, for the searches.

use itertools::Itertools;

/// One bit for each hole with a peg.
pub(super) type Pegs = u64;

pub(super) fn bits(holes: impl IntoIterator<Item = usize>) -> Pegs {
    holes.into_iter().fold(0, |pegs, hole| pegs | 1 << hole)
}

pub(super) fn packed(pegs: &[bool]) -> Pegs {
    bits(pegs.iter().positions(|&peg| peg))
}
