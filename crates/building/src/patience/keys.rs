//! The rules as keys and values: how they are read, checked and written.

use base::input::{Document, Field, InputError, Prose};
use engine::IdleRule;
use engine::cards::{Card, MAX_CARDS};
use itertools::Itertools;
use serde_json::{Value, json};

use super::values::{Build, CHOSEN, DealTo, DealWhen, Direction, Goal, Lift, Refill, Rules, Spaces, UpBy, UpOrder};

const MOST_RESERVE_PILES: u64 = 1000;

/// A rule whose value is one of a few words.
pub(super) trait Choice: Copy + PartialEq + 'static {
    const WORDS: &'static [(&'static str, Self)];

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|&&(_, value)| value == self).expect("every value has a word").0
    }
}

macro_rules! choices {
    ($($rule:ident { $($word:literal => $value:ident),+ })+) => {
        $(impl Choice for $rule {
            const WORDS: &'static [(&'static str, Self)] = &[$(($word, Self::$value)),+];
        })+
    };
}

choices! {
    Build {
        "alternate" => Alternate, "suit" => Suit, "colour" => Colour, "other-suit" => OtherSuit, "any" => Any,
        "none" => None, "waste" => Waste
    }
    Direction { "down" => Down, "up-or-down" => UpOrDown }
    Lift {
        "one" => One, "sequence" => Sequence, "suit-sequence" => SuitSequence, "any" => Any,
        "whole-column" => WholeColumn, "top-or-column" => TopOrColumn, "whole-sequence" => WholeSequence,
        "restricted-sequence" => RestrictedSequence
    }
    Spaces { "any" => Any, "kings" => Kings, "none" => None, "waste" => Waste, "reserve" => Reserve }
    Refill { "none" => None, "reserve" => Reserve, "waste" => Waste }
    Goal { "cards" => Cards, "suits" => Suits, "columns" => Columns }
    UpBy { "suit" => Suit, "any" => Any, "colour" => Colour, "alternate" => Alternate }
    UpOrder { "ascending" => Ascending, "both-ends" => BothEnds, "steps" => Steps }
    DealTo { "waste" => Waste, "columns" => Columns, "reserve" => Reserve }
    DealWhen { "any-time" => AnyTime, "no-space" => NoSpace, "stuck" => Stuck, "waste-empty" => WasteEmpty }
}

/// The first so many of [`Rules::entries`] are always written. A text that has them all states its rules in full, so
/// a later key that it lacks has its default, whatever its preset has come to mean.
const ALWAYS_WRITTEN: usize = 13;

pub(super) fn states_all_rules(document: &Document) -> bool {
    Rules::default().entries()[..ALWAYS_WRITTEN].iter().all(|(key, _)| document.states(key))
}

/// The value among `words` that `field` names, in any letter case and with any spacing.
pub(super) fn choose<T: Clone>(field: &Field, words: &[(&str, T)]) -> Result<T, InputError> {
    let written = Prose::letters(&field.word().map(|word| word.text).unwrap_or_default()).replace("color", "colour");
    let found = words.iter().find(|(word, _)| Prose::letters(word) == written);
    let choices = || words.iter().map(|(word, _)| word).join(", ");
    found.map(|(_, value)| value.clone()).ok_or_else(|| field.expected(format_args!("one of {}", choices())))
}

/// The suits that a key counts or names.
pub(super) fn read_suits(field: &Field) -> Result<Vec<u32>, InputError> {
    let word = field.word()?;
    if word.text.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return Ok((1..=read_count(field, 1)? as u32).collect());
    }
    let suits = Card::parse_suits(&word.text).ok().filter(|suits| !suits.is_empty() && suits.iter().all_unique());
    suits.ok_or_else(|| field.expected("a whole number, or different suits such as SH"))
}

pub(super) fn read_count(field: &Field, least: u64) -> Result<usize, InputError> {
    field.number(least..=MAX_CARDS as u64).map(|number| number as usize)
}

/// The rules that a text or flags state, kept so that a complaint can point at one.
#[derive(Default)]
pub(super) struct Stated<'a> {
    fields: Vec<(&'static str, Field<'a>)>,
    /// `base` is `random`, which leaves it to the cards.
    pub(super) has_random_base: bool,
}

impl<'a> Stated<'a> {
    pub(super) fn take_key(&mut self, document: &mut Document<'a>, key: &'static str) -> Option<Field<'a>> {
        document.take(key).inspect(|&field| self.fields.push((key, field)))
    }

    /// Takes every rule out of `document`, and changes `rules` by it.
    pub(super) fn take_rules(&mut self, document: &mut Document<'a>, rules: &mut Rules) -> Result<(), InputError> {
        if states_all_rules(document) {
            *rules = Rules { base: rules.base, ..Rules::default() };
        }
        for (key, _) in rules.entries() {
            // JSON's null is no limit here, and not a missing key.
            if key == "redeals" && document.has(key) {
                rules.redeals = None;
            }
            match self.take_key(document, key) {
                Some(field) if key == "base" && choose(&field, &[("random", ())]).is_ok() => {
                    self.has_random_base = true
                }
                Some(field) => rules.set(key, &field)?,
                None => {}
            }
        }
        Ok(())
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.fields.iter().any(|(stated, _)| *stated == key)
    }

    /// An error at the first of `keys` that is stated.
    pub(super) fn error(&self, keys: &[&str], message: impl Into<String>) -> InputError {
        match keys.iter().find_map(|key| self.fields.iter().find(|(stated, _)| stated == key)) {
            Some((_, field)) => field.error(message),
            None => InputError::new(message),
        }
    }
}

impl Rules {
    /// Every key with its value, in the order in which they are written.
    pub(super) fn entries(&self) -> [(&'static str, Value); 19] {
        [
            ("build", json!(self.build.word())),
            ("lift", json!(self.lift.word())),
            ("spaces", json!(self.spaces.word())),
            ("refill", json!(self.refill.word())),
            ("cells", json!(self.cells)),
            ("goal", json!(self.goal.word())),
            ("base", if self.base == CHOSEN { json!("chosen") } else { json!(self.base) }),
            ("worry_back", json!(self.worry_back)),
            ("deal_to", json!(self.deal_to.word())),
            ("deal_when", json!(self.deal_when.word())),
            ("draw", json!(self.draw)),
            ("redeals", json!(self.redeals)),
            ("stacked_reserve", json!(self.stacked_reserve)),
            ("reserve_piles", json!(self.reserve_piles)),
            ("direction", json!(self.direction.word())),
            ("wrap", json!(self.wrap)),
            ("up_by", json!(self.up_by.word())),
            ("up_order", json!(self.up_order.word())),
            ("gather", json!(self.gather)),
        ]
    }

    /// The entries with which an instance states these rules in full.
    pub(super) fn written(&self) -> impl Iterator<Item = (&'static str, Value)> + use<> {
        let entries = self.entries().into_iter().zip(Self::default().entries()).enumerate();
        entries.filter(|(index, (ours, usual))| *index < ALWAYS_WRITTEN || ours != usual).map(|(_, (ours, _))| ours)
    }

    /// The keys and values in which these rules differ from `others`, as the text form writes them.
    pub(super) fn changes_from(&self, others: &Self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let changed = self.entries().into_iter().zip(others.entries()).filter(|(ours, theirs)| ours != theirs);
        changed.map(|((key, value), _)| (key, value_text(&value)))
    }

    /// The rules that differ from the default, and that a layout with or without these piles gives no effect,
    /// each with the cause.
    pub(super) fn idle(&self, has_stock: bool, has_reserve: bool) -> Vec<(&'static str, &'static str)> {
        let is_drawn = self.deal_to == DealTo::Waste;
        let has_reserve = has_reserve || has_stock && self.deal_to == DealTo::Reserve;
        let cause = |key: &str, value: &str| match (key, value) {
            ("stacked_reserve" | "reserve_piles", _) | ("refill", "reserve") if !has_reserve => {
                Some("there is no reserve")
            }
            ("gather", _) if self.redeals == Some(0) => Some("no redeal is allowed"),
            ("redeals", _) if self.gather > 0 => None,
            ("draw" | "redeals" | "deal_to" | "deal_when", _) | ("refill" | "spaces", "waste") if !has_stock => {
                Some(IdleRule::NO_STOCK)
            }
            ("draw" | "redeals", _) if !is_drawn => Some("the stock is dealt, and not drawn"),
            ("deal_when", "no-space" | "stuck") if is_drawn => Some("the stock is turned onto the waste"),
            _ => None,
        };
        let changed = self.changes_from(&Self::default());
        changed.filter_map(|(key, value)| Some((key, cause(key, &value)?))).collect()
    }

    fn set(&mut self, key: &str, field: &Field) -> Result<(), InputError> {
        match key {
            "build" => self.build = choose(field, Build::WORDS)?,
            "lift" => self.lift = choose(field, Lift::WORDS)?,
            "spaces" => self.spaces = choose(field, Spaces::WORDS)?,
            "refill" => self.refill = choose(field, Refill::WORDS)?,
            "cells" => self.cells = read_count(field, 0)?,
            "goal" => self.goal = choose(field, Goal::WORDS)?,
            "base" if choose(field, &[("chosen", ())]).is_ok() => self.base = CHOSEN,
            "base" => {
                let rank = Card::parse_rank(field.word()?.text.trim());
                self.base = rank.ok_or_else(|| field.expected("a rank such as A, 7 or J, or random, or chosen"))?;
            }
            "worry_back" => self.worry_back = field.flag()?,
            "deal_to" => self.deal_to = choose(field, DealTo::WORDS)?,
            "deal_when" => self.deal_when = choose(field, DealWhen::WORDS)?,
            "draw" => self.draw = read_count(field, 1)?,
            "redeals" => self.redeals = field.limit(MAX_CARDS)?,
            "stacked_reserve" => self.stacked_reserve = field.flag()?,
            "reserve_piles" => self.reserve_piles = field.number(1..=MOST_RESERVE_PILES)? as usize,
            "direction" => self.direction = choose(field, Direction::WORDS)?,
            "wrap" => self.wrap = field.flag()?,
            "up_by" => self.up_by = choose(field, UpBy::WORDS)?,
            "up_order" => self.up_order = choose(field, UpOrder::WORDS)?,
            "gather" => self.gather = read_count(field, 0)?,
            _ => unreachable!("the keys are those of `entries`"),
        }
        Ok(())
    }
}

/// A rule's value as the text form writes it.
pub(super) fn value_text(value: &Value) -> String {
    match value {
        Value::Null => "unlimited".into(),
        Value::Bool(is_set) => if *is_set { "yes" } else { "no" }.into(),
        Value::String(word) => word.clone(),
        number => number.to_string(),
    }
}
