//! The moves that the search makes without trying others, and the positions that it takes for the same.
//! `encodings/patience-search.md` has the argument for each.

use serde::{Deserialize, Serialize};

use super::actions::{Action, Source, Target};
use super::board::Board;
use super::setup::{Kind, Setup};
use crate::games::patience::values::{Build, Goal, Lift, Refill};

/// A shortcut on which a loss by search rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Dominance {
    /// Once no stock is left to deal to them, the order of the columns does not matter.
    ColumnOrder,
    /// The stock is drawn only in order to take a card.
    DrawsOnDemand,
    /// A card that no other can need goes up at once.
    SafeFoundations,
}

impl Setup<'_> {
    pub(crate) fn dominances(&self) -> Vec<Dominance> {
        let draws = (self.draws_on_demand() && !self.talon.is_empty()).then_some(Dominance::DrawsOnDemand);
        [Dominance::ColumnOrder]
            .into_iter()
            .chain(draws)
            .chain(self.has_safe_moves().then_some(Dominance::SafeFoundations))
            .collect()
    }

    fn has_safe_moves(&self) -> bool {
        self.rules.goal == Goal::Cards
            && matches!(self.rules.lift, Lift::One | Lift::Sequence | Lift::SuitSequence | Lift::Any)
    }
}

impl Board {
    /// Makes every safe move, and shows each to `on_action` first.
    pub(super) fn settle(&mut self, setup: &Setup, mut on_action: impl FnMut(&Self, Action)) {
        if !setup.has_safe_moves() || self.awaits_a_deal(setup) {
            return;
        }
        while let Some(source) = self.safe_source(setup) {
            let action = Action::Carry(source, Target::Foundation);
            on_action(self, action);
            self.act(action, setup);
        }
    }

    fn safe_source(&self, setup: &Setup) -> Option<Source> {
        let safe =
            (0..setup.suits).filter_map(|suit| self.safe_card(suit, setup)).fold(0u128, |set, kind| set | 1 << kind);
        let is_safe = |kind: Kind| safe >> kind & 1 == 1;
        // A refill that comes sooner may bring another card.
        let will_refill = match setup.rules.refill {
            Refill::None => false,
            Refill::Reserve => self.reserve != 0,
            Refill::Waste => self.talon != 0,
        };
        let is_safe_top = |&column: &usize| {
            self.column(column)
                .split_last()
                .is_some_and(|(&top, rest)| is_safe(top) && !(will_refill && rest.is_empty()))
        };
        if let Some(column) = (0..setup.columns).find(is_safe_top) {
            return Some(Source::Column { index: column as u8, size: 1 });
        }
        if let Some(place) = self.cells().iter().position(|&kind| is_safe(kind)) {
            return Some(Source::Cell(place as u8));
        }
        if will_refill || self.reserve | self.talon == 0 {
            return None;
        }
        // Taking a card changes what a larger draw turns up, and reaching one may use up a redeal.
        let is_free = setup.rules.draw == 1 && setup.rules.redeals.is_none();
        let on_the_waste = usize::from(setup.rules.draw == 1 && self.drawn > 0);
        let in_talon = self
            .free_in_talon(setup)
            .filter(|source| is_free || !matches!(source, Source::Talon { redeals: true, .. }));
        let mut sources =
            self.free_in_reserve(setup).chain(in_talon.take(if is_free { usize::MAX } else { on_the_waste }));
        sources.find(|&source| is_safe(self.lifted(source, setup)))
    }

    /// The next card for the lowest foundation of `suit`, if no card can need it as a host.
    fn safe_card(&self, suit: usize, setup: &Setup) -> Option<Kind> {
        let lowest = |suit: usize| self.foundations[(suit + 1) * setup.copies - 1];
        let is_red = |suit: usize| setup.is_red[suit];
        let own = Some(lowest(suit)).filter(|&height| height < setup.ranks)?;
        let lowest_of = |is_wanted: &dyn Fn(usize) -> bool| {
            (0..setup.suits).filter(|&other| is_wanted(other)).map(lowest).min().unwrap_or(own)
        };
        // The heights of the suits that may lie on this one, and of those that may lie on them.
        let (children, grandchildren) = match setup.rules.build {
            Build::Suit | Build::None => (own, own),
            Build::Any => (lowest_of(&|_| true), own),
            Build::Alternate => {
                (lowest_of(&|other| is_red(other) != is_red(suit)), lowest_of(&|other| is_red(other) == is_red(suit)))
            }
        };
        let are_up = children >= own && (!setup.rules.worry_back || grandchildren + 1 >= own);
        let can_follow = setup.rules.lift != Lift::Any && children + 1 >= own && grandchildren + 2 >= own;
        (are_up || can_follow).then_some(suit as u8 * setup.ranks + own)
    }
}
