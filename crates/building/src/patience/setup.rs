//! What a rule file holds: a deck, the rules and a layout. Flags change it as further keys would.

use std::sync::OnceLock;

use base::count;
use base::input::{Document, InputError};
use engine::cards::{Card, Deck, Usual};
use engine::{Preset, key_line};
use itertools::Itertools;

use super::keys::{Choice, Stated, read_count, read_suits, value_text};
use super::layout::{Layout, Started};
use super::presets::PRESETS;
use super::pysol::PysolDeal;
use super::values::{Build, CHOSEN, DealTo, DealWhen, Direction, Goal, Lift, Refill, Rules, Spaces, UpBy, UpOrder};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RuleSet {
    pub(super) preset: Option<&'static str>,
    pub(super) deck: Deck,
    pub(super) rules: Rules,
    /// The rank of the first card dealt takes the place of the rules' base.
    pub(super) has_random_base: bool,
    pub(super) layout: Layout,
    pub(super) pysol: PysolDeal,
}

impl Default for RuleSet {
    fn default() -> Self {
        Self {
            preset: None,
            deck: Deck::new(13, 1..=4).expect("it is the usual deck"),
            rules: Rules::default(),
            has_random_base: false,
            layout: Layout::default(),
            pysol: PysolDeal::default(),
        }
    }
}

impl RuleSet {
    pub(super) fn of(preset: &Preset) -> Self {
        // A survey or a batch asks for the same one with each deal.
        static READ: [OnceLock<RuleSet>; PRESETS.len()] = [const { OnceLock::new() }; PRESETS.len()];
        let index = PRESETS.iter().position(|known| known.name == preset.name).expect("it is a building game");
        READ[index].get_or_init(|| Self { preset: Some(preset.name), ..Self::of_checked(preset.text) }).clone()
    }

    pub(super) fn find(name: &str) -> Option<Self> {
        Preset::find(PRESETS, name).map(Self::of)
    }

    pub(super) fn named(name: &str) -> Result<Self, String> {
        Self::find(name).ok_or_else(|| Preset::unknown("preset", name, PRESETS))
    }

    /// For a preset's text, or one that [`RuleSet::to_text`] wrote.
    pub(super) fn of_checked(text: &str) -> Self {
        let read = Document::parse(text).and_then(|mut document| Self::default().changed(&mut document));
        read.expect("the rule file has been checked")
    }

    /// This setup with the keys of `document`, which must have no others. Sizes that it does not state
    /// give way to those that it does.
    pub(super) fn changed(mut self, document: &mut Document) -> Result<Self, InputError> {
        let (old, mut stated) = (self.clone(), Stated::default());
        let mut size = |key| stated.take_key(document, key).map(|field| read_count(&field, 1)).transpose();
        let (ranks, decks) = (size("ranks")?, size("decks")?);
        let named =
            stated.take_key(document, "suits").map_or(Ok(old.deck.suits().into()), |field| read_suits(&field))?;
        stated.take_rules(document, &mut self.rules)?;
        self.layout.take(document, &mut stated)?;
        let (pysol, pysol_rules) = (document.take_unlisted("pysol"), document.take_unlisted("pysol_rules"));
        document.finish()?;

        let at_deck = |message| stated.error(&["decks", "suits", "ranks"], message);
        let suits = named.len();
        let decks = decks.or(old.decks_for(suits)).ok_or_else(|| {
            at_deck(format!(
                "{} cannot make up this game's {} cards; give `decks` too",
                count(suits, "suit"),
                old.deck.len()
            ))
        })?;
        let deck = Deck::new(ranks.map_or(old.deck.ranks(), |ranks| ranks as u32), named);
        self.deck = deck.and_then(|deck| deck.times(decks)).map_err(at_deck)?;
        self.has_random_base = stated.has_random_base || old.has_random_base && !stated.has("base");
        stated.check(&self.rules, &self.deck)?;
        self.resize(&old, &stated);
        self.check_layout(&stated)?;
        if self.layout != old.layout || self.deck.len() != old.deck.len() {
            self.pysol = PysolDeal::default();
        }
        self.pysol.keep_rules(|key| !stated.has(key));
        self.pysol.read(pysol, pysol_rules, self.deck.len())?;
        Ok(self)
    }

    /// Whether the suits are not the first so many.
    pub(super) fn has_named_suits(&self) -> bool {
        self.deck.suits().last() != Some(&(self.deck.suits().len() as u32))
    }

    /// How many decks go with so many suits. Spider and its kin keep their number of cards.
    pub(super) fn decks_for(&self, suits: usize) -> Option<usize> {
        let whole_suits = self.deck.suits().len() * self.deck.copies();
        match self.rules {
            Rules { goal: Goal::Suits, lift: Lift::SuitSequence, .. } => {
                whole_suits.is_multiple_of(suits).then(|| whole_suits / suits)
            }
            _ => Some(self.deck.copies()),
        }
    }

    /// How many cards of `deck` are taken out for the foundations before the others are dealt.
    pub(super) fn on_foundations_of(&self, deck: &Deck) -> usize {
        let all = self.rules.foundation_count(deck) / if self.rules.up_order == UpOrder::BothEnds { 2 } else { 1 };
        match self.layout.foundations {
            Started::None | Started::Dealt => 0,
            Started::One => 1,
            Started::All => all,
            Started::AllButOne => all - 1,
        }
    }

    fn on_foundations(&self) -> usize {
        self.on_foundations_of(&self.deck)
    }

    /// How many cards the layout gives a place outside the columns.
    fn set_aside(&self) -> usize {
        self.on_foundations() + self.layout.in_cells + self.layout.reserve + self.layout.stock.unwrap_or(0)
    }

    fn try_heights(&self) -> Result<Vec<usize>, String> {
        let (needed, cards) = (self.set_aside(), self.deck.len());
        let too_many =
            || format!("the foundations, cells, reserve and stock take {needed} cards, but the deck has {cards}");
        self.layout.column_heights(cards.checked_sub(needed).ok_or_else(too_many)?)
    }

    pub(super) fn heights(&self) -> Vec<usize> {
        self.try_heights().expect("the layout has been checked")
    }

    pub(super) fn usual_columns(&self) -> Usual {
        let size = |(column, height)| (height, self.layout.face_down_in(column, height));
        Usual {
            deals: vec![self.heights().into_iter().enumerate().map(size).collect()],
            fixes_width: !self.layout.has_any_width,
        }
    }

    pub(super) fn stock_size(&self) -> usize {
        self.layout.stock.unwrap_or_else(|| self.deck.len() - self.set_aside() - self.layout.pattern_size())
    }

    fn resize(&mut self, old: &Self, stated: &Stated) {
        let cards = self.deck.len();
        let scaled = |size: usize| (size as u64 * cards as u64 / old.deck.len() as u64) as usize;
        if !stated.has("in_cells") {
            self.layout.in_cells = self.layout.in_cells.min(self.rules.cells).min(cards - self.on_foundations());
        }
        if !stated.has("reserve") {
            self.layout.reserve = scaled(old.layout.reserve);
        }
        let keeps_columns = !stated.has("columns") && !stated.has("heights");
        if !stated.has("stock") && (old.layout.stock.is_some() || keeps_columns && self.try_heights().is_err()) {
            self.layout.stock = Some(0);
            self.layout.stock = Some(scaled(old.stock_size()).min(cards.saturating_sub(self.set_aside())));
        }
        if !stated.has("heights") && self.layout.stock.is_some() {
            self.layout.refit(cards.saturating_sub(self.set_aside()));
        }
    }

    fn check_layout(&self, stated: &Stated) -> Result<(), InputError> {
        let (Self { layout, rules, .. }, sizes) =
            (self, ["heights", "stock", "reserve", "columns", "in_cells", "ranks"]);
        let heights = self.try_heights().map_err(|message| stated.error(&sizes, message))?;
        if stated.has("face_down") {
            layout.check_face_down(&heights).map_err(|message| stated.error(&["face_down"], message))?;
        }
        if layout.in_cells > rules.cells {
            let message = format!("`in_cells` is {}, but `cells` is only {}", layout.in_cells, rules.cells);
            return Err(stated.error(&["in_cells"], message));
        }
        if layout.foundations != Started::None && rules.goal != Goal::Cards {
            let message = "single cards start on the foundations only under the goal `cards`; \
                set `foundations` to none, or `goal` to cards";
            return Err(stated.error(&["foundations", "goal"], message));
        }
        if layout.foundations != Started::None && rules.base == CHOSEN && !self.has_random_base {
            let message = "no card starts on a foundation if the player chooses the base; set `foundations` to none";
            return Err(stated.error(&["foundations", "base"], message));
        }
        if rules.up_order != UpOrder::Ascending && matches!(layout.foundations, Started::AllButOne | Started::Dealt) {
            let message =
                "not every card of the base rank starts a foundation here; set `foundations` to none, one or all";
            return Err(stated.error(&["foundations", "up_order"], message));
        }
        if rules.gather > 0 || rules.base == CHOSEN {
            self.lay_out_in_rows(self.deck.cards().collect()).check(stated, &[None; 5])?;
        }
        Ok(())
    }

    /// A rule file that states every key, each with its choices.
    pub(super) fn to_text(&self) -> String {
        let suits = match self.has_named_suits() {
            true => self.deck.suits().iter().map(|&suit| Card::suit_name(suit)).collect(),
            false => self.deck.suits().len().to_string(),
        };
        let deck =
            [("ranks", self.deck.ranks().to_string()), ("suits", suits), ("decks", self.deck.copies().to_string())];
        let rules = self.rules.entries().map(|(key, value)| match key {
            "base" if self.has_random_base => (key, "random".into()),
            _ => (key, value_text(&value)),
        });
        let line =
            |(key, value): (&str, String)| format!("{:26} # {}\n", key_line(key, value).trim_end(), choices(key));
        let mut text = deck.map(line).concat();
        text += &format!(
            "\n{}\n{}",
            rules.map(line).concat(),
            Layout::KEYS.into_iter().zip(self.layout.values()).map(line).join("")
        );
        text + &self.pysol.to_text()
    }
}

/// What a key of a rule file may be set to.
fn choices(key: &str) -> String {
    fn words<C: Choice>() -> String {
        C::WORDS.iter().map(|(word, _)| word).join(", ")
    }
    match key {
        "build" => words::<Build>(),
        "lift" => words::<Lift>(),
        "spaces" => words::<Spaces>(),
        "refill" => words::<Refill>(),
        "goal" => words::<Goal>(),
        "deal_to" => words::<DealTo>(),
        "deal_when" => words::<DealWhen>(),
        "foundations" => words::<Started>(),
        "direction" => words::<Direction>(),
        "up_by" => words::<UpBy>(),
        "up_order" => words::<UpOrder>(),
        "base" => "a rank, random, or chosen".into(),
        "gather" => "0, or the cards in each column after a redeal".into(),
        "worry_back" | "stacked_reserve" | "wrap" | "sink_kings" => "yes, no".into(),
        "redeals" => "a number, or unlimited".into(),
        "heights" => "even, rising, falling, one number, or a number for each column".into(),
        "face_down" => "none, under-top, or a number for each column".into(),
        "columns" => "a number, or any, where a deal has 8".into(),
        "stock" => "a number, or rest".into(),
        "suits" => "a number, or their letters".into(),
        _ => "a number".into(),
    }
}
