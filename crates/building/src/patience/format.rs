//! Instances of building games, written as JSON and as text.

use base::count;
use engine::cards::{Card, card_line, cards_json, columns_json, columns_text, draw_columns};
use engine::{Notation, StandardNotation, key_line};
use itertools::Itertools;
use serde_json::{Value, json};

use super::house::SCORPION;
use super::keys::{Choice, value_text};
use super::moves::Move;
use super::parse::parse_move;
use super::position::Position;
use super::rules::Patience;
use super::setup::RuleSet;
use super::standard::Standard;
use super::values::{CHOSEN, DealTo, DealWhen, Direction, Refill};

pub(super) const NAME: &str = "patience";

impl Patience {
    /// The top card of each foundation that has one.
    pub(super) fn foundation_tops(&self, at: &Position) -> Vec<Card> {
        self.foundations(at).iter().filter_map(|pile| pile.last().copied()).collect()
    }

    pub(super) fn setup(&self) -> Option<RuleSet> {
        RuleSet::find(self.preset.filter(|&name| name != SCORPION)?)
    }

    /// The game's name and its rules, and the keys that say how to read its cards.
    fn rule_lines(&self) -> String {
        let after_ace = self.deck.after_ace().map(|rank| key_line("after_ace", rank)).unwrap_or_default();
        let deck = key_line("ranks", self.deck.ranks()) + &after_ace + &key_line("decks", self.deck.copies());
        let rules: String = self.rules.written().map(|(key, value)| key_line(key, value_text(&value))).collect();
        let Some(setup) = self.setup() else { return key_line("game", NAME) + &deck + &rules };
        let mut lines = key_line("game", self.preset.unwrap_or(NAME));
        if self.deck.describe() != setup.deck.describe() {
            lines += &deck;
        }
        lines += &rules;
        let (columns, dealt) = (&self.layout.columns, setup.heights());
        let heights: Vec<_> = columns.iter().map(|column| column.cards.len()).collect();
        let width =
            (heights.len() != dealt.len() || heights.len() == dealt[0] && heights != dealt).then_some(heights.len());
        lines.extend(width.map(|width| key_line("columns", width)));
        lines += setup.usual_columns().lines_key(columns, self.setting(&setup), width);
        lines.extend(self.could_lack_brackets(&setup).then(|| key_line("face_down", "none")));
        lines
    }

    /// Each rule that bears on this layout.
    fn rules_in_words(&self) -> Vec<String> {
        let (rules, at) = (&self.rules, &self.layout);
        let has_talon = !at.stock.is_empty() || !at.waste.is_empty();
        let (is_drawn, is_dealt) =
            (has_talon && rules.deal_to == DealTo::Waste, has_talon && rules.deal_to == DealTo::Columns);
        let direction = if rules.direction == Direction::UpOrDown { " up or down" } else { "" };
        let words = [
            (true, format!("build {}{direction}", rules.build.word())),
            (rules.wrap, "wrap".into()),
            (true, format!("lift {}, spaces {}", rules.lift.word(), rules.spaces.word())),
            (rules.refill != Refill::None, format!("refill {}", rules.refill.word())),
            (true, format!("{}, goal {}", count(rules.cells, "cell"), rules.goal.word())),
            (rules.numbers_foundations(), format!("up-by {}, up-order {}", rules.up_by.word(), rules.up_order.word())),
            (rules.base == CHOSEN, "base chosen".into()),
            (rules.base > 1, format!("base {}", rules.base)),
            (true, format!("{}worry-back", if rules.worry_back { "" } else { "no " })),
            (is_drawn, format!("draw {}", rules.draw)),
            (rules.gather > 0, format!("gather {}", rules.gather)),
            (
                is_drawn || rules.gather > 0,
                rules.redeals.map_or("unlimited redeals".into(), |redeals| count(redeals, "redeal")),
            ),
            (is_dealt || rules.deal_when == DealWhen::WasteEmpty, format!("deal-when {}", rules.deal_when.word())),
            (has_talon && rules.deal_to == DealTo::Reserve, "deal-to reserve".into()),
            (!at.reserve.is_empty(), format!("{} reserve", if rules.stacked_reserve { "stacked" } else { "open" })),
        ];
        words.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words).collect()
    }

    /// Numbered foundations are listed in full, since a top card does not say what lies under it.
    fn listed_foundations(&self, at: &Position) -> Vec<Vec<Card>> {
        match &at.piles[..] {
            [] => vec![self.foundation_tops(at)],
            // Without a slash, each card would start a foundation.
            [only] => vec![only.clone(), Vec::new()],
            piles => piles.to_vec(),
        }
    }

    fn pile_lines(&self, at: &Position) -> String {
        piles_line("Foundations", &self.listed_foundations(at))
            + &card_line("In-cells", &at.cells)
            + &piles_line("Reserve", &listed_reserve(at))
            + &card_line("Stock", &at.stock)
            + &card_line("Waste", &at.waste)
    }
}

fn listed_reserve(at: &Position) -> Vec<Vec<Card>> {
    at.reserve_piles().map(<[Card]>::to_vec).collect()
}

/// A line such as `Reserve: 2H AS / 5D`, or nothing if there are no cards.
fn piles_line(key: &str, piles: &[Vec<Card>]) -> String {
    let words =
        piles.iter().map(|pile| pile.iter().map(Card::to_string).collect_vec()).collect_vec().join(&"/".to_owned());
    if piles.iter().all(Vec::is_empty) { String::new() } else { format!("{key}: {}\n", words.join(" ")) }
}

fn piles_json(piles: &[Vec<Card>]) -> Value {
    match piles {
        [only] => cards_json(only),
        _ => piles.iter().map(|pile| cards_json(pile)).collect(),
    }
}

impl Notation for Patience {
    fn name(&self) -> &'static str {
        if self.house_rules().is_some() { SCORPION } else { NAME }
    }

    fn to_json(&self) -> Value {
        if let Some(rules) = self.house_rules() {
            return rules.json(&self.layout);
        }
        let (at, mut object) = (&self.layout, json!({"game": NAME}));
        if let Some(preset) = self.preset {
            object["preset"] = json!(preset);
        }
        (object["ranks"], object["decks"]) = (json!(self.deck.ranks()), json!(self.deck.copies()));
        if let Some(rank) = self.deck.after_ace() {
            object["after_ace"] = json!(rank);
        }
        self.rules.written().for_each(|(key, value)| object[key] = value);
        object["columns"] = columns_json(&at.columns);
        object["in_cells"] = cards_json(&at.cells);
        object["foundations"] = piles_json(&self.listed_foundations(at));
        object["reserve"] = piles_json(&listed_reserve(at));
        object["stock"] = cards_json(&at.stock);
        if !at.waste.is_empty() {
            object["waste"] = cards_json(&at.waste);
        }
        object
    }

    fn to_text(&self) -> String {
        match self.house_rules() {
            Some(rules) => rules.text(&self.deck, &self.layout.columns, &self.layout.stock),
            None => self.rule_lines() + &self.pile_lines(&self.layout) + &columns_text(&self.layout.columns),
        }
    }

    fn summary(&self) -> String {
        let rules = match self.house_rules() {
            Some(rules) => rules.entries().map(|(key, value)| format!("{} {value}", key.replace('_', "-"))).collect(),
            None => self.rules_in_words(),
        };
        let is_changed = |setup: &RuleSet| {
            self.rules
                .changes_from(&setup.rules)
                .any(|(key, _)| key != "base" || !setup.has_random_base && setup.rules.base != CHOSEN)
        };
        let name = self.setup().map(|setup| {
            format!("{}{}; ", self.preset.unwrap_or(NAME), if is_changed(&setup) { " with other rules" } else { "" })
        });
        let at = &self.layout;
        let face_down: usize = at.columns.iter().map(|column| column.face_down).sum();
        let reserve =
            if at.reserve.is_empty() { String::new() } else { format!(", {} in the reserve", at.reserve.len()) };
        format!(
            "{}{}; {}, {}, {face_down} face down, {} in the stock{reserve}",
            name.unwrap_or_default(),
            rules.join(", "),
            self.deck.describe(),
            count(at.columns.len(), "column"),
            at.stock.len()
        )
    }

    fn parse_move(&self, text: &str) -> Result<Move, String> {
        parse_move(text)
    }

    fn stands_for(&self, position: &Position, chosen: &Move) -> Option<Vec<Move>> {
        self.single_moves(position, chosen)
    }

    fn standard_notation(&self) -> Result<Box<dyn StandardNotation<Move> + '_>, String> {
        Ok(Box::new(Standard::of(self)?))
    }

    fn position_json(&self, position: &Position) -> Value {
        self.at(position).to_json()
    }

    fn draw(&self, position: &Position) -> String {
        let free = self.rules.cells - position.cells.len();
        let free =
            if self.rules.cells == 0 { String::new() } else { format!("Cells free: {free} of {}\n", self.rules.cells) };
        free + &self.pile_lines(position) + &draw_columns(&position.columns)
    }
}
