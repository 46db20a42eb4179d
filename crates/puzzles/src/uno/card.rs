//! One UNO card.

use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card {
    pub colour: Arc<str>,
    pub number: u64,
}

impl Card {
    pub(super) fn matches(&self, other: &Self) -> bool {
        self.colour == other.colour || self.number == other.number
    }
}

impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.colour, self.number)
    }
}
