//! Building games: the rule language, and Klondike and Scorpion, which have methods of their own.

mod convert;
pub mod klondike;
pub mod patience;
pub mod scorpion;
