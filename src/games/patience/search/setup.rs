//! What stays the same during a search: the rules as tables, and the reserve and talon as they were dealt.

use itertools::Itertools;

use crate::cards::Card;
use crate::games::patience::rules::{Patience, Position};
use crate::games::patience::values::{Build, DealTo, Refill, Rules};
use crate::pipeline::Game;

/// A card's number: suit by suit, and from the base rank up.
pub(super) type Kind = u8;

pub(super) const MOST_KINDS: usize = 128;
pub(super) const MOST_CARDS: usize = 255;
/// The most columns, cells, or foundations.
pub(super) const MOST_PILES: usize = 32;

pub(crate) struct Setup<'a> {
    pub(super) game: &'a Patience,
    pub(super) rules: Rules,
    pub(super) start: Position,
    pub(super) ranks: u8,
    pub(super) copies: usize,
    pub(super) suits: usize,
    pub(super) columns: usize,
    height: [u8; 256],
    suit: [u8; 256],
    /// For each kind, the set of kinds on which it may be laid, and with which it is then picked up.
    hosts: [u128; 256],
    carriers: [u128; 256],
    pub(super) is_red: Vec<bool>,
    pub(super) reserve: Vec<Kind>,
    /// The waste and then the stock.
    pub(super) talon: Vec<Kind>,
}

impl<'a> Setup<'a> {
    /// `None` if the game is too large to be packed.
    pub(crate) fn new(game: &'a Patience) -> Option<Self> {
        let (deck, start, mut rules) = (&game.deck, game.start(), game.rules);
        rules.cells = rules.cells.min(deck.len());
        let talon = [&start.waste[..], &start.stock].concat();
        let piles = [start.columns.len(), rules.cells, deck.suits().len() * deck.copies()];
        let fits_in_a_set = [deck.kinds(), start.reserve.len(), talon.len()].iter().all(|&count| count <= MOST_KINDS);
        if !fits_in_a_set || deck.len() > MOST_CARDS || piles.iter().any(|&count| count > MOST_PILES) {
            return None;
        }
        // Each card that is taken needs at most one redeal, unless draws also decide what refills.
        rules.redeals = rules.redeals.filter(|&limit| limit < talon.len() || rules.refill == Refill::Waste);
        rules.draw = rules.draw.min(MOST_KINDS);
        let mut setup = Self {
            game,
            rules,
            ranks: deck.ranks() as u8,
            copies: deck.copies(),
            suits: deck.suits().len(),
            columns: start.columns.len(),
            height: [0; 256],
            suit: [0; 256],
            hosts: [0; 256],
            carriers: [0; 256],
            is_red: deck.suits().iter().map(|&suit| Card::new(1, suit).is_red()).collect(),
            reserve: Vec::new(),
            talon: Vec::new(),
            start,
        };
        let cards = (0..deck.kinds()).map(|kind| setup.card(kind as Kind)).collect_vec();
        for (kind, &card) in cards.iter().enumerate() {
            let under = |build: Build| {
                cards.iter().positions(|&lower| game.fits(card, lower, build)).map(|lower| 1 << lower).sum()
            };
            (setup.height[kind], setup.suit[kind]) = (game.height(card) as u8, (kind / deck.ranks() as usize) as u8);
            (setup.hosts[kind], setup.carriers[kind]) =
                (under(rules.build), rules.lifted_as().map_or(u128::MAX, under));
        }
        (setup.reserve, setup.talon) = (setup.kinds(&setup.start.reserve), setup.kinds(&talon));
        rules.redeals.is_none_or(|limit| limit <= u8::MAX.into()).then_some(setup)
    }

    pub(super) fn card(&self, kind: Kind) -> Card {
        self.game.card_at(u32::from(kind % self.ranks) + 1, self.game.deck.suits()[usize::from(kind / self.ranks)])
    }

    pub(super) fn kinds(&self, cards: &[Card]) -> Vec<Kind> {
        let first_of_suit = |card: Card| self.game.deck.known(Card::new(1, card.suit));
        cards.iter().map(|&card| (first_of_suit(card) + self.game.height(card) as usize - 1) as Kind).collect()
    }

    pub(super) fn height(&self, kind: Kind) -> u8 {
        self.height[usize::from(kind)]
    }

    pub(super) fn suit(&self, kind: Kind) -> usize {
        self.suit[usize::from(kind)].into()
    }

    pub(super) fn hosts(&self, kind: Kind) -> u128 {
        self.hosts[usize::from(kind)]
    }

    pub(super) fn fits(&self, upper: Kind, lower: Kind) -> bool {
        self.hosts(upper) >> lower & 1 == 1
    }

    pub(super) fn travels_with(&self, upper: Kind, lower: Kind) -> bool {
        self.carriers[usize::from(upper)] >> lower & 1 == 1
    }

    pub(super) fn follows_in_suit(&self, upper: Kind, lower: Kind) -> bool {
        upper + 1 == lower && self.height(lower) > 1
    }

    /// Whether a draw changes nothing but the waste's top, so that it can wait until a card is wanted.
    pub(super) fn draws_on_demand(&self) -> bool {
        self.rules.deal_to == DealTo::Waste && self.rules.refill != Refill::Waste
    }
}
