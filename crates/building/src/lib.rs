//! Building games: the rule language, and Klondike and Scorpion, which have methods of their own.

pub mod klondike;
pub mod patience;
pub mod scorpion;
