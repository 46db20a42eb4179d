//! The moves of the rule book on a packed board. A card of the talon is taken in one action, with the
//! draws that bring it to the top.

use super::board::{Board, is_whole_suit};
use super::setup::{Kind, Setup};
use crate::base::members;
use crate::games::patience::values::{DealTo, DealWhen, Goal, Lift, Refill, Spaces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Column {
        index: u8,
        size: u8,
    },
    Cell(u8),
    /// By its place in the reserve as it was dealt.
    Reserve(u8),
    /// By its place in the talon as it was dealt.
    Talon {
        place: u8,
        redeals: bool,
    },
    Foundation(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Column(u8),
    Cell,
    Foundation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Carry(Source, Target),
    Draw,
    Redeal,
    Deal,
}

/// What a lifted card can be put on.
struct Openings {
    /// The set of top cards.
    tops: u128,
    /// The empty columns that are worth trying.
    spaces: u128,
    has_cell: bool,
    is_ordered: bool,
}

impl Board {
    /// The lowest card that `source` lifts.
    pub(super) fn lifted(&self, source: Source, setup: &Setup) -> Kind {
        match source {
            Source::Column { index, size } => {
                self.column(index.into())[self.column(index.into()).len() - usize::from(size)]
            }
            Source::Cell(place) => self.cells()[usize::from(place)],
            Source::Reserve(place) => setup.reserve[usize::from(place)],
            Source::Talon { place, .. } => setup.talon[usize::from(place)],
            Source::Foundation(pile) => {
                pile / setup.copies as u8 * setup.ranks + self.foundations[usize::from(pile)] - 1
            }
        }
    }

    pub(super) fn can_go_up(&self, kind: Kind, setup: &Setup) -> bool {
        self.foundations_of(setup.suit(kind), setup).contains(&(setup.height(kind) - 1))
    }

    /// Of equal cards in the reserve, only the upper one is free.
    pub(super) fn free_in_reserve(&self, setup: &Setup) -> impl Iterator<Item = Source> {
        let is_free = |&place: &usize| {
            let mut above = members(self.reserve >> place >> 1).map(|offset| setup.reserve[place + 1 + offset]);
            if setup.rules.stacked_reserve {
                above.next().is_none()
            } else {
                setup.copies == 1 || above.all(|kind| kind != setup.reserve[place])
            }
        };
        members(self.reserve).filter(is_free).map(|place| Source::Reserve(place as u8))
    }

    /// The cards that draws can bring to the top of the waste, with at most one redeal.
    pub(super) fn free_in_talon(&self, setup: &Setup) -> impl Iterator<Item = Source> {
        let (drawn, packet, count) = (usize::from(self.drawn), setup.rules.draw, self.talon.count_ones() as usize);
        let (may_draw, may_redeal) = (setup.draws_on_demand(), self.may_redeal(setup));
        members(self.talon).zip(1..).filter_map(move |(place, number): (usize, usize)| {
            let is_ahead = number == count || number > drawn && (number - drawn).is_multiple_of(packet);
            let redeals = !(number == drawn || may_draw && is_ahead);
            (!redeals || may_draw && may_redeal && number.is_multiple_of(packet))
                .then_some(Source::Talon { place: place as u8, redeals })
        })
    }

    fn may_redeal(&self, setup: &Setup) -> bool {
        setup.rules.redeals != Some(self.redealt.into())
    }

    pub(super) fn list_actions(&self, setup: &Setup, actions: &mut Vec<Action>) {
        actions.clear();
        let mut open = Openings {
            tops: 0,
            spaces: 0,
            has_cell: self.cells().len() < setup.rules.cells,
            is_ordered: self.awaits_a_deal(setup),
        };
        for column in 0..setup.columns {
            match self.column(column).last() {
                Some(top) => open.tops |= 1 << top,
                None if open.is_ordered || open.spaces == 0 => open.spaces |= 1 << column,
                None => {}
            }
        }
        let mut offer = |source| self.list_targets(source, &open, setup, actions);
        for pile in (0..setup.suits * setup.copies).filter(|&pile| setup.rules.worry_back && self.foundations[pile] > 0)
        {
            // Of equal piles the last one gives, so that they stay in order.
            if (pile + 1).is_multiple_of(setup.copies) || self.foundations[pile + 1] < self.foundations[pile] {
                offer(Source::Foundation(pile as u8));
            }
        }
        self.free_in_talon(setup).for_each(&mut offer);
        self.free_in_reserve(setup).for_each(&mut offer);
        (0..self.cells().len()).for_each(|place| offer(Source::Cell(place as u8)));
        for column in 0..setup.columns {
            let face_up = &self.column(column)[self.face_down[column].into()..];
            let carried = face_up.windows(2).rev().take_while(|pair| setup.travels_with(pair[1], pair[0])).count();
            (1..=face_up.len().min(carried + 1))
                .for_each(|size| offer(Source::Column { index: column as u8, size: size as u8 }));
        }
        let has_stock = u32::from(self.drawn) < self.talon.count_ones();
        actions.extend(match (setup.rules.deal_to, setup.rules.deal_when) {
            _ if self.talon == 0 || setup.draws_on_demand() => None,
            (DealTo::Waste, _) if has_stock => Some(Action::Draw),
            (DealTo::Waste, _) => self.may_redeal(setup).then_some(Action::Redeal),
            (_, DealWhen::AnyTime) => Some(Action::Deal),
            (_, DealWhen::NoSpace) => (open.spaces == 0).then_some(Action::Deal),
            (_, DealWhen::Stuck) => actions.iter().all(|&action| self.only_reorders(action)).then_some(Action::Deal),
        });
    }

    fn list_targets(&self, source: Source, open: &Openings, setup: &Setup, actions: &mut Vec<Action>) {
        let kind = self.lifted(source, setup);
        let (from, size) = if let Source::Column { index, size } = source {
            (Some(usize::from(index)), size.into())
        } else {
            (None, 1)
        };
        let alone = [kind];
        let cards = from.map_or(&alone[..], |from| self.column(from));
        let place = cards.len() - size;
        let goes_up = match setup.rules.goal {
            Goal::Cards => size == 1 && !matches!(source, Source::Foundation(_)) && self.can_go_up(kind, setup),
            Goal::Suits => is_whole_suit(&cards[place..], setup),
            Goal::Columns => false,
        };
        let mut add = |target| actions.push(Action::Carry(source, target));
        if size == 1 && open.has_cell && !matches!(source, Source::Cell(_)) {
            add(Target::Cell);
        }
        let splits =
            || from.is_some_and(|from| place > self.face_down[from].into()) && setup.fits(kind, cards[place - 1]);
        let may_part = match setup.rules.lift {
            Lift::WholeColumn => place == 0,
            Lift::WholeSequence => !splits(),
            Lift::RestrictedSequence => {
                !splits() || setup.rules.goal == Goal::Cards && self.can_go_up(cards[place - 1], setup)
            }
            _ => true,
        };
        let may_fill = match setup.rules.spaces {
            _ if from.is_some() && place == 0 && !open.is_ordered => false,
            Spaces::Any => true,
            Spaces::Kings => setup.height(kind) == setup.ranks,
            Spaces::Waste => matches!(source, Source::Talon { .. }),
            Spaces::None => false,
        };
        if may_part && may_fill {
            members(open.spaces).for_each(|column| add(Target::Column(column as u8)));
        }
        if may_part && setup.hosts(kind) & open.tops != 0 {
            let takes_it =
                |&to: &usize| Some(to) != from && self.column(to).last().is_some_and(|&top| setup.fits(kind, top));
            (0..setup.columns).filter(takes_it).for_each(|to| add(Target::Column(to as u8)));
        }
        if goes_up {
            add(Target::Foundation);
        }
    }

    /// Whether the action leaves the same columns in another order.
    fn only_reorders(&self, action: Action) -> bool {
        let Action::Carry(Source::Column { index, size }, Target::Column(to)) = action else { return false };
        let (from, to) = (usize::from(index), usize::from(to));
        let rest = &self.column(from)[..self.column(from).len() - usize::from(size)];
        rest == self.column(to) && self.face_down[from] == self.face_down[to]
    }

    pub(super) fn act(&mut self, action: Action, setup: &Setup) {
        match action {
            Action::Carry(Source::Column { index, size }, Target::Column(to)) => {
                self.carry(index.into(), size, to.into())
            }
            Action::Carry(source, target) => {
                let kind = self.lifted(source, setup);
                self.lift(source, setup);
                match target {
                    Target::Column(to) => self.push(to.into(), kind),
                    Target::Cell => self.hold(kind),
                    Target::Foundation => self.raise(kind, setup),
                }
            }
            Action::Draw => {
                self.drawn = (usize::from(self.drawn) + setup.rules.draw).min(self.talon.count_ones() as usize) as u8
            }
            Action::Redeal => self.redeal(setup),
            Action::Deal => {
                for (column, place) in members(self.talon).take(setup.columns).enumerate() {
                    self.push(column, setup.talon[place]);
                    self.talon ^= 1 << place;
                }
            }
        }
        if let Action::Carry(Source::Column { index, .. }, _) = action
            && self.column(index.into()).is_empty()
        {
            self.refill(index.into(), setup);
        }
    }

    fn lift(&mut self, source: Source, setup: &Setup) {
        match source {
            Source::Column { index, size } => self.remove(index.into(), size),
            Source::Cell(place) => self.release(place.into()),
            Source::Reserve(place) => self.reserve ^= 1 << place,
            Source::Talon { place, redeals } => {
                if redeals {
                    self.redeal(setup);
                }
                self.talon ^= 1 << place;
                self.drawn = (self.talon & ((1 << place) - 1)).count_ones() as u8;
                // With a whole number of packets in the waste, the same cards are within reach as with none.
                let is_aligned = usize::from(self.drawn).is_multiple_of(setup.rules.draw) || self.talon >> place == 0;
                if setup.rules.redeals.is_none() && setup.draws_on_demand() && is_aligned {
                    self.drawn = 0;
                }
            }
            Source::Foundation(pile) => self.foundations[usize::from(pile)] -= 1,
        }
    }

    fn redeal(&mut self, setup: &Setup) {
        (self.drawn, self.redealt) = (0, self.redealt + u8::from(setup.rules.redeals.is_some()));
    }

    /// `kind` is a single card, or the king of a whole suit.
    fn raise(&mut self, kind: Kind, setup: &Setup) {
        let height = setup.height(kind);
        let below = if setup.rules.goal == Goal::Cards { height - 1 } else { 0 };
        let piles = &mut self.foundations[setup.suit(kind) * setup.copies..];
        *piles.iter_mut().find(|pile| **pile == below).expect("it can go up") = height;
    }

    fn refill(&mut self, column: usize, setup: &Setup) {
        match setup.rules.refill {
            Refill::Reserve if let Some(top) = members(self.reserve).last() => {
                self.reserve ^= 1 << top;
                self.push(column, setup.reserve[top]);
            }
            Refill::Waste if let Some(top) = members(self.talon).nth(usize::from(self.drawn).saturating_sub(1)) => {
                (self.talon, self.drawn) = (self.talon ^ 1 << top, self.drawn.saturating_sub(1));
                self.push(column, setup.talon[top]);
            }
            _ => {}
        }
    }
}
