//! The variables of one position, and the clauses that make it a possible one.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use sat::{Formula, Lit, Name, name};

use super::spots::{Spot, Spots};
use crate::patience::gathering::Lying;
use crate::patience::pieces::Origin;
use crate::patience::seats::Filled;
use crate::patience::values::Goal;

/// Each list has a literal for each piece, unless it says otherwise.
#[derive(Default)]
pub(super) struct State {
    pub(super) time: usize,
    at: FxHashMap<(usize, Spot), Lit>,
    /// Whether some piece is at each spot that has room for one.
    taken: FxHashMap<Spot, Lit>,
    /// It lies in a column, and not in a whole suit that has gone up.
    pub(super) on_tableau: Vec<Lit>,
    pub(super) face_down: Vec<Lit>,
    /// The cards from it to the top are its suit down to the ace.
    pub(super) heads_a_suit: Vec<Lit>,
    /// For each column, whether the piece is in it. They exist only where the rules ask.
    pub(super) columns: Vec<Vec<Lit>>,
    /// For each card of the talon, whether this pass has gone past it.
    pub(super) turned: Vec<Lit>,
    /// For each number of deals to the reserve, from 0, whether so many have been made.
    pub(super) dealt: Vec<Lit>,
    /// It is empty if the foundations are fixed.
    pub(super) filled: Filled,
    /// By suit and height, in unary: how many copies are up.
    copies_up: FxHashMap<(u32, u32), Vec<Lit>>,
    /// In unary, up to the number of cells: how many are full.
    in_cells: Vec<Lit>,
}

impl State {
    /// The start, or the position after a step from `previous`.
    pub(super) fn new(spots: &Spots, formula: &mut Formula, previous: Option<&Self>) -> Self {
        let (pieces, time) = (&spots.pieces, previous.map_or(0, |previous| previous.time + 1));
        let mut state = Self { time, ..Self::default() };
        for (piece, own) in spots.of.iter().enumerate() {
            let place = |&spot: &Spot| match previous {
                Some(_) if own.len() > 1 => {
                    formula.variable(|| name!("at", pieces.name(piece), spots.name(spot), time))
                }
                _ => (spot == own[0]).into(),
            };
            let places = own.iter().map(place).collect_vec();
            formula.exactly_one(&places);
            state.at.extend(own.iter().map(|&spot| (piece, spot)).zip(places));
        }
        let turned = |place: usize| match previous {
            Some(_) => formula.variable(|| name!("turned", pieces.name(pieces.talon[place]), time)),
            None => (place < pieces.waste).into(),
        };
        state.turned = (0..pieces.drawn_talon().cards).map(turned).collect();
        let is_dealt = |deals: usize| match previous {
            Some(_) if deals > 0 => formula.variable(|| name!("deals", deals, time)),
            _ => (deals == 0).into(),
        };
        state.dealt = (0..=pieces.deals_to_reserve()).map(is_dealt).collect();
        if let Some((seats, previous)) = spots.seats.as_ref().zip(previous) {
            let mut filled = previous.filled.clone();
            pieces.numbers().for_each(|piece| seats.raise(formula, &mut filled, piece, state.at(piece, Spot::Up)));
            state.filled = filled;
        }
        state.one_card_to_a_spot(spots, formula);
        state.follow_piles(spots, formula, previous);
        state.count_cells_and_foundations(spots, formula);
        if spots.may_close_a_ring() || !spots.dealt().is_empty() {
            state.find_columns(spots, formula);
        }
        state
    }

    pub(super) fn at(&self, piece: usize, spot: Spot) -> Lit {
        self.at.get(&(piece, spot)).copied().unwrap_or(Lit::FALSE)
    }

    /// True if the piece lies in the reserve.
    pub(super) fn is_in_reserve(&self, spots: &Spots, formula: &mut Formula, piece: usize) -> Lit {
        let has_arrived = self.dealt[spots.pieces.arrival(piece)];
        formula.and([self.at(piece, Spot::Undealt), has_arrived], self.named("in_reserve", spots, piece))
    }

    pub(super) fn lying(&self, spots: &Spots) -> Lying {
        let pieces = &spots.pieces;
        let each = |count: usize, spot: fn(usize) -> Spot| {
            pieces.numbers().map(|piece| (0..count).map(|index| self.at(piece, spot(index))).collect()).collect()
        };
        Lying { on: each(pieces.all.len(), Spot::On), floors: each(pieces.columns.len(), Spot::Floor) }
    }

    pub(super) fn is_taken(&self, spot: Spot) -> Lit {
        self.taken[&spot]
    }

    pub(super) fn named<'a>(
        &self,
        what: &'a str,
        spots: &'a Spots,
        piece: usize,
    ) -> impl Fn() -> Name + Copy + use<'a> {
        let time = self.time;
        move || name!(what, spots.pieces.name(piece), time)
    }

    fn one_card_to_a_spot(&mut self, spots: &Spots, formula: &mut Formula) {
        let pieces = &spots.pieces;
        let guests = spots
            .of
            .iter()
            .enumerate()
            .flat_map(|(piece, own)| own.iter().map(move |&spot| (spot, piece)))
            .into_group_map();
        for spot in pieces.numbers().map(Spot::On).chain((0..pieces.columns.len()).map(Spot::Floor)) {
            let there = guests.get(&spot).into_iter().flatten().map(|&piece| self.at(piece, spot)).collect_vec();
            formula.at_most(1, &there);
            self.taken.insert(spot, formula.or(there, || name!("taken", spots.name(spot), self.time)));
        }
    }

    /// What follows from the cards under and over each card.
    fn follow_piles(&mut self, spots: &Spots, formula: &mut Formula, previous: Option<&Self>) {
        let (pieces, goal) = (&spots.pieces, spots.pieces.game.rules.goal);
        let by_height = pieces.numbers().sorted_by_key(|&piece| pieces.height(piece)).collect_vec();
        let in_suit = |piece: usize, height| pieces.at(height, pieces.all[piece].card.suit);
        let mut is_gone = vec![Lit::FALSE; by_height.len()];
        self.heads_a_suit = is_gone.clone();
        for &piece in by_height.iter().filter(|_| goal != Goal::Cards) {
            let name = self.named("heads", spots, piece);
            let under_next =
                |&next: &usize| formula.and([self.at(next, Spot::On(piece)), self.heads_a_suit[next]], name);
            let ways = in_suit(piece, pieces.height(piece) - 1).iter().map(under_next).collect_vec();
            self.heads_a_suit[piece] =
                if ways.is_empty() { !self.is_taken(Spot::On(piece)) } else { formula.or(ways, name) };
        }
        for &piece in by_height.iter().rev() {
            let name = self.named("gone", spots, piece);
            let hosts = in_suit(piece, pieces.height(piece) + 1).iter().filter(|_| goal == Goal::Suits);
            let ways =
                hosts.map(|&host| formula.and([self.at(piece, Spot::On(host)), is_gone[host]], name)).collect_vec();
            is_gone[piece] = formula.or(ways.into_iter().chain([self.at(piece, Spot::Up)]), name);
        }
        for piece in pieces.numbers() {
            let (is_covered, is_aside) =
                (self.is_taken(Spot::On(piece)), [Spot::Undealt, Spot::Cell].map(|spot| self.at(piece, spot)));
            let goes_up_alone = Lit::from(goal == Goal::Cards || pieces.all[piece].origin == Origin::Foundation);
            is_aside.iter().for_each(|&is_aside| formula.add([!is_covered, !is_aside]));
            formula.add([!is_covered, !is_gone[piece], !goes_up_alone]);
            self.on_tableau.push(
                formula.and([!is_aside[0], !is_aside[1], !is_gone[piece]], self.named("on_tableau", spots, piece)),
            );
            let was_down = previous.map_or(pieces.all[piece].is_face_down.into(), |previous| previous.face_down[piece]);
            self.face_down.push(formula.and([was_down, is_covered], self.named("face_down", spots, piece)));
        }
    }

    fn count_cells_and_foundations(&mut self, spots: &Spots, formula: &mut Formula) {
        let (pieces, game) = (&spots.pieces, &*spots.pieces.game);
        let mut count = |among: &[usize], spot, cap| {
            let there = among.iter().map(|&piece| vec![self.at(piece, spot)]).collect_vec();
            formula.capped_sum(&there, cap)
        };
        let in_cells = count(&pieces.numbers().collect_vec(), Spot::Cell, game.rules.cells);
        let kinds = game
            .deck
            .suits()
            .iter()
            .copied()
            .cartesian_product(1..=game.deck.ranks())
            .filter(|_| game.rules.goal == Goal::Cards && spots.seats.is_none());
        let copies_up = kinds
            .map(|(suit, height)| ((suit, height), count(pieces.at(height, suit), Spot::Up, game.deck.copies())))
            .collect_vec();
        self.in_cells = in_cells;
        for (((_, _), lower), ((_, height), upper)) in copies_up.iter().tuple_windows() {
            (1..=upper.len())
                .filter(|_| *height > 1)
                .for_each(|copies| formula.add([!at_least(upper, copies), at_least(lower, copies)]));
        }
        self.copies_up = copies_up.into_iter().collect();
    }

    pub(super) fn has_free_cell(&self, spots: &Spots) -> Lit {
        !at_least(&self.in_cells, spots.pieces.game.rules.cells)
    }

    /// Whether some foundation of `suit` is exactly this high.
    pub(super) fn has_pile(&self, spots: &Spots, formula: &mut Formula, suit: u32, height: u32) -> Lit {
        let name = || name!("pile", suit as usize, height as usize, self.time);
        let reach = |height, copies| match self.copies_up.get(&(suit, height)) {
            Some(number) => at_least(number, copies),
            None => (height == 0 && !self.copies_up.is_empty()).into(),
        };
        let ends_here = |copies| formula.and([reach(height, copies), !reach(height + 1, copies)], name);
        let ways = (1..=spots.pieces.game.deck.copies()).map(ends_here).collect_vec();
        formula.or(ways, name)
    }

    fn find_columns(&mut self, spots: &Spots, formula: &mut Formula) {
        let (pieces, time) = (&spots.pieces, self.time);
        for piece in pieces.numbers() {
            let name = |column| name!("column", pieces.name(piece), spots.name(Spot::Floor(column)), time);
            let columns = (0..pieces.columns.len())
                .map(|column| formula.implying_fresh([self.on_tableau[piece]], || name(column)))
                .collect_vec();
            formula.at_most(1, &columns);
            self.columns.push(columns);
        }
        for (piece, own) in spots.of.iter().enumerate() {
            for &spot in own {
                let is_there = self.at(piece, spot);
                match spot {
                    Spot::Floor(column) => formula.add([!is_there, self.columns[piece][column]]),
                    Spot::On(host) => {
                        let both = self.columns[host].iter().zip(&self.columns[piece]);
                        both.for_each(|(&of_host, &own)| formula.add([!is_there, !of_host, own]));
                    }
                    _ => {}
                }
            }
        }
    }

    pub(super) fn is_won(&self, spots: &Spots, formula: &mut Formula) -> Lit {
        let (pieces, name) = (&spots.pieces, || name!("won", self.time));
        // Where the foundations are fixed, the other cards must come before the kings.
        let kings =
            pieces.numbers().filter(|&piece| spots.seats.is_some() || pieces.game.is_king(pieces.all[piece].card));
        let conditions = kings.flat_map(|king| match pieces.game.rules.goal {
            Goal::Columns => [self.is_on_a_floor(spots, formula, king), self.heads_a_suit[king]],
            _ => [self.at(king, Spot::Up), Lit::TRUE],
        });
        let conditions = conditions.collect_vec();
        formula.and(conditions, name)
    }

    pub(super) fn is_on_a_floor(&self, spots: &Spots, formula: &mut Formula, piece: usize) -> Lit {
        let floors = (0..spots.pieces.columns.len()).map(|column| self.at(piece, Spot::Floor(column)));
        formula.or(floors, self.named("on_floor", spots, piece))
    }
}

/// Whether a number in unary is at least `value`.
fn at_least(number: &[Lit], value: usize) -> Lit {
    value.checked_sub(1).map_or(Lit::TRUE, |index| number.get(index).copied().unwrap_or(Lit::FALSE))
}
