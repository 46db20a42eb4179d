//! What ties one snapshot to another. Without it, the cards that have left could be arranged anew in each.

use base::{Budget, Stop};
use itertools::Itertools;
use sat::{EventOrder, Formula, Lit, name};

use super::snapshot::Snapshot;
use super::stacks::{Seats, Under};
use crate::patience::pieces::Pieces;

/// A snapshot, and in version 2 its named hosts.
pub(super) struct Link {
    pub(super) snapshot: Snapshot,
    pub(super) seats: Seats,
    /// It is empty unless the event is a deal.
    pub(super) under: Under,
}

impl Link {
    /// The cards that may have been laid on `host`, each with the literal that says so.
    fn guests(&self, host: usize) -> Vec<(usize, Lit)> {
        let seat = |(guest, seats): (usize, &Vec<(usize, Lit)>)| {
            seats.iter().find(|&&(known, _)| known == host).map(|&(_, lies)| (guest, lies))
        };
        self.seats.iter().enumerate().filter_map(seat).collect()
    }
}

impl Pieces<'_> {
    /// A card that is dealt on one with which it cannot travel keeps all below it in place, until it leaves.
    pub(super) fn buried_cards_stay(&self, formula: &mut Formula, links: &[Link], budget: &Budget) -> Result<(), Stop> {
        for (deal, later) in links.iter().filter(|link| !link.under.is_empty()).cartesian_product(links) {
            budget.check()?;
            let (then, now) = (&deal.snapshot, &later.snapshot);
            let is_later = now.left_earlier[then.leaving];
            if is_later == Lit::FALSE {
                continue;
            }
            let stays = |&(card, _): &(usize, _)| {
                let name = || name!("stays", self.name(card), self.event_name(now.leaving));
                formula.and([is_later, !now.left_earlier[card]], name)
            };
            let stays = deal.under.iter().map(stays).collect_vec();
            for piece in 0..deal.under[0].1.len() {
                let is_buried = formula.variable(|| name!("buried", self.name(piece), self.event_name(now.leaving)));
                for ((_, under), &stays) in deal.under.iter().zip(&stays) {
                    formula.add([!under[piece], !stays, is_buried]);
                }
                formula.add([!is_buried, then.has_left(piece), !now.has_left(piece)]);
                formula.add([!is_buried, !then.base[piece], now.base[piece]]);
                for (&(_, lay), &(_, lies)) in deal.seats[piece].iter().zip(&later.seats[piece]) {
                    formula.add([!is_buried, !lay, lies]);
                }
            }
        }
        Ok(())
    }

    /// If a card is ever laid on `host` before that leaves, the last such card has nothing on it when it moves off.
    pub(super) fn last_guest_leaves_bare(
        &self,
        formula: &mut Formula,
        order: &mut EventOrder,
        host: usize,
        links: &[Link],
    ) {
        let event = self.clearing(host);
        let clearing = links.iter().find(|link| link.snapshot.leaving == event).expect("each event has a snapshot");
        let mut last = Vec::new();
        for (guest, _) in clearing.guests(host) {
            let is_last = formula.variable(|| name!("last_guest", self.name(guest), self.name(host)));
            formula.add([!is_last, clearing.snapshot.left_earlier[guest]]);
            clearing.guests(guest).into_iter().for_each(|(_, lies)| formula.add([!is_last, !lies]));
            last.push(is_last);
        }
        for link in links {
            let has_left = link.snapshot.left_earlier[host];
            for (_, lies) in link.guests(host) {
                let is_earlier = order.before(formula, link.snapshot.leaving, event);
                formula.add([has_left, !lies, is_earlier]);
                formula.add([has_left, !lies].into_iter().chain(last.iter().copied()));
            }
        }
    }
}
