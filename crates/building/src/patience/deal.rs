//! Deals a shuffled deck into a layout. What a seed deals must never change.

use base::input::Document;
use engine::cards::{Card, Column, Deck, PysolNumber};
use engine::{Problem, RULE_FILE_KEY, Settings, Shuffle};
use itertools::Itertools;

use super::layout::{Heights, Layout, Started, row_by_row};
use super::position::Position;
use super::pysol::Stage;
use super::rules::Patience;
use super::setup::RuleSet;

/// Where a card is dealt.
#[derive(Clone, Copy)]
enum Destination {
    Column(usize),
    Reserve,
}

pub(super) fn deal(shuffle: Shuffle, settings: &Settings) -> Result<Problem, String> {
    let mut keys = Document::default();
    let mut setup = RuleSet::default();
    for (key, value) in &settings.0 {
        match *key {
            "preset" => setup = RuleSet::named(value)?,
            RULE_FILE_KEY => setup = RuleSet::of_checked(value),
            _ => keys.set(key, value),
        }
    }
    if matches!(shuffle, Shuffle::Pysol(_)) {
        setup = setup.as_in_pysol()?;
    }
    let setup = setup.changed(&mut keys).map_err(|error| error.message().to_owned())?;
    let game = match shuffle {
        Shuffle::Pysol(number) => setup.deal_as_pysol(number)?,
        Shuffle::Microsoft(number) => setup.deal_as_microsoft(number)?,
        _ => setup.lay_out_in_rows(shuffle.cards(&setup.deck)?),
    };
    Ok(Problem::new(game))
}

impl RuleSet {
    /// The same game under PySolFC's rules.
    fn as_in_pysol(&self) -> Result<Self, String> {
        let mut keys = Document::default();
        self.pysol.rules.iter().for_each(|(key, value)| keys.set(key, value));
        let changed =
            self.clone().changed(&mut keys).map_err(|error| format!("in `pysol_rules`: {}", error.message()))?;
        Ok(Self { pysol: self.pysol.clone(), ..changed })
    }

    fn deal_as_pysol(&self, number: PysolNumber) -> Result<Patience, String> {
        let (ranks, order) = (self.deck.ranks(), &self.pysol.order);
        let pack = 4 * ranks as usize;
        if order.is_empty() || ![1, 2, 4].contains(&self.deck.suits().len()) || !self.deck.len().is_multiple_of(pack) {
            return Err("--pysol deals the presets that have the key `Pysol`, such as FreeCell, Yukon and Spider, in \
                 their usual layouts; use --seed"
                .into());
        }
        // With fewer suits, PySolFC turns its decks' other suits into clubs and hearts.
        let suit_for = |card: Card| match self.deck.suits().len() {
            count @ (1 | 2) if self.has_named_suits() => self.deck.suits()[usize::from(count == 2 && !card.is_red())],
            2 if card.is_red() => Card::HEARTS,
            1 | 2 => Card::CLUBS,
            _ => card.suit,
        };
        let shuffled = number.cards_of(ranks, self.deck.len() / pack);
        let mut cards = shuffled.into_iter().map(|card| Card::new(card.rank, suit_for(card))).collect_vec();
        let deck = Deck::new(ranks, cards.iter().map(|card| card.suit))?.times(self.deck.copies())?;
        let mut destinations = Vec::new();
        for &stage in order {
            match stage {
                Stage::Columns(..) => destinations.extend(stage.columns().into_iter().map(Destination::Column)),
                Stage::Reserve => destinations.extend((0..self.layout.reserve).map(|_| Destination::Reserve)),
                // A random base is the rank of the first card.
                Stage::Base => cards.get_mut(..=destinations.len()).into_iter().for_each(|dealt| dealt.rotate_right(1)),
                Stage::Reversed => cards.reverse(),
                Stage::Stock => {}
            }
        }
        let columns = order.iter().flat_map(|stage| stage.columns()).max().map_or(self.layout.columns, |last| last + 1);
        Ok(Self { deck, ..self.clone() }.lay_out(cards, columns, destinations.into_iter()))
    }

    fn deal_as_microsoft(&self, number: u64) -> Result<Patience, String> {
        let Layout { foundations, reserve, .. } = self.layout;
        if self.deck != Self::default().deck
            || foundations != Started::None
            || reserve + self.stock_size() > 0
            || self.layout.hides_cards()
        {
            return Err(
                "--microsoft deals FreeCell and its kin: 52 cards, face up in columns and cells; use --seed".into()
            );
        }
        let number = PysolNumber::microsoft(number)?;
        if self.pysol.is_known() {
            return self.deal_as_pysol(number);
        }
        // Other programs lay most other games out in ways of their own.
        let is_kin = |name: &str| name.starts_with("free-cell") || self.rules.cells > 0;
        if self.layout.heights != Heights::Even || !self.preset.is_none_or(is_kin) {
            return Err(
                "no program is known to lay this game out from Microsoft's numbers as solsat would; use --seed".into(),
            );
        }
        Ok(self.lay_out_in_rows(number.cards(1)))
    }

    pub(super) fn lay_out_in_rows(&self, cards: Vec<Card>) -> Patience {
        self.lay_out(cards, self.layout.columns, row_by_row(self.heights()).map(Destination::Column))
    }

    /// The foundations' cards are taken out. The others are dealt in `order`, and then to the cells, the reserve and
    /// the stock.
    fn lay_out(&self, mut cards: Vec<Card>, columns: usize, order: impl Iterator<Item = Destination>) -> Patience {
        let mut game = self.empty_table(cards[0], columns);
        self.start_foundations(&mut game, &mut cards);
        let (mut cards, mut reserve) = (cards.into_iter(), Vec::new());
        for (destination, card) in order.zip(&mut cards) {
            match destination {
                Destination::Column(_) if self.layout.foundations == Started::Dealt && game.height(card) == 1 => {
                    game.start_foundation(card);
                }
                Destination::Column(index) => game.layout.columns[index].cards.push(card),
                Destination::Reserve => reserve.push(card),
            }
        }
        if self.layout.sinks_kings {
            game.sink_kings();
        }
        let at = &mut game.layout;
        for (index, column) in at.columns.iter_mut().enumerate() {
            column.face_down = self.layout.face_down_in(index, column.cards.len());
        }
        at.cells = cards.by_ref().take(self.layout.in_cells).sorted().collect();
        reserve.extend(cards.by_ref().take(self.layout.reserve.saturating_sub(reserve.len())));
        (0..self.rules.reserve_piles).cycle().zip(reserve).for_each(|(pile, card)| at.lay_on_reserve(pile, card));
        at.stock = cards.collect();
        game
    }

    fn empty_table(&self, first: Card, columns: usize) -> Patience {
        let (mut rules, deck) = (self.rules, self.deck.clone());
        if self.has_random_base {
            rules.base = first.rank;
        }
        let layout = Position {
            columns: vec![Column::default(); columns],
            up: vec![0; deck.kinds()],
            piles: vec![Vec::new(); if rules.numbers_foundations() { rules.foundation_count(&deck) } else { 0 }],
            reserve_sizes: vec![0; if rules.reserve_piles > 1 { rules.reserve_piles } else { 0 }],
            ..Position::default()
        };
        Patience { deck, rules, layout, preset: self.preset }
    }

    /// Takes the cards that start on the foundations out of `cards`.
    fn start_foundations(&self, game: &mut Patience, cards: &mut Vec<Card>) {
        let (base, mut wanted) = (game.rules.base, self.on_foundations_of(&self.deck));
        if self.layout.foundations == Started::All && game.rules.numbers_foundations() {
            for pile in (0..game.foundation_count()).filter(|&pile| !game.course(pile).is_built_down()).collect_vec() {
                if let Some(place) = cards.iter().rposition(|&card| game.pile_takes(&game.layout, pile, card)) {
                    let card = cards.remove(place);
                    game.layout.up[game.deck.known(card)] += 1;
                    game.layout.piles[pile].push(card);
                }
            }
            return;
        }
        cards.retain(|&card| {
            let goes_up = wanted > 0 && card.rank == base && game.start_foundation(card);
            wanted -= usize::from(goes_up);
            !goes_up
        });
        if self.layout.foundations == Started::AllButOne
            && let Some(place) = cards.iter().position(|card| card.rank == base)
        {
            cards[..=place].rotate_right(1);
        }
    }
}

impl Patience {
    /// Returns whether an empty foundation takes `card`, which is of the base rank.
    fn start_foundation(&mut self, card: Card) -> bool {
        if self.rules.numbers_foundations() {
            let is_free =
                |&pile: &usize| self.layout.piles[pile].is_empty() && self.pile_takes(&self.layout, pile, card);
            let Some(pile) = (0..self.foundation_count()).find(is_free) else { return false };
            self.layout.piles[pile].push(card);
        }
        self.layout.up[self.deck.known(card)] += 1;
        true
    }

    fn sink_kings(&mut self) {
        let king = self.card_at(self.deck.ranks(), Card::CLUBS).rank;
        for Column { cards, .. } in &mut self.layout.columns {
            let mut sunk = 0;
            for place in 0..cards.len() {
                if cards[place].rank == king {
                    cards.swap(sunk, place);
                    sunk += 1;
                }
            }
        }
    }
}
