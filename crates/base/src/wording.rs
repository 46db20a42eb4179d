//! Small helpers for messages.

use std::fmt::Display;

use itertools::Itertools;

/// The most items that a message lists.
const LISTED: usize = 16;

/// "1 move", "2 moves".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a, b, c", or the first few and how many more there are.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter().fuse();
    let first = items.by_ref().take(LISTED).join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
