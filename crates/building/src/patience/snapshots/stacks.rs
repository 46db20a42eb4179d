//! Which card lies on which in a snapshot, and what the stock's cards land on.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use sat::{Formula, Lit, name};

use super::snapshot::Snapshot;
use crate::patience::pieces::Pieces;
use crate::patience::values::DealWhen;

/// For each piece of a snapshot.
pub(super) struct Room {
    pub(super) needs_a_host: Vec<Lit>,
    pub(super) can_host: Vec<Lit>,
}

/// For each piece, the hosts on which it may have been laid, each with the literal that says so.
pub(super) type Seats = Vec<Vec<(usize, Lit)>>;

/// For each piece, those that may lie on it, each with two literals that together say so.
type Stacks = Vec<Vec<(usize, [Lit; 2])>>;

/// Each card of a deal, and for each piece on the table a literal that is true if that card buries it.
pub(super) type Under = Vec<(usize, Vec<Lit>)>;

pub(super) struct Landing {
    pub(super) card: usize,
    deal: usize,
    column: usize,
    pub(super) on_floor: Lit,
    /// For each piece that is dealt before it, whether it lands on that.
    pub(super) on: Vec<Lit>,
}

#[derive(Default)]
pub(super) struct Landings(pub(super) Vec<Landing>);

impl Landings {
    pub(super) fn new(pieces: &Pieces, formula: &mut Formula) -> Self {
        let mut landings = Vec::new();
        for (packet, deal) in pieces.stock_for_columns().chunks(pieces.columns.len()).zip(pieces.all.len()..) {
            for (column, &card) in packet.iter().enumerate() {
                let may_be_empty = pieces.game.rules.deal_when != DealWhen::NoSpace;
                let on_floor =
                    formula.implying_fresh([may_be_empty.into()], || name!("lands", pieces.name(card), "floor"));
                let lands = |below| formula.variable(|| name!("lands", pieces.name(card), pieces.name(below)));
                let on = (0..packet[0]).map(lands).collect_vec();
                formula.exactly_one(&[&on[..], &[on_floor]].concat());
                landings.push(Landing { card, deal, column, on_floor, on });
            }
        }
        Self(landings)
    }

    /// For each card of the stock, a literal that is true if it takes up the column to which it was dealt.
    pub(super) fn on_floors(&self, pieces: &Pieces, formula: &mut Formula, snapshot: &Snapshot) -> Vec<Lit> {
        let left = &snapshot.left_earlier;
        let takes_up = |&Landing { card, deal, on_floor, .. }: &Landing| {
            let name = || name!("on_floor", pieces.name(card), pieces.event_name(snapshot.leaving));
            formula.and([on_floor, left[deal], !left[card]], name)
        };
        self.0.iter().map(takes_up).collect()
    }
}

impl Pieces<'_> {
    /// Gives each card that needs a host one of its own, such that the cards that have just moved could do so.
    pub(super) fn cards_form_columns(
        &self,
        formula: &mut Formula,
        snapshot: &Snapshot,
        room: &Room,
        landings: &Landings,
    ) -> (Seats, Under) {
        let event = || self.event_name(snapshot.leaving);
        let (mut seats, mut stacks) = (Seats::new(), vec![Vec::new(); self.all.len()]);
        for guest in self.numbers() {
            let seat = |host: usize| {
                let needs = [room.needs_a_host[guest], room.can_host[host]];
                (host, formula.implying_fresh(needs, || name!("on", self.name(guest), self.name(host), event())))
            };
            seats.push(self.hosts(guest).into_iter().map(seat).collect());
            formula.add(seats[guest].iter().map(|&(_, lies)| lies).chain([!room.needs_a_host[guest]]));
            seats[guest].iter().for_each(|&(host, lies)| stacks[host].push((guest, [lies, Lit::TRUE])));
        }
        for stack in &stacks {
            formula.at_most(1, &stack.iter().map(|(_, [lies, _])| *lies).collect_vec());
        }
        let (mut stays, guests) = (Vec::new(), stacks.iter().map(Vec::len).collect_vec());
        for &Landing { card, deal, ref on, .. } in &landings.0 {
            let needs = [snapshot.left_earlier[deal], !snapshot.has_left(card)];
            stays.push(formula.and(needs, || name!("stays", self.name(card), event())));
            on.iter()
                .enumerate()
                .for_each(|(below, &lands)| stacks[below].push((card, [lands, stays[stays.len() - 1]])));
        }
        for (piece, stack) in stacks.iter_mut().enumerate() {
            let (seated, landed) = stack.split_at(guests[piece]);
            if !landed.is_empty() {
                let is_held = formula.variable(|| name!("held", self.name(piece), event()));
                landed.iter().for_each(|(_, [lands, stays])| formula.add([!*lands, !*stays, is_held]));
                let rivals =
                    seated.iter().map(|&(_, [lies, _])| lies).chain([snapshot.up[piece], snapshot.cell[piece]]);
                rivals.for_each(|rival| formula.add([!is_held, !rival]));
            }
            stack.extend(self.all[piece].cover.map(|cover| (cover, [!snapshot.has_left(cover), Lit::TRUE])));
            stack.retain(|(_, lies)| !lies.contains(&Lit::FALSE));
        }
        let mut under = Under::new();
        if snapshot.leaving < self.all.len() {
            self.the_move_is_possible(formula, snapshot.leaving, &stacks);
        } else if snapshot.leaving < self.clearing(0) {
            self.the_packet_lands_on_tops(formula, snapshot, &stacks, landings, &stays);
            let packet = landings.0.iter().filter(|landing| landing.deal == snapshot.leaving);
            under.extend(packet.map(|landing| (landing.card, self.buried_by(formula, landing, &stacks))));
        }
        (seats, under)
    }

    /// Marks all that lies under a dealt card, if that cannot travel with the card on which it lands.
    fn buried_by(&self, formula: &mut Formula, Landing { card, on, .. }: &Landing, stacks: &Stacks) -> Vec<Lit> {
        let mark = |piece| formula.variable(|| name!("under", self.name(piece), self.name(*card)));
        let under = (0..on.len()).map(mark).collect_vec();
        for (lower, &lands) in on.iter().enumerate() {
            if !self.travels_with(*card, lower) {
                formula.add([!lands, under[lower]]);
            }
            for &(upper, [first, second]) in stacks[lower].iter().filter(|&&(upper, _)| upper < on.len()) {
                formula.add([!under[upper], !first, !second, under[lower]]);
            }
        }
        under
    }

    /// What lies on the card that has left has come with it. That can be lifted, and the card's host is no part of it.
    fn the_move_is_possible(&self, formula: &mut Formula, leaving: usize, stacks: &Stacks) {
        let (mut carried, mut waiting) = (FxHashMap::from_iter([(leaving, Lit::TRUE)]), vec![leaving]);
        while let Some(lower) = waiting.pop() {
            for &(upper, [first, second]) in &stacks[lower] {
                let mark = match upper != leaving && self.travels_with(upper, lower) {
                    true => *carried.entry(upper).or_insert_with(|| {
                        waiting.push(upper);
                        formula.variable(|| name!("carried", self.name(upper), self.name(leaving)))
                    }),
                    false => Lit::FALSE,
                };
                formula.add([!carried[&lower], !first, !second, mark]);
            }
        }
    }

    /// Each card lands on a bare card of its column, or on the floor if that has none.
    fn the_packet_lands_on_tops(
        &self,
        formula: &mut Formula,
        snapshot: &Snapshot,
        stacks: &Stacks,
        landings: &Landings,
        stays: &[Lit],
    ) {
        let width = self.columns.len();
        let event = || self.event_name(snapshot.leaving);
        let mut marks = |piece| formula.block(width, |column| name!("within", self.name(piece), column + 1, event()));
        let within = self.numbers().map(&mut marks).collect_vec();
        let mut roots = vec![Vec::new(); width];
        for (column, pile) in self.columns.iter().enumerate() {
            roots[column].extend(pile.first().map(|&bottom| (bottom, [!snapshot.left_earlier[bottom], Lit::TRUE])));
        }
        for (landing @ &Landing { card, column, .. }, &stays) in landings.0.iter().zip(stays) {
            roots[column].push((card, [landing.on_floor, stays]));
            for (_, &lands) in landing.on.iter().enumerate().filter(|&(below, _)| !self.travels_with(card, below)) {
                formula.add([!lands, !stays, within[card].offset(column)]);
            }
        }
        for (lower, stack) in stacks.iter().enumerate() {
            let marks = (0..width).map(|column| within[lower].offset(column)).collect_vec();
            formula.at_most(1, &marks);
            formula.add(marks.iter().copied().chain([!snapshot.base[lower]]));
            for (column, &mark) in marks.iter().enumerate() {
                roots[column].push((lower, [snapshot.base[lower], mark]));
                for &(upper, [first, second]) in stack {
                    formula.add([!mark, !first, !second, within[upper].offset(column)]);
                }
            }
        }
        for (column, roots) in roots.iter().enumerate() {
            formula.at_most_if(Lit::TRUE, 1, &roots.iter().map(|&(_, stands)| stands).collect_vec());
            for &(root, [first, second]) in roots {
                formula.add([!first, !second, within[root].offset(column)]);
            }
        }
        let packet = landings.0.iter().filter(|landing| landing.deal == snapshot.leaving).collect_vec();
        for Landing { column, on_floor, on, .. } in &packet {
            roots[*column].iter().for_each(|&(_, [first, second])| formula.add([!*on_floor, !first, !second]));
            for (below, &lands) in on.iter().enumerate() {
                self.needs_to_host(snapshot, below).into_iter().for_each(|need| formula.add([!lands, need]));
                stacks[below].iter().for_each(|&(_, [first, second])| formula.add([!lands, !first, !second]));
                formula.add([!lands, within[below].offset(*column)]);
            }
        }
        for below in 0..packet[0].on.len() {
            formula.at_most(1, &packet.iter().map(|landing| landing.on[below]).collect_vec());
        }
    }
}
