//! The names of the shortcuts.

use std::fmt;
use std::str::FromStr;

use base::quoted;
use serde::{Deserialize, Serialize};

/// A way to leave out positions that never leaves out every win. `docs/reference/certificates.md` says which games
/// take each, and where its argument is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Shortcut {
    /// The stock is drawn only in order to play a card.
    DrawsOnDemand,
    /// A card that no other can need goes up at once.
    SafeFoundations,
    /// Part of a sequence moves only if the card under it can then go up or into a cell.
    WholeSequences,
    /// A card goes to a cell only to uncover one that the next move needs.
    CellsOnDemand,
    /// A card of an open reserve goes to a column only if the next move lays another on it.
    ReserveOnDemand,
    /// A position in which some card can never leave where it lies is lost.
    Deadlocks,
    /// A game in which suits are built in the columns is lost if it would be with all cards of one suit.
    OneSuit,
    /// A building game is lost if it would be when cards that build alike could change places once they have moved.
    Blanks,
    /// Golf is lost if the ranks that are left cannot follow each other.
    RankCounts,
    /// Golf with no stock is lost if it cannot be played backwards.
    Backwards,
    /// A free king leaves the pyramid at once.
    FreeKings,
    /// Pyramid is lost if it would be with every card of the stock free.
    FreeTalon,
    /// Accordion is lost if its cards fall into two groups with no rank or suit in common.
    TwoGroups,
    /// A peg position is lost if a pagoda function weighs it below the goal.
    Pagodas,
    /// Groups of pegs that can never come within a jump of each other are played apart.
    Parts,
}

const NAMES: &[(Shortcut, &str)] = &[
    (Shortcut::DrawsOnDemand, "draws_on_demand"),
    (Shortcut::SafeFoundations, "safe_foundations"),
    (Shortcut::WholeSequences, "whole_sequences"),
    (Shortcut::CellsOnDemand, "cells_on_demand"),
    (Shortcut::ReserveOnDemand, "reserve_on_demand"),
    (Shortcut::Deadlocks, "deadlocks"),
    (Shortcut::OneSuit, "one_suit"),
    (Shortcut::Blanks, "blanks"),
    (Shortcut::RankCounts, "rank_counts"),
    (Shortcut::Backwards, "backwards"),
    (Shortcut::FreeKings, "free_kings"),
    (Shortcut::FreeTalon, "free_talon"),
    (Shortcut::TwoGroups, "two_groups"),
    (Shortcut::Pagodas, "pagodas"),
    (Shortcut::Parts, "parts"),
];

impl Shortcut {
    /// Every shortcut of every game.
    pub fn all() -> Vec<Self> {
        NAMES.iter().map(|&(shortcut, _)| shortcut).collect()
    }

    /// The largest groups of these that a closed set can take together. Only the last has `blanks`, which may let a lost
    /// game be won.
    #[doc(hidden)]
    pub fn selections(sound: &[Self]) -> Vec<Vec<Self>> {
        let without = |left_out: &[Self]| sound.iter().copied().filter(|taken| !left_out.contains(taken)).collect();
        let mut selections: Vec<Vec<Self>> = vec![without(&[Self::Blanks])];
        selections.extend(sound.contains(&Self::Blanks).then(|| without(&[Self::SafeFoundations, Self::Deadlocks])));
        selections.retain(|selection| !selection.is_empty());
        selections
    }

    /// The shortcut with this name, or every one for `all`.
    ///
    /// # Errors
    /// Lists the names.
    pub fn named(name: &str) -> Result<Vec<Self>, String> {
        if name == "all" { Ok(Self::all()) } else { Ok(vec![name.parse()?]) }
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(NAMES.iter().find(|(shortcut, _)| shortcut == self).expect("each has a name").1)
    }
}

impl FromStr for Shortcut {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        match NAMES.iter().find(|(_, name)| *name == written.trim().replace('-', "_")) {
            Some(&(shortcut, _)) => Ok(shortcut),
            None => {
                let names: Vec<_> = NAMES.iter().map(|&(_, name)| name).collect();
                Err(format!("{} is not a shortcut; they are {}", quoted(written), names.join(", ")))
            }
        }
    }
}

impl From<Shortcut> for String {
    fn from(shortcut: Shortcut) -> Self {
        shortcut.to_string()
    }
}

impl TryFrom<String> for Shortcut {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
