//! The cards of a layout one by one, so that formulas can tell copies apart.

use std::borrow::Cow;

use engine::Game;
use engine::cards::{Card, Talon};
use itertools::Itertools;
use sat::Name;

use super::moves::Place;
use super::rules::Patience;
use super::values::{Build, DealTo};

/// Where a card starts, once any empty columns have been refilled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Column {
        index: usize,
        place: usize,
    },
    Cell,
    Foundation,
    /// The reserve, or a stock that is dealt to it.
    Reserve,
    /// The waste, or any other stock.
    Talon,
}

pub(super) struct Piece {
    pub(super) card: Card,
    pub(super) origin: Origin,
    pub(super) is_face_down: bool,
    /// The piece that starts on it.
    pub(super) cover: Option<usize>,
    /// Which copy of the card it is, counting from 1.
    copy: usize,
}

/// Pieces are known by their place in `all`.
pub(super) struct Pieces<'a> {
    pub(super) game: Cow<'a, Patience>,
    pub(super) all: Vec<Piece>,
    /// Bottom first.
    pub(super) columns: Vec<Vec<usize>>,
    pub(super) reserve: Vec<usize>,
    /// For each of those, its pile, and after how many deals it is there.
    arrivals: Vec<(usize, usize)>,
    /// In the order of drawing, with the waste first.
    pub(super) talon: Vec<usize>,
    pub(super) waste: usize,
    /// The copies of each card, by its index in the deck.
    copies: Vec<Vec<usize>>,
}

impl<'a> Pieces<'a> {
    pub(super) fn new(game: &'a Patience) -> Self {
        Self::of(Cow::Borrowed(game))
    }

    pub(super) fn of(game: Cow<'a, Patience>) -> Self {
        let (start, mut all, mut copies) = (game.start(), Vec::new(), vec![Vec::new(); game.deck.kinds()]);
        let mut add = |card, origin, is_face_down, is_covered: bool| {
            let (number, copies) = (all.len(), &mut copies[game.deck.known(card)]);
            copies.push(number);
            all.push(Piece { card, origin, is_face_down, cover: is_covered.then_some(number + 1), copy: copies.len() });
            number
        };
        let mut columns = Vec::new();
        for (index, column) in start.columns.iter().enumerate() {
            let piece = |(place, &card)| {
                add(card, Origin::Column { index, place }, place < column.face_down, place + 1 < column.cards.len())
            };
            columns.push(column.cards.iter().enumerate().map(piece).collect());
        }
        let mut pile = |cards: &[Card], origin| cards.iter().map(|&card| add(card, origin, false, false)).collect_vec();
        let up = game.deck.cards().zip(&start.up).flat_map(|(card, &count)| std::iter::repeat_n(card, count));
        pile(&start.cells, Origin::Cell);
        pile(&up.collect_vec(), Origin::Foundation);
        let (talon, piles) = ([&start.waste[..], &start.stock].concat(), game.rules.reserve_piles);
        let (to_reserve, talon) = talon.split_at(if game.rules.deal_to == DealTo::Reserve { talon.len() } else { 0 });
        let reserve = pile(&[&start.reserve, to_reserve].concat(), Origin::Reserve);
        let talon = pile(talon, Origin::Talon);
        let at_first = start.reserve_piles().enumerate().flat_map(|(pile, cards)| cards.iter().map(move |_| (pile, 0)));
        let arrivals = at_first.chain((0..to_reserve.len()).map(|place| (place % piles, place / piles + 1))).collect();
        Self { game, all, columns, reserve, arrivals, talon, waste: start.waste.len(), copies }
    }

    pub(super) fn numbers(&self) -> std::ops::Range<usize> {
        0..self.all.len()
    }

    pub(super) fn height(&self, piece: usize) -> u32 {
        self.game.height(self.all[piece].card)
    }

    /// The pieces of `suit` at this height.
    pub(super) fn at(&self, height: u32, suit: u32) -> &[usize] {
        match height {
            0 => &[],
            _ if height > self.game.deck.ranks() => &[],
            _ => &self.copies[self.game.deck.known(self.game.card_at(height, suit))],
        }
    }

    /// The pieces on which this one would fit, if columns were built by `build`.
    pub(super) fn fitted_by(&self, piece: usize, build: Build) -> Vec<usize> {
        let beside = self.beside(piece).into_iter();
        beside.filter(|&host| self.game.fits(self.all[piece].card, self.all[host].card, build)).collect()
    }

    /// The pieces that are one rank from this one, where ranks wrap. The higher ones come first.
    pub(super) fn beside(&self, piece: usize) -> Vec<usize> {
        let places = self.game.heights_beside(self.height(piece)).cartesian_product(self.game.deck.suits());
        places.flat_map(|(height, &suit)| self.at(height, suit)).copied().collect()
    }

    /// The pieces on which this one fits.
    pub(super) fn hosts(&self, piece: usize) -> Vec<usize> {
        self.fitted_by(piece, self.game.rules.build)
    }

    /// The pieces of the reserve that are in the way of this one while they are there, the nearest first. Of two equal
    /// cards the upper moves.
    pub(super) fn above_in_reserve(&self, piece: usize) -> impl Iterator<Item = usize> {
        let is_in_the_way = move |&other: &usize| match self.game.rules.stacked_reserve {
            true => self.reserve_pile(other) == self.reserve_pile(piece),
            false => self.all[other].card == self.all[piece].card,
        };
        let is_of_it = self.all[piece].origin == Origin::Reserve;
        self.reserve.iter().copied().filter(move |&other| is_of_it && other > piece).filter(is_in_the_way)
    }

    fn reserve_pile(&self, piece: usize) -> usize {
        self.arrivals[piece - self.reserve[0]].0
    }

    /// The place from which a move takes a piece of the reserve.
    pub(super) fn place_in_reserve(&self, piece: usize) -> Place {
        if self.game.rules.reserve_piles == 1 { Place::Reserve } else { Place::ReservePile(self.reserve_pile(piece)) }
    }

    /// How many deals to the reserve bring the piece into play.
    pub(super) fn arrival(&self, piece: usize) -> usize {
        if self.all[piece].origin == Origin::Reserve { self.arrivals[piece - self.reserve[0]].1 } else { 0 }
    }

    pub(super) fn deals_to_reserve(&self) -> usize {
        self.arrivals.last().map_or(0, |&(_, deals)| deals)
    }

    /// Whether `upper` goes along when `lower`, on which it lies, is picked up.
    pub(super) fn travels_with(&self, upper: usize, lower: usize) -> bool {
        self.game
            .rules
            .lifted_as()
            .is_none_or(|build| self.game.fits(self.all[upper].card, self.all[lower].card, build))
    }

    pub(super) fn stock_for_columns(&self) -> &[usize] {
        if self.game.rules.deal_to == DealTo::Columns { &self.talon } else { &[] }
    }

    /// How often the stock is dealt to the columns.
    pub(super) fn deals(&self) -> usize {
        self.stock_for_columns().len().div_ceil(self.columns.len())
    }

    /// The talon, if it is drawn onto a waste. No win needs more redeals than it has cards.
    pub(super) fn drawn_talon(&self) -> Talon {
        let rules = &self.game.rules;
        let cards = if rules.deal_to == DealTo::Waste { self.talon.len() } else { 0 };
        Talon { cards, waste: self.waste, draw: rules.draw, redeals: rules.redeals.filter(|&limit| limit < cards) }
    }

    /// `7H`, or with several decks `7H#2`.
    pub(super) fn name(&self, piece: usize) -> Name {
        let Piece { card, copy, .. } = self.all[piece];
        if self.game.deck.copies() == 1 { card.into() } else { Name::joined("#", [card.into(), copy.into()]) }
    }
}
