//! Moves that are of no use in themselves are made only together with the move that needs them.
//! `encodings/patience-search.md` has the arguments.

use base::members;

use super::actions::{Action, Source, Target};
use super::board::Board;
use super::piles::{Pile, Piles};
use super::space::{Kind, SearchSpace, has};
use crate::patience::values::Spaces;

/// A card or a column's floor that the free cells can uncover.
#[derive(Clone, Copy)]
struct Seam {
    column: u8,
    /// How many cards lie on it.
    load: u8,
}

struct Seams {
    cards: Vec<(Kind, Seam)>,
    floors: Vec<Seam>,
}

impl Board {
    /// Lists the moves that need up to `most` cards to go to cells first.
    pub(super) fn list_digs(&self, most: u8, space: &SearchSpace, piles: &Piles, actions: &mut Vec<Action>) {
        let free = most.min((space.rules.cells - self.cells().len()) as u8);
        if free == 0 {
            return;
        }
        let Seams { cards, floors } = self.seams(free, space, piles);
        let (mut kinds, mut first) = (0u128, [0; 128]);
        for (place, &(kind, _)) in cards.iter().enumerate().rev() {
            (kinds, first[usize::from(kind) % 128]) = (kinds | 1 << kind, place as u8);
        }
        let mut land = |source: Source, kind: Kind, depth: u8| {
            let mut add = |Seam { column, load }: Seam, is_floor: bool| {
                let (source, parked) = match source {
                    // A card can leave its column by way of a cell, and come back on a lower place.
                    Source::Column { index, .. } if index == column && load > depth + 1 => {
                        (Source::Cell(space.facts(kind).blank), [0, load])
                    }
                    Source::Column { index, .. } if index == column => return,
                    // A column's last card gains nothing by another floor.
                    Source::Column { index, .. }
                        if is_floor && piles[self.columns[usize::from(index)]].len == depth + 1 =>
                    {
                        return;
                    }
                    _ => (source, [depth, load]),
                };
                if (1..=free).contains(&(parked[0] + parked[1])) {
                    actions.push(Action::Dig(source, Target::Column(column), parked));
                }
            };
            for host in members(space.facts(kind).hosts & kinds) {
                let copies = cards[usize::from(first[host])..].iter().filter(|(other, _)| usize::from(*other) == host);
                copies
                    .take(if space.has_blanks { space.suits } else { space.copies })
                    .for_each(|&(_, seam)| add(seam, false));
            }
            // A search that limits its digs can do without those that only fill a column.
            if most < u8::MAX && depth > 0 {
                return;
            }
            if space.rules.spaces == Spaces::Any
                || space.rules.spaces == Spaces::Kings && space.height(kind) == space.ranks
            {
                floors.iter().for_each(|&seam| add(seam, true));
            }
        };
        self.loose_cards(space).for_each(|(source, kind)| land(source, kind, 0));
        let top_of = |seam: Seam| Source::Column { index: seam.column, size: 1 };
        cards.iter().for_each(|&(kind, seam)| land(top_of(seam), kind, seam.load));
        for &(kind, seam) in cards.iter().filter(|&&(kind, seam)| seam.load > 0 && has(self.next, kind)) {
            self.ways_up(kind, space, |target| actions.push(Action::Dig(top_of(seam), target, [seam.load, 0])));
        }
    }

    /// One empty column is as good as another, so none is cleared while there is one.
    fn seams(&self, free: u8, space: &SearchSpace, piles: &Piles) -> Seams {
        let first_space = self.columns(space).iter().position(|&pile| pile == Pile::EMPTY);
        let mut seams =
            Seams { cards: Vec::with_capacity(space.columns * (usize::from(free) + 1)), floors: Vec::new() };
        for (&pile, column) in self.columns(space).iter().zip(0..) {
            seams
                .cards
                .extend(piles.layers(pile).zip(0..=free).map(|(layer, load)| (layer.top, Seam { column, load })));
            if piles[pile].len <= free && first_space.is_none_or(|first| first == usize::from(column)) {
                seams.floors.push(Seam { column, load: piles[pile].len });
            }
        }
        seams
    }

    /// Drops the actions that do not build on the card which has just come from the reserve, and those which bring
    /// one that nothing could be built on.
    pub(super) fn keep_bridges(&self, space: &SearchSpace, piles: &Piles, actions: &mut Vec<Action>) {
        let in_columns = self
            .columns(space)
            .iter()
            .flat_map(|&pile| piles.layers(pile).take(piles[pile].lifted.max(piles[pile].built).into()));
        let on_foundations = self.loose_cards(space).filter(|(source, _)| matches!(source, Source::Foundation(_)));
        let movable = in_columns.map(|layer| layer.top).chain(on_foundations.map(|(_, kind)| kind));
        let in_reserve = members(self.reserve).fold(0, |set, place| set | 1 << space.reserve[place]);
        let mut fresh = in_reserve & movable.fold(0, |set, kind| set | space.facts(kind).hosts);
        let mut useful = 0;
        while fresh != 0 {
            useful |= fresh;
            fresh = in_reserve & !useful & members(fresh).fold(0, |set, kind| set | space.facts(kind as Kind).hosts);
        }
        actions.retain(|&action| match action {
            Action::Carry(Source::Reserve(place), Target::Column(_))
                if !has(useful, space.reserve[usize::from(place)]) =>
            {
                false
            }
            Action::Carry(_, Target::Column(to)) if self.bridge > 0 => {
                piles[self.columns[usize::from(to)]].top() == Some(self.bridge - 1)
            }
            _ => self.bridge == 0,
        });
    }
}
