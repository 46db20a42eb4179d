//! The moves that the search makes without trying others, and the positions that it takes for the same.
//! `encodings/patience-search.md` has the argument for each.

use base::members;
use engine::Shortcut;
use itertools::Itertools;

use super::actions::{Action, Source};
use super::board::Board;
use super::piles::{Pile, Piles};
use super::space::{Greed, Purpose, SearchSpace, has, only};
use crate::patience::values::{Build, DealTo, Direction, Goal, Lift, Refill, Spaces, UpBy, UpOrder};

impl SearchSpace<'_> {
    pub(crate) fn shortcuts(&self) -> Vec<Shortcut> {
        let each = [
            (Shortcut::DrawsOnDemand, self.draws_on_demand() && !self.talon.is_empty()),
            (Shortcut::SafeFoundations, self.has_safe_moves()),
            (Shortcut::WholeSequences, self.moves_sequences_freely()),
            (Shortcut::CellsOnDemand, self.fills_cells_on_demand()),
            (Shortcut::ReserveOnDemand, self.plays_reserve_on_demand()),
            (Shortcut::Blanks, self.has_blanks),
            (Shortcut::Deadlocks, self.looks_for_deadlocks()),
        ];
        each.into_iter().filter(|&(_, is_taken)| is_taken).map(|(shortcut, _)| shortcut).collect()
    }

    /// Whether a move changes nothing but its two places, and only a verdict is wanted. Then a move can wait.
    fn can_postpone(&self) -> bool {
        let rules = &self.rules;
        let is_still = self.talon.is_empty() && rules.refill == Refill::None && rules.gather == 0;
        is_still && rules.goal == Goal::Cards && rules.spaces != Spaces::Reserve && self.purpose == Purpose::Verdict
    }

    pub(super) fn fills_cells_on_demand(&self) -> bool {
        self.rules.cells > 0 && self.rules.lift == Lift::One && self.switches.cells_on_demand && self.can_postpone()
    }

    pub(super) fn plays_reserve_on_demand(&self) -> bool {
        !self.reserve.is_empty()
            && !self.rules.stacked_reserve
            && self.rules.cells == 0
            && matches!(self.rules.lift, Lift::One | Lift::Sequence | Lift::SuitSequence | Lift::Any)
            && self.switches.reserve_on_demand
            && self.can_postpone()
    }

    fn has_safe_moves(&self) -> bool {
        self.switches.safe_foundations
            && self.rules.goal == Goal::Cards
            && matches!(
                self.rules.lift,
                Lift::One | Lift::Sequence | Lift::SuitSequence | Lift::Any | Lift::TopOrColumn
            )
    }

    /// Whether a card can host only its neighbours in the suit, of which one is up and the other can follow it.
    fn is_every_next_card_safe(&self) -> bool {
        let rules = &self.rules;
        let goes_up_in_suit = rules.up_by == UpBy::Suit && rules.up_order != UpOrder::Steps && !rules.worry_back;
        rules.build == Build::Suit && rules.lift == Lift::One && self.copies == 1 && !rules.wrap && goes_up_in_suit
    }

    fn moves_sequences_freely(&self) -> bool {
        self.switches.whole_sequences
            && self.rules.goal == Goal::Cards
            && self.rules.lift == Lift::Sequence
            && self.rules.builds_down()
            && self.rules.build != Build::OtherSuit
            && self.takes.is_empty()
            && self.purpose != Purpose::Reach
    }

    /// Those of the cards that can go up `next` which no card can need as a host.
    pub(super) fn safe_cards(&self, foundations: &[u8], next: u128) -> u128 {
        let rules = &self.rules;
        let is_argued = rules.direction == Direction::Down
            && rules.up_order == UpOrder::Ascending
            && (!rules.wrap || !rules.worry_back && rules.up_by == UpBy::Suit);
        if !self.has_safe_moves() {
            0
        } else if self.is_every_next_card_safe()
            || self.greed == Greed::Raises && self.copies == 1 && self.takes.is_empty()
        {
            next
        } else if !is_argued {
            0
        } else if rules.up_by == UpBy::Suit {
            self.safe_cards_by_suit(foundations)
        } else {
            let lowest = usize::from(foundations.iter().copied().min().unwrap_or(0));
            let lowest_piles = self.takes.iter().zip(foundations).filter(|&(_, &height)| usize::from(height) == lowest);
            lowest_piles.fold(0, |safe, (takes, _)| safe | takes[lowest])
        }
    }

    /// The next card for the lowest foundation of each suit, if that is safe.
    fn safe_cards_by_suit(&self, foundations: &[u8]) -> u128 {
        let lowest = |suit: usize| foundations[(suit + 1) * self.copies - 1];
        let mut by_colour = [self.ranks; 2];
        for (suit, &is_red) in self.is_red.iter().enumerate() {
            by_colour[usize::from(is_red)] = by_colour[usize::from(is_red)].min(lowest(suit));
        }
        let mut safe = 0;
        for (suit, &is_red) in self.is_red.iter().enumerate().filter(|&(suit, _)| lowest(suit) < self.ranks) {
            let own = lowest(suit);
            let same = by_colour[usize::from(is_red)];
            let other = by_colour[usize::from(!is_red)];
            // The heights of the suits that may lie on this one, and of those that may lie on them.
            let (children, grandchildren) = match self.rules.build {
                Build::Suit | Build::None | Build::Waste => (own, own),
                Build::Colour => (same, own),
                Build::Any | Build::OtherSuit => (same.min(other), own),
                Build::Alternate => (other, same),
            };
            let are_up = children >= own && (!self.rules.worry_back || grandchildren + 1 >= own);
            let can_follow = self.rules.lift != Lift::Any && children + 1 >= own && grandchildren + 2 >= own;
            // Where the columns wrap, an ace can be needed for a king.
            let (are_up, can_follow) = match self.rules.wrap {
                true => (are_up && own > 0, can_follow && same.min(other) > 0),
                false => (are_up, can_follow),
            };
            safe |= only(suit as u8 * self.ranks + own, are_up || can_follow);
        }
        safe
    }
}

impl Board {
    /// Whether a sequence is split only to let a card go up.
    pub(super) fn keeps_sequences_whole(&self, space: &SearchSpace) -> bool {
        space.moves_sequences_freely() && self.cells().len() == space.rules.cells && !self.awaits_a_deal(space)
    }

    pub(super) fn settle(&mut self, space: &SearchSpace, piles: &mut Piles) {
        self.survey_blanks(space, piles);
        while let Some(safe) = self.safe_action(space, piles) {
            self.act(safe, space, piles);
            self.survey_blanks(space, piles);
        }
    }

    /// A move that can be made without trying any other.
    pub(super) fn safe_action(&self, space: &SearchSpace, piles: &Piles) -> Option<Action> {
        if self.safe == 0 || self.awaits_a_deal(space) {
            return None;
        }
        let source = self.safe_source(space, piles)?;
        let mut first = None;
        self.ways_up(self.lifted(source, space, piles), space, |target| first = first.or(Some(target)));
        Some(Action::Carry(source, first?))
    }

    fn safe_source(&self, space: &SearchSpace, piles: &Piles) -> Option<Source> {
        // A refill that comes sooner may bring another card.
        let will_refill = match space.rules.refill {
            Refill::None => false,
            Refill::Reserve => self.reserve != 0,
            Refill::Waste => self.talon != 0,
        };
        let is_safe_top = |&pile: &Pile| has(self.safe, piles[pile].top) && piles[pile].len > u8::from(will_refill);
        let mut safe_tops = self.columns(space).iter().positions(is_safe_top);
        // With blanks one safe move can spoil another, so the choice must not depend on the order of the columns.
        let first =
            if space.has_blanks { safe_tops.min_by_key(|&column| self.columns[column]) } else { safe_tops.next() };
        if let Some(column) = first {
            return Some(Source::Column { index: column as u8, size: 1 });
        }
        if let Some(&kind) = self.cells().iter().find(|&&kind| has(self.safe, kind)) {
            return Some(Source::Cell(kind));
        }
        if will_refill || self.reserve | self.talon == 0 {
            return None;
        }
        let (in_reserve, in_talon) = members(self.safe)
            .map(|kind| space.facts(kind as u8))
            .fold((0, 0), |(reserve, talon), facts| (reserve | facts.in_reserve, talon | facts.in_talon));
        if let Some(place) = members(self.reserve & in_reserve).find(|&place| self.is_free_in_reserve(place, space)) {
            return Some(Source::Reserve(place as u8));
        }
        // Taking a card changes what a larger draw turns up, and reaching one may use up a redeal.
        let mut places = members(if space.rules.draw == 1 && space.rules.deal_to == DealTo::Waste {
            self.talon & in_talon
        } else {
            0
        });
        let is_free = |&place: &usize| {
            space.rules.redeals.is_none() && space.switches.draws_on_demand
                || self.under_in_talon(place) + 1 == usize::from(self.drawn)
        };
        places.find(is_free).map(|place| Source::Talon { place: place as u8, redeals: false })
    }
}
