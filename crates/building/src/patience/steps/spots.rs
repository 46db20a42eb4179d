//! The places in which each card can ever be.

use itertools::Itertools;
use sat::Name;

use crate::patience::pieces::{Origin, Pieces};
use crate::patience::seats::Seats;
use crate::patience::values::{Build, DealTo, Goal, Lift, Refill, Spaces};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Spot {
    /// In the reserve, the waste or the stock.
    Undealt,
    On(usize),
    Floor(usize),
    Cell,
    Up,
}

pub(super) struct Spots<'a> {
    pub(super) pieces: Pieces<'a>,
    pub(super) seats: Option<Seats>,
    /// For each piece, its spots. It starts in the first.
    pub(super) of: Vec<Vec<Spot>>,
    /// For each piece, those to which a move may bring it.
    pub(super) targets: Vec<Vec<Spot>>,
}

impl<'a> Spots<'a> {
    pub(super) fn new(pieces: Pieces<'a>, seats: Option<Seats>) -> Self {
        let mut spots = Self { pieces, seats, of: Vec::new(), targets: Vec::new() };
        spots.targets = spots.pieces.numbers().map(|piece| spots.list_targets(piece)).collect();
        spots.of = spots.pieces.numbers().map(|piece| spots.list_all(piece)).collect();
        spots
    }

    fn floors(&self) -> impl Iterator<Item = Spot> + use<> {
        (0..self.pieces.columns.len()).map(Spot::Floor)
    }

    fn list_targets(&self, piece: usize) -> Vec<Spot> {
        let (game, origin) = (&*self.pieces.game, self.pieces.all[piece].origin);
        if origin == Origin::Foundation && !game.rules.worry_back {
            return Vec::new();
        }
        let is_king = game.is_king(self.pieces.all[piece].card);
        let may_fill = match game.rules.spaces {
            Spaces::Any => true,
            Spaces::Kings => is_king,
            Spaces::Waste => origin == Origin::Talon && game.rules.deal_to == DealTo::Waste,
            Spaces::Reserve => {
                origin == Origin::Reserve || origin == Origin::Talon && game.rules.deal_to == DealTo::Waste
            }
            Spaces::None => false,
        };
        let goes_up = game.rules.goal == Goal::Cards || game.rules.goal == Goal::Suits && is_king;
        let hosts = match (game.rules.build, origin) {
            (Build::Waste, Origin::Talon) => (0..piece).collect(),
            _ => self.pieces.hosts(piece),
        };
        let tableau = hosts.into_iter().map(Spot::On).chain(self.floors().filter(|_| may_fill));
        tableau.chain((game.rules.cells > 0).then_some(Spot::Cell)).chain(goes_up.then_some(Spot::Up)).collect()
    }

    fn list_all(&self, piece: usize) -> Vec<Spot> {
        let mut spots = vec![match self.pieces.all[piece].origin {
            Origin::Column { index, place: 0 } => Spot::Floor(index),
            Origin::Column { .. } => Spot::On(piece - 1),
            Origin::Cell => Spot::Cell,
            Origin::Foundation => Spot::Up,
            Origin::Reserve | Origin::Talon => Spot::Undealt,
        }];
        spots.extend(self.floors().filter(|_| self.refills().contains(&piece)));
        if let Some(place) = self.dealt().iter().position(|&dealt| dealt == piece) {
            let (columns, first) = (self.pieces.columns.len(), self.dealt()[0]);
            spots.extend((0..first + place / columns * columns).map(Spot::On).chain([Spot::Floor(place % columns)]));
        }
        if self.pieces.game.rules.gather > 0 && spots != [Spot::Up] {
            spots.extend(self.pieces.numbers().filter(|&other| other != piece).map(Spot::On).chain(self.floors()));
        }
        spots.into_iter().chain(self.targets[piece].iter().copied()).unique().collect_vec()
    }

    /// The stock, if it is dealt to the columns. Its pieces come after all others.
    pub(super) fn dealt(&self) -> &[usize] {
        if self.pieces.game.rules.deal_to == DealTo::Columns { &self.pieces.talon } else { &[] }
    }

    /// Whether a card can fit on one that it carries.
    pub(super) fn may_close_a_ring(&self) -> bool {
        let rules = &self.pieces.game.rules;
        rules.lift == Lift::Any || rules.has_rings()
    }

    /// The pieces that may come as a refill.
    pub(super) fn refills(&self) -> &[usize] {
        match self.pieces.game.rules.refill {
            Refill::None => &[],
            Refill::Reserve => &self.pieces.reserve,
            Refill::Waste => &self.pieces.talon,
        }
    }

    pub(super) fn name(&self, spot: Spot) -> Name {
        match spot {
            Spot::Undealt => "start".into(),
            Spot::On(host) => self.pieces.name(host),
            Spot::Floor(column) => format!("c{}", column + 1).as_str().into(),
            Spot::Cell => "cell".into(),
            Spot::Up => "f".into(),
        }
    }
}
