//! Foundations in a formula, where it is not known from the start which card each card will follow. A **seat** is one
//! height of one foundation. Each piece chooses a seat of its own for the whole game, and goes up only when that is next.

use itertools::Itertools;
use sat::{Formula, Lit, Model, name};

use super::moves::Place;
use super::pieces::{Origin, Pieces};
use super::rules::Patience;
use super::values::CHOSEN;

/// Each with the literal that says it is chosen.
type Choices<T> = Vec<(T, Lit)>;

struct Seat {
    pile: usize,
    height: usize,
    /// The base rank lets the piece sit here.
    is_open: Lit,
    is_chosen: Lit,
}

pub(super) struct Seats {
    /// For each piece, the seats that could take it.
    of: Vec<Vec<Seat>>,
    /// Under `base: chosen`, each piece that can be the first to go up, with the literal that says so.
    pub(super) openers: Vec<(usize, Lit)>,
}

/// For each foundation and each of its heights, whether a card is there.
#[derive(Clone, Default)]
pub(super) struct Filled(Vec<Vec<Lit>>);

impl Seats {
    /// There are none if the foundations are fixed.
    pub(super) fn new(pieces: &Pieces, formula: &mut Formula) -> Option<(Self, Filled)> {
        let game = &*pieces.game;
        if game.rules.has_fixed_foundations() {
            return None;
        }
        let (openers, bases) = choose_the_base(pieces, formula);
        let (ranks, at_first) = (game.deck.ranks() as usize, game.foundations(&game.layout));
        let mut of = pieces.numbers().map(|_| Vec::new()).collect_vec();
        for (pile, height) in
            at_first.iter().enumerate().flat_map(|(pile, cards)| (cards.len()..ranks).map(move |height| (pile, height)))
        {
            let (course, mut sitters) = (game.course(pile), Vec::new());
            for &(base, is_open) in &bases {
                let takes = |&piece: &usize| {
                    pieces.all[piece].origin != Origin::Foundation
                        && game.takes(course, height, base, pieces.all[piece].card)
                };
                for piece in pieces.numbers().filter(takes) {
                    let is_chosen = formula.variable(|| name!("seat", pieces.name(piece), pile + 1, height + 1));
                    formula.add([!is_chosen, is_open]);
                    sitters.push(is_chosen);
                    of[piece].push(Seat { pile, height, is_open, is_chosen });
                }
            }
            formula.at_most(1, &sitters);
        }
        for piece in pieces.numbers().filter(|&piece| pieces.all[piece].origin != Origin::Foundation) {
            formula.exactly_one(&of[piece].iter().map(|seat| seat.is_chosen).collect_vec());
        }
        let filled = at_first.iter().map(|cards| (0..ranks).map(|height| (height < cards.len()).into()).collect());
        Some((Self { of, openers }, Filled(filled.collect())))
    }

    /// The piece may have gone up since `filled` was made, and no other has.
    pub(super) fn raise(&self, formula: &mut Formula, filled: &mut Filled, piece: usize, is_up: Lit) {
        for &Seat { pile, height, is_chosen, .. } in &self.of[piece] {
            let sits = formula.and([is_chosen, is_up], || name!("sits", pile + 1, height + 1));
            formula.add([!sits, filled.reaches(pile, height)]);
            filled.0[pile][height] =
                formula.or([filled.0[pile][height], sits], || name!("reached", pile + 1, height + 1));
        }
    }

    /// True exactly if some foundation takes the piece next, whichever seat it has chosen.
    pub(super) fn can_go_up(&self, formula: &mut Formula, filled: &Filled, piece: usize) -> Lit {
        let is_next = |&Seat { pile, height, is_open, .. }: &Seat| {
            formula.and([is_open, filled.reaches(pile, height), !filled.0[pile][height]], || "next".into())
        };
        let ways = self.of[piece].iter().map(is_next).collect_vec();
        formula.or(ways, || "next".into())
    }

    /// Where the model sends a piece up.
    pub(super) fn place_of(seats: Option<&Self>, pieces: &Pieces, model: &Model, piece: usize) -> Place {
        let numbered = seats.filter(|_| pieces.game.rules.numbers_foundations());
        let seat = numbered.and_then(|seats| seats.of[piece].iter().find(|seat| model.value(seat.is_chosen)));
        seat.map_or(Place::Foundation, |seat| Place::FoundationPile(seat.pile))
    }
}

impl Filled {
    fn reaches(&self, pile: usize, height: usize) -> Lit {
        height.checked_sub(1).map_or(Lit::TRUE, |below| self.0[pile][below])
    }
}

/// The pieces that can open the game, and the ranks that can be the base.
fn choose_the_base(pieces: &Pieces, formula: &mut Formula) -> (Choices<usize>, Choices<u32>) {
    if pieces.game.rules.base != CHOSEN {
        return (Vec::new(), vec![(pieces.game.rules.base, Lit::TRUE)]);
    }
    let is_there = |&piece: &usize| pieces.arrival(piece) == 0;
    let is_free = |&piece: &usize| is_there(&piece) && !pieces.above_in_reserve(piece).any(|above| is_there(&above));
    let free = pieces.reserve.iter().copied().filter(is_free);
    let openers = free.map(|piece| (piece, formula.variable(|| name!("opens", pieces.name(piece))))).collect_vec();
    formula.exactly_one(&openers.iter().map(|&(_, opens)| opens).collect_vec());
    let rank_of = |piece: usize| pieces.all[piece].card.rank;
    let base = |rank: u32| {
        let ways = openers.iter().filter(|&&(piece, _)| rank_of(piece) == rank).map(|&(_, opens)| opens);
        (rank, formula.or(ways, || name!("base", rank as usize)))
    };
    let bases = openers.iter().map(|&(piece, _)| rank_of(piece)).unique().map(base).collect();
    (openers, bases)
}

/// About how many clauses each chance to go up takes.
pub(super) fn clauses_to_raise(game: &Patience) -> u64 {
    let openers = game.layout.reserve.len().min(game.deck.ranks() as usize);
    let bases = if game.rules.base == CHOSEN { openers } else { 1 };
    if game.rules.has_fixed_foundations() { 0 } else { 12 * (game.foundation_count() * bases) as u64 }
}
