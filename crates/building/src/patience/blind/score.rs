//! What a position is worth to a player who cannot see every card. It is kept in parts, of which a move changes few.

use base::{Random, set_of};
use engine::cards::{Card, Column};
use itertools::Itertools;

use super::step::Step;
use super::weights::Weights;
use crate::patience::moves::Place;
use crate::patience::position::Position;
use crate::patience::rules::Patience;
use crate::patience::values::{Build, Goal, Lift, Refill};

/// It stands for each card that has not been seen. Its rank adjoins no other.
pub(super) const UNSEEN: Card = Card::new(u32::MAX / 2, 1);
/// Sets of kinds are bits, so the hosts of a larger deck are not counted.
const MOST_KINDS: usize = 128;

/// For each kind of card, the kinds that fit on it.
pub(super) struct Guests(Vec<u128>);

#[derive(Clone, Copy, Default)]
struct Part {
    points: f32,
    hash: u64,
    /// The kinds that can be laid on it, and those that it would like to lay elsewhere.
    guests: u128,
    offered: u128,
    /// How many unseen cards are on top.
    shown: u32,
    is_empty_column: bool,
}

/// One for each column, and then one for all the other piles.
#[derive(Clone)]
pub(super) struct Parts(Vec<Part>);

#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) points: f32,
    /// It does not depend on the order of the columns.
    pub(super) hash: u64,
    pub(super) shown: u32,
}

pub(super) struct Scorer<'a> {
    pub(super) game: &'a Patience,
    pub(super) weights: Weights,
    guests: &'a Guests,
    /// For each binary digit, the kinds whose number of unseen copies has it; and the number of unseen cards.
    unseen: Vec<u128>,
    unseen_cards: f32,
    /// How many kinds fit on one card.
    guests_each: f32,
    carelessness: f32,
    seed: u64,
}

impl Guests {
    pub(super) fn new(game: &Patience) -> Self {
        let kinds = game.deck.cards().take(game.deck.kinds()).filter(|_| game.deck.kinds() <= MOST_KINDS).collect_vec();
        let guests = |&host: &Card| set_of(kinds.iter().positions(|&card| game.fits(card, host, game.rules.build)));
        Self(kinds.iter().map(guests).collect())
    }
}

/// The hashes of the parts are added up, so each must be well mixed.
/// They break ties between moves, so they must be the same on every machine, which a library's hash is not.
fn hash_of<'a>(counts: impl IntoIterator<Item = usize>, piles: impl IntoIterator<Item = &'a [Card]>) -> u64 {
    const ODD: u64 = 0xF135_7AEA_2E62_A9C5;
    let add = |hash: u64, number: u64| hash.rotate_left(26).wrapping_add(number).wrapping_mul(ODD);
    let mut hash = counts.into_iter().fold(1, |hash, count| add(hash, count as u64));
    for pile in piles {
        hash = add(hash, pile.len() as u64);
        hash = pile.iter().fold(hash, |hash, card| add(hash, u64::from(card.suit) << 32 | u64::from(card.rank)));
    }
    Random::new(hash).next_u64()
}

impl<'a> Scorer<'a> {
    pub(super) fn new(game: &'a Patience, guests: &'a Guests, at: &Position, unseen: &[Card]) -> Self {
        let mut copies = vec![0usize; guests.0.len()];
        unseen.iter().for_each(|&card| copies.get_mut(game.deck.known(card)).into_iter().for_each(|count| *count += 1));
        let digits = (0..).take_while(|&digit| copies.iter().any(|count| count >> digit > 0));
        Self {
            game,
            weights: Weights::of(game, !at.stock.is_empty()),
            guests,
            unseen: digits.map(|digit| set_of(copies.iter().positions(|count| count >> digit & 1 == 1))).collect(),
            unseen_cards: unseen.len().max(1) as f32,
            guests_each: guests.0.iter().map(|guests| guests.count_ones()).max().unwrap_or(0).max(1) as f32,
            carelessness: 0.0,
            seed: 0,
        }
    }

    pub(super) fn swayed(self, carelessness: f32, seed: u64) -> Self {
        Self { carelessness, seed, ..self }
    }

    pub(super) fn parts(&self, at: &Position) -> Parts {
        Parts(at.columns.iter().map(|column| self.column(column)).chain([self.other_piles(at)]).collect())
    }

    /// The parts that `step` has changed, each with its number. The others have none.
    fn changes(&self, at: &Position, step: Step) -> [(usize, Part); 3] {
        let unchanged = (usize::MAX, Part::default());
        let column =
            |place| if let Place::Column(index) = place { (index, self.column(&at.columns[index])) } else { unchanged };
        let others = || (at.columns.len(), self.other_piles(at));
        let Step::Carry(carry) = step else { return [unchanged, unchanged, others()] };
        let is_plain = matches!((carry.source, carry.target), (Place::Column(_), Place::Column(_)))
            && self.game.rules.refill == Refill::None;
        [column(carry.source), column(carry.target), if is_plain { unchanged } else { others() }]
    }

    /// `at` is the position after `step`, which is no deal.
    pub(super) fn parts_after(&self, before: &Parts, at: &Position, step: Step) -> Parts {
        let mut parts = before.clone();
        for (index, part) in self.changes(at, step) {
            parts.0.get_mut(index).into_iter().for_each(|old| *old = part);
        }
        parts
    }

    pub(super) fn value_after(&self, before: &Parts, at: &Position, step: Step) -> Value {
        let changes = self.changes(at, step);
        let newest = |(index, old)| changes.iter().find(|(changed, _)| *changed == index).map_or(old, |(_, part)| part);
        self.sum(before.0.iter().enumerate().map(newest))
    }

    pub(super) fn value(&self, parts: &Parts) -> Value {
        self.sum(parts.0.iter())
    }

    fn sum<'p>(&self, parts: impl Iterator<Item = &'p Part> + Clone) -> Value {
        let weights = &self.weights;
        let (mut points, mut hash, mut guests, mut shown, mut spaces) = (0.0, 0u64, 0, 0, 0);
        for part in parts.clone() {
            points += part.points;
            hash = hash.wrapping_add(part.hash);
            guests |= part.guests;
            shown += part.shown;
            spaces += u32::from(part.is_empty_column);
        }
        points += weights.first_space * spaces.min(1) as f32 + weights.further_space * spaces.saturating_sub(1) as f32;
        points += weights.host * guests.count_ones() as f32 / self.guests_each;
        points += weights.movable * parts.filter(|part| part.offered & guests != 0).count() as f32;
        if shown > 0 {
            let fitting: u32 =
                self.unseen.iter().zip(0..).map(|(kinds, digit)| (kinds & guests).count_ones() << digit).sum();
            points += shown as f32 * (weights.shown + weights.shown_fits * fitting as f32 / self.unseen_cards);
        }
        if self.carelessness > 0.0 {
            points +=
                self.carelessness * f32::from(Random::new(hash ^ self.seed).next_u64() as u16) / f32::from(u16::MAX);
        }
        Value { points, hash, shown }
    }

    fn kind(&self, card: Card) -> Option<usize> {
        self.game.deck.index(card).filter(|_| !self.guests.0.is_empty())
    }

    fn bit(&self, card: Card) -> u128 {
        self.kind(card).map_or(0, |kind| 1 << kind)
    }

    fn column(&self, Column { cards, face_down }: &Column) -> Part {
        let (game, weights, face_up) = (self.game, &self.weights, &cards[*face_down..]);
        let (Some(&bottom), Some(&top)) = (face_up.first(), face_up.last()) else {
            return Part { is_empty_column: true, ..Part::default() };
        };
        let in_a_run = if game.rules.lift == Lift::SuitSequence { Build::Suit } else { game.rules.build };
        let (mut joins, mut breaks, mut length, mut head, mut points) = (0.0, 0.0, 1.0, bottom, 0.0);
        let run = |head: Card, length: f32| {
            length * (weights.run * length + if game.is_king(head) { weights.kings_run } else { 0.0 })
        };
        for (&lower, &upper) in face_up.iter().tuple_windows() {
            if game.fits(upper, lower, in_a_run) {
                length += 1.0;
                continue;
            }
            points += run(head, length);
            (head, length) = (upper, 1.0);
            if game.fits(upper, lower, game.rules.build) {
                joins += 1.0;
            } else {
                breaks += 1.0;
                points += if game.height(upper) >= game.height(lower) { weights.rise } else { 0.0 };
            }
        }
        let down = *face_down as f32;
        points += weights.face_down * down + weights.join * joins + weights.misfit * breaks;
        // The fewer steps it takes to empty a column or to turn its next card, the more each step counts.
        let is_one_run = down + joins + breaks == 0.0 && top != UNSEEN;
        points += weights.nearly_empty * if is_one_run { 3.0 } else { 2.0 } / (4.0 + 2.0 * (down + breaks) + joins);
        if *face_down > 0 {
            points += weights.hides_cards + weights.join_on_hidden * joins;
        }
        if top != UNSEEN {
            points += run(head, length) + if game.height(top) == 1 { weights.ace_on_top } else { 0.0 };
            points += match face_down {
                0 if game.is_king(bottom) => weights.king_at_the_bottom,
                0 => 0.0,
                _ => weights.nearly_turned * 2.0 / (2.0 + 2.0 * breaks + joins),
            };
        }
        Part {
            points: rounded(points),
            hash: hash_of([*face_down], [face_up]),
            guests: self.kind(top).map_or(0, |kind| self.guests.0[kind]),
            offered: self.bit(head),
            shown: u32::from(top == UNSEEN),
            is_empty_column: false,
        }
    }

    fn other_piles(&self, at: &Position) -> Part {
        let (game, weights) = (self.game, &self.weights);
        let up: usize = at.up.iter().sum();
        let mut points = weights.up * up as f32 + weights.in_cell * at.cells.len() as f32;
        points +=
            weights.in_reserve * at.reserve.len() as f32 + weights.in_talon * (at.waste.len() + at.stock.len()) as f32;
        if game.rules.redeals.is_some() {
            points += weights.in_waste * (at.waste.len() + at.redealt * (at.waste.len() + at.stock.len())) as f32;
        }
        if game.rules.goal == Goal::Cards && game.rules.has_fixed_foundations() {
            let is_down = at.up.iter().positions(|&copies| copies < game.deck.copies());
            let lowest = is_down.map(|kind| game.height(game.deck.card(kind))).min().unwrap_or(game.deck.ranks() + 1);
            points += weights.up_early * (up - (lowest as usize - 1) * game.foundation_count()) as f32;
        }
        let tops = at.reserve_piles().chain([&at.waste[..]]).filter_map(<[Card]>::last);
        let counts = at.up.iter().copied().chain([at.stock.len(), at.redealt]);
        let piles = at.piles.iter().chain([&at.cells, &at.reserve, &at.waste]).map(Vec::as_slice);
        Part {
            points: rounded(points),
            hash: hash_of(counts, piles),
            guests: 0,
            offered: tops.chain(&at.cells).fold(0, |kinds, &card| kinds | self.bit(card)),
            shown: [&at.reserve, &at.waste].iter().filter(|pile| pile.last() == Some(&UNSEEN)).count() as u32,
            is_empty_column: false,
        }
    }
}

/// In sixty-fourths, so that the parts add up to the same in any order.
fn rounded(points: f32) -> f32 {
    (points * 64.0) as i32 as f32 / 64.0
}
