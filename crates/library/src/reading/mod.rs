//! From a text to an instance: which game it is, under which rules, and what is asked of it.

mod guess;
mod reader;
mod record;
mod rule_file;
#[cfg(test)]
mod tests;
mod titles;
mod view;

pub use reader::Reader;
pub(crate) use record::Question;
pub use rule_file::RuleFile;
pub use view::View;
