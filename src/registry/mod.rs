//! How a game declares its names, flags and readers, and the one type behind which any game is used.

mod dealer;
mod encoded;
mod erased;
mod flags;
pub(crate) mod foreign;
mod guess;
mod hint;
mod instance;
mod moves;
mod notation;
mod position;
mod preset;
mod reader;
mod registration;
mod report;
mod rule_words;
mod shuffle;
mod solution;
mod titles;

pub use dealer::Dealer;
pub use encoded::{Encoded, Form};
pub(crate) use flags::Settings;
pub use flags::{Flag, Flags};
pub(crate) use guess::names as preset_names;
#[cfg(test)]
pub(crate) use hint::advise;
pub use hint::{Advice, Blame, Hint, Outlook, Resume};
pub(crate) use instance::BuiltIn;
pub use instance::Instance;
pub(crate) use moves::{split_arrow, split_chain, split_sides};
pub(crate) use notation::Depict;
pub use notation::{Notation, StandardNotation};
pub use position::Position;
pub use preset::{Preset, RuleFile};
pub use reader::Reader;
pub use registration::Registration;
pub(crate) use registration::{Clues, Named};
pub use report::Report;
pub(crate) use rule_words::RuleWords;
pub use shuffle::Shuffle;
pub use solution::Solution;
