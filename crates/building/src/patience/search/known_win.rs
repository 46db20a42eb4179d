//! A win in the rule book's moves, as actions on packed positions.

use engine::Game;
use rustc_hash::FxHashMap;

use super::actions::{Action, Source, Target};
use super::board::Board;
use super::piles::Piles;
use super::setup::Setup;
use crate::patience::moves::{Carry, Move, Place};

/// For each position on the way, the action that follows its last visit.
pub(super) fn next_actions(
    win: &[Move],
    start: &Board,
    setup: &Setup,
    piles: &mut Piles,
) -> Option<FxHashMap<Vec<u32>, Action>> {
    let (mut board, mut position, mut next) = (start.clone(), setup.start.clone(), FxHashMap::default());
    for chosen in win {
        let (real, packed) = match chosen {
            Move::Draw => (Action::Draw, Action::Draw),
            Move::Redeal => (Action::Redeal, Action::Redeal),
            Move::Deal => (Action::Deal, Action::Deal),
            Move::Cards { .. } => {
                let (carry, order) = (*setup.game.meanings(&position, chosen).first()?, board.packed_order(setup));
                let packed = |column: usize| order.iter().position(|&real| usize::from(real) == column).unwrap_or(0);
                (action_for(&carry, |column| column, &board, setup)?, action_for(&carry, packed, &board, setup)?)
            }
        };
        let mut words = Vec::new();
        board.pack(setup, &mut words);
        next.insert(words, packed);
        (!piles.is_full()).then_some(())?;
        board.act(real, setup, piles);
        setup.game.apply(&mut position, chosen).ok()?;
    }
    Some(next)
}

fn action_for(carry: &Carry, column: impl Fn(usize) -> usize, board: &Board, setup: &Setup) -> Option<Action> {
    let kind = setup.kinds(&[carry.card])[0];
    let source = match carry.source {
        Place::Column(index) => Source::Column { index: column(index) as u8, size: carry.size as u8 },
        Place::Cell => Source::Cell(board.cells().iter().position(|&held| held == kind)? as u8),
        Place::Reserve => Source::Reserve((board.reserve & setup.facts(kind).in_reserve).checked_ilog2()? as u8),
        Place::Waste => Source::Talon { place: board.waste().checked_ilog2()? as u8, redeals: false },
        Place::Foundation => {
            let mut tops = setup.aces.iter().zip(board.foundations(setup));
            Source::Foundation(tops.rposition(|(&ace, &height)| height > 0 && ace + height - 1 == kind)? as u8)
        }
    };
    let target = match carry.target {
        Place::Column(index) => Target::Column(column(index) as u8),
        Place::Cell => Target::Cell,
        _ => Target::Foundation,
    };
    Some(Action::Carry(source, target))
}
