//! Which presets deal a board like the one in a file that names no game.

use base::input::Document;
use engine::Preset;
use engine::cards::{Card, Shape, is_no_card};
use itertools::Itertools;

use super::board::Board;
use super::presets::PRESETS;
use super::setup::RuleSet;

/// No preset has nearly as many.
const MOST_COLUMNS: usize = 100;

fn setups() -> impl Iterator<Item = (&'static Preset, RuleSet)> {
    PRESETS.iter().map(|preset| (preset, RuleSet::of(preset)))
}

/// The order of the columns differs between programs.
fn deals(setup: &RuleSet, columns: &[usize], stock: usize) -> bool {
    setup.layout.columns == columns.len()
        && setup.stock_size() == stock
        && setup.heights().iter().sorted().eq(columns.iter().sorted())
}

/// The presets that deal these columns and such a stock.
pub(crate) fn presets_shaped(shape: &Shape) -> Vec<&'static Preset> {
    let fits = |setup: &RuleSet| deals(setup, &shape.columns, shape.stock);
    setups().filter(|(_, setup)| fits(setup)).map(|(preset, _)| preset).collect()
}

/// The presets whose opening board has the shape of `document`: by columns, by rows, or with the cells as its
/// last line. Suits and face-down cards tell them apart, but do not rule out the last of them.
pub(super) fn presets_for(document: &Document) -> Vec<&'static Preset> {
    let Ok(board) = Board::take(&mut document.clone(), None) else { return Vec::new() };
    let (heights, talon) = (board.heights(), board.stock.len() + board.waste.len());
    let in_cells = board.cells.iter().filter(|word| !is_no_card(&word.text)).count();
    let cards = board.columns.iter().flatten().map(|word| word.text.trim_matches(['<', '>']).parse::<Card>());
    let Ok(suits) = cards.map_ok(|card| card.suit).process_results(|suits| suits.unique().count()) else {
        return Vec::new();
    };
    let longest = heights.iter().copied().max().unwrap_or(0).min(MOST_COLUMNS);
    let as_rows = (0..longest).map(|column| heights.iter().filter(|&&length| length > column).count()).collect_vec();
    let has_shape = |setup: &RuleSet| {
        let is_whole = |columns: &[usize], in_cells| {
            deals(setup, columns, talon)
                && (setup.layout.in_cells, setup.layout.reserve) == (in_cells, board.reserve.len())
                && setup.rules.cells >= board.cells.len()
        };
        is_whole(&heights, in_cells)
            || heights.is_sorted_by(|above, below| above >= below) && is_whole(&as_rows, in_cells)
            || heights.split_last().is_some_and(|(&last, columns)| is_whole(columns, last))
    };
    let misfits = |setup: &RuleSet| {
        usize::from(setup.layout.hides_cards() != board.hides_cards())
            + usize::from(setup.deck.suits().len() < suits)
            + usize::from(setup.deck.copies() > 1 && setup.deck.suits().len() > suits)
    };
    let shaped = setups().filter(|(_, setup)| has_shape(setup));
    shaped.min_set_by_key(|(_, setup)| misfits(setup)).into_iter().map(|(preset, _)| preset).collect()
}
