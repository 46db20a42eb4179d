//! Which presets deal a board like the one in a file that names no game.

use std::sync::OnceLock;

use itertools::Itertools;

use super::board::{Board, is_empty_cell};
use super::presets::PRESETS;
use super::setup::Setup;
use crate::cards::{Card, Shape};
use crate::input::Document;
use crate::registry::Preset;

/// The presets that may have one of these numbers of columns. Reading them all would take longer than
/// most solves.
fn setups(widths: [usize; 2]) -> impl Iterator<Item = (&'static Preset, &'static Setup)> {
    static SETUPS: [OnceLock<Setup>; PRESETS.len()] = [const { OnceLock::new() }; PRESETS.len()];
    let may_fit = move |preset: &Preset| {
        let stated = preset.text.lines().find_map(|line| line.strip_prefix("Columns: ")?.parse().ok());
        stated.is_none_or(|columns| widths.contains(&columns))
    };
    let likely = PRESETS.iter().zip(&SETUPS).filter(move |(preset, _)| may_fit(preset));
    likely.map(|(preset, setup)| (preset, setup.get_or_init(|| Setup::of(preset))))
}

/// The order of the columns differs between programs.
fn deals(setup: &Setup, columns: &[usize], stock: usize) -> bool {
    setup.layout.columns == columns.len()
        && setup.stock_size() == stock
        && setup.heights().iter().sorted().eq(columns.iter().sorted())
}

/// The presets that deal these columns and such a stock.
pub(crate) fn presets_shaped(shape: &Shape) -> Vec<&'static Preset> {
    let fits = |setup: &Setup| deals(setup, &shape.columns, shape.stock);
    setups([shape.columns.len(); 2]).filter(|(_, setup)| fits(setup)).map(|(preset, _)| preset).collect()
}

/// The presets whose opening board has the shape of `document`. Suits and face-down cards tell them
/// apart, but do not rule out the last of them.
pub(super) fn presets_for(document: &Document) -> Vec<&'static Preset> {
    let Ok(mut board) = Board::take(&mut document.clone()) else { return Vec::new() };
    if board.is_solvitaire {
        board.hide_lower_case();
    }
    let (heights, talon) = (board.heights(), board.stock.len() + board.waste.len());
    let in_cells = board.cells.iter().filter(|word| !is_empty_cell(word)).count();
    let cards = board.columns.iter().flatten().map(|word| word.text.trim_matches(['<', '>']).parse::<Card>());
    let Ok(suits) = cards.map_ok(|card| card.suit).process_results(|suits| suits.unique().count()) else {
        return Vec::new();
    };
    let has_shape = |setup: &Setup| {
        (deals(setup, &heights, talon) || setup.stock_size() == talon && board.is_rows_of(&setup.heights()))
            && (setup.layout.in_cells, setup.layout.reserve) == (in_cells, board.reserve.len())
            && setup.rules.cells >= board.cells.len()
    };
    let misfits = |setup: &Setup| {
        usize::from(setup.layout.hides_cards() != board.hides_cards())
            + usize::from(setup.deck.suits().len() < suits)
            + usize::from(setup.deck.copies() > 1 && setup.deck.suits().len() > suits)
    };
    // A board that is printed by rows is as wide as its longest line.
    let widths = [heights.len(), heights.iter().copied().max().unwrap_or(0)];
    let shaped = setups(widths).filter(|(_, setup)| has_shape(setup));
    shaped.min_set_by_key(|(_, setup)| misfits(setup)).into_iter().map(|(preset, _)| preset).collect()
}
