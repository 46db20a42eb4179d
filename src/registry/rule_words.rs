//! Finds a rule in a line that is not written as `Key: value`, and whether it is the rule in force.

use std::ops::Range;

use serde_json::Value;

use crate::input::{Prose, is_nearly};

/// In a longer line, or past its second word, a word that is nearly a key is more likely another word.
const MOST_WORDS_WITH_SLIP: usize = 4;
const NUMBERS: [&str; 6] = ["zero", "one", "two", "three", "four", "five"];

/// How people speak of one rule.
#[derive(Debug)]
pub(crate) struct RuleWords {
    pub(crate) key: &'static str,
    /// How the rule is written, for advice.
    pub(crate) spelling: &'static str,
    /// Its value when an instance's JSON has none.
    pub(crate) usual: &'static str,
    /// Other words and phrases that speak of it.
    pub(crate) synonyms: &'static [&'static str],
}

/// What a line says of a rule, compared with an instance. Later ones are worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mention {
    Agrees,
    /// It speaks of the rule, but not as a key with a value.
    Vague,
    Contradicts,
}

impl RuleWords {
    /// The worst that `prose` says of the rule in `instance`, which is canonical JSON.
    pub(super) fn mention(&self, prose: &Prose, instance: &Value) -> Option<Mention> {
        let (words, in_force) = (values(prose), self.value_in(instance));
        let judge = |span: Range<usize>, is_key: bool| {
            let after = words[span.end..].strip_prefix(&["is".to_owned()]).unwrap_or(&words[span.end..]);
            let before = &words[span.start.saturating_sub(1)..span.start];
            let is_denied = prose.0[..span.start].last().is_some_and(|word| word == "no" || word == "without");
            let comes_first = is_denied || starts_with_value(before) && !starts_with_value(after);
            match if comes_first { before } else { after } {
                said if said.starts_with(&in_force) || words[span] == in_force => Mention::Agrees,
                said if is_key && starts_with_value(said) => Mention::Contradicts,
                _ => Mention::Vague,
            }
        };
        let keys = self.keys_in(prose).map(|span| judge(span, true));
        keys.chain(self.synonyms.iter().flat_map(|phrase| prose.find(phrase)).map(|span| judge(span, false))).max()
    }

    /// Whether `written` is the rule's value in `instance`.
    pub(super) fn is_in_force(&self, written: &str, instance: &Value) -> bool {
        values(&Prose::of(written)) == self.value_in(instance)
    }

    /// Where the key stands, or else something that is nearly it.
    fn keys_in(&self, prose: &Prose) -> impl Iterator<Item = Range<usize>> {
        let (letters, length) = (self.key.replace('_', ""), prose.0.len());
        let spans = (0..2).flat_map(|start| [start..start + 1, start..start + 2]);
        let mut slips = spans.filter(move |span| {
            length <= MOST_WORDS_WITH_SLIP
                && prose.0.get(span.clone()).is_some_and(|run| is_nearly(&run.concat(), &letters))
        });
        let slip = if prose.has_any(&[self.key]) { None } else { slips.next() };
        prose.find(self.key).chain(slip)
    }

    fn value_in(&self, instance: &Value) -> Vec<String> {
        let value = &instance[self.key];
        values(&Prose::of(&if value.is_null() { self.usual.into() } else { value.to_string() }))
    }
}

/// The words, with one spelling for each value.
fn values(prose: &Prose) -> Vec<String> {
    let plain = |word: &String| match (word.as_str(), NUMBERS.iter().position(|name| name == word)) {
        (_, Some(number)) => number.to_string(),
        ("true" | "yes" | "on" | "with", _) => "1".into(),
        ("false" | "no" | "off" | "not" | "without", _) => "0".into(),
        ("infinite" | "inf", _) => "unlimited".into(),
        _ => word.clone(),
    };
    prose.0.iter().map(plain).collect()
}

fn starts_with_value(words: &[String]) -> bool {
    words.first().is_some_and(|word| word == "unlimited" || word == "any" || word.contains(char::is_numeric))
}
