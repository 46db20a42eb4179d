//! Names the gadgets of a layout that a built-in reduction has made.
//!
//! A layout shows its own formula, so that is read off it and reduced again. If the same layout comes out, the
//! labels are right. So a file needs to carry none, however old it is.

use engine::Face;
use engine::cards::{Card, Target};

use super::klondike_three_suits::Seats;
use super::klondike_two_suits;
use super::one_suit::Chain;
use super::scorpion_four_suits::Gadgets;
use crate::Instance;

/// `instance` with [labels](Instance::labels) that say which variable or clause each column stands for, if
/// a built-in reduction from satisfiability has made it. Any other instance is returned as it is, and so is
/// one that has labels already.
pub fn labelled(instance: &Instance) -> Instance {
    let columns = if instance.labels().is_empty() { columns_of(instance) } else { Vec::new() };
    let recognisers = [Gadgets::labels_for, Chain::labels_for, klondike_two_suits::labels_for, Seats::labels_for];
    let labels = recognisers.iter().find_map(|labels_for| labels_for(&columns));
    labels.and_then(|labels| instance.clone().with_labels(labels).ok()).unwrap_or_else(|| instance.clone())
}

fn columns_of(instance: &Instance) -> Vec<Vec<Card>> {
    let Ok(Ok(Some(table))) = instance.table_after("") else { return Vec::new() };
    let card =
        |(_, face): (_, &Face)| if let Face::Card { rank, suit } = *face { Some(Card::new(rank, suit)) } else { None };
    let columns =
        table.piles().iter().enumerate().take_while(|(index, pile)| pile.name == Target::Column(*index).to_string());
    columns.map(|(index, _)| table.held(index).filter_map(card).collect()).collect()
}
