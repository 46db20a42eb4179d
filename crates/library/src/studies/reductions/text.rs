//! A source of any problem: a text, whose question the user's own decider answers.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use base::input::{Error, Note};
use base::{Budget, Random, count};
use engine::Options;
use serde_json::Value;

use super::{Source, SourceAnswer};

/// Answers a source's own question. Any function from a text to yes or no is one.
pub trait Decider: Send + Sync {
    /// Whether the answer is yes.
    ///
    /// # Errors
    /// If the text is no source of this problem, or the budget is spent.
    fn decide(&self, text: &str, budget: &Budget) -> Result<bool, Error>;
}

impl<F: Fn(&str) -> Result<bool, Error> + Send + Sync> Decider for F {
    fn decide(&self, text: &str, _: &Budget) -> Result<bool, Error> {
        self(text)
    }
}

/// A text that solsat does not read. It is shrunk by leaving out lines.
///
/// ```
/// use std::sync::Arc;
/// use solsat::reductions::{TextSource, crosscheck};
/// use solsat::{Instance, Options};
///
/// // A false reduction, whose instance can always be won.
/// let reduction = |_: &TextSource| Ok(Instance::parse("Slots: 1", None)?);
/// let source = TextSource::new("odd").decided_by(Arc::new(|text: &str| Ok(text.len() % 2 == 0)));
/// assert!(crosscheck(&reduction, source, &Options::default())?.is_mismatch());
/// # Ok::<(), solsat::Error>(())
/// ```
#[derive(Clone)]
pub struct TextSource {
    text: String,
    decider: Option<Arc<dyn Decider>>,
}

impl TextSource {
    /// Its answer is unknown until it has a decider.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), decider: None }
    }

    /// The same text, whose answer is what `decider` says.
    #[must_use]
    pub fn decided_by(self, decider: Arc<dyn Decider>) -> Self {
        Self { decider: Some(decider), ..self }
    }
}

impl PartialEq for TextSource {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Debug for TextSource {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("TextSource").field(&self.text).finish()
    }
}

impl Source for TextSource {
    /// A decider gives only its word.
    type Witness = ();
    const WITNESS: &'static str = "witness";
    const EXTENSION: &'static str = "txt";

    fn parse(text: &str) -> Result<(Self, Vec<Note>), Error> {
        Ok((Self::new(text), Vec::new()))
    }

    fn to_text(&self) -> String {
        self.text.clone()
    }

    fn describe(&self) -> String {
        count(self.parts(), "line")
    }

    fn decide(&self, options: &Options) -> Result<SourceAnswer<()>, Error> {
        let Some(decider) = &self.decider else { return Ok(SourceAnswer::Unknown) };
        Ok(if decider.decide(&self.text, &options.budget())? { SourceAnswer::Yes(()) } else { SourceAnswer::No })
    }

    fn check(&self, (): &()) -> Result<(), String> {
        let answer = self.decide(&Options::default()).map_err(|error| error.to_string())?;
        matches!(answer, SourceAnswer::Yes(())).then_some(()).ok_or_else(|| format!("the source is {}", answer.name()))
    }

    fn with_solution(&self, (): &()) -> (Self, Vec<i64>) {
        (self.clone(), Vec::new())
    }

    fn witness_json((): &()) -> Value {
        Value::Null
    }

    fn random(_: usize, _: bool, _: &mut Random, _: &Options) -> Result<Self, Error> {
        Err(Error::Usage("random sources of your own problem need a --generator".into()))
    }

    fn parts(&self) -> usize {
        self.text.lines().count()
    }

    fn without_parts(&self, parts: Range<usize>) -> Self {
        let lines = self.text.split_inclusive('\n').enumerate();
        let text = lines.filter(|(index, _)| !parts.contains(index)).map(|(_, line)| line).collect();
        Self { text, decider: self.decider.clone() }
    }

    fn simplifications(&self) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }
}
