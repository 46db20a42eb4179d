//! Playing cards and decks, for the built-in card games and for your own.

mod board;
mod card;
mod deck;
mod depict;
mod draw;
mod heap;
mod lines;
mod places;
mod pysol;
mod single_deck;
mod stuck;
mod tableau;
mod talon_order;
mod talon_steps;
mod target;
mod unseen;

pub(crate) use board::{
    CardReader, Column, Shape, card_line, cards_json, column_words, columns_json, columns_text, nested_words,
    pile_words,
};
pub use card::Card;
pub(crate) use card::MAX_CARDS;
pub use deck::{Deck, Spaces};
pub(crate) use depict::{FAN_ACROSS, pieces};
pub(crate) use draw::{adorn_card, draw_columns};
pub(crate) use heap::{Heap, place_text, rows_json};
pub(crate) use lines::{check_lines, is_labelled, looks_like_column};
pub(crate) use places::{Rows, is_no_card};
pub use pysol::PysolNumber;
pub(crate) use single_deck::{DeckKeys, MOST_IN_ONE_DECK, Resized, read_size};
pub(crate) use stuck::{MOST_TASKS, Needs, Task, claim_of};
pub(crate) use tableau::{Obstacle, Support, Tableau};
pub(crate) use talon_order::Talon;
pub(crate) use talon_steps::{TalonCard, turn_talon};
pub(crate) use target::Target;
pub(crate) use unseen::is_unseen;
