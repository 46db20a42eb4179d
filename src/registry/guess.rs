//! Which game a document is, if nothing names one.

use itertools::Itertools;

use super::{Flags, Named, Preset, Registration, foreign, titles};
use crate::cards::Shape;
use crate::input::{Document, InputError};

/// The game that a document is read as, and the presets that deal such a board too.
pub(super) struct Guess {
    pub(super) named: Named,
    pub(super) others: Vec<&'static Preset>,
}

/// The one game that a document plainly is, unless it shows signs of a game that solsat lacks.
pub(super) fn guess(games: &'static [Registration], document: &Document, flags: &Flags) -> Result<Guess, InputError> {
    let candidates = games.iter().filter(|game| (game.clues.resembles)(document)).collect_vec();
    let only = |game| Ok(Guess { named: Named { game, preset: None }, others: Vec::new() });
    let likely = candidates.iter().copied().exactly_one().ok();
    // A text that states its rules needs no guess, and nor does one without cards.
    if let Some(game) =
        candidates.iter().copied().find(|game| game.is_umbrella()).or(likely.filter(|game| !game.clues.has_cards))
    {
        return only(game);
    }
    document.heading().try_for_each(|line| titles::check_not_foreign(games, line))?;
    // Only a file that was written for solsat has this key.
    if let Some(game) = likely.filter(|_| document.has("open_columns")) {
        return only(game);
    }
    let shaped = |game: &'static Registration| {
        (game.clues.presets_for)(document).into_iter().map(move |preset| Named { game, preset })
    };
    let fitting = games.iter().flat_map(shaped).collect_vec();
    let presets = fitting.iter().filter_map(|named| named.preset).collect_vec();
    let foreign = Shape::of(document).as_ref().and_then(foreign::complaint_about);
    if let Some(complaint) = foreign.clone().filter(|_| fitting.is_empty()) {
        return Err(InputError::new(complaint));
    }
    // A preset that is named after the game shows this to be its usual board, whose faults it should report.
    let is_its_board = |game: &Registration| {
        presets.is_empty()
            || presets.iter().any(|preset| preset.name.starts_with(game.name))
            || (game.read)(&mut document.clone()).is_ok()
    };
    let has_own_key = games.iter().flat_map(|game| game.clues.own_keys).any(|key| document.has(key));
    // With every card face up, Klondike's columns are Pyramid's rows.
    let is_built = fitting.iter().all(|named| named.game.is_umbrella())
        || foreign.is_none() && flags.names().contains("open-columns");
    if let Some(game) = likely.filter(|game| !has_own_key && is_built && is_its_board(game)) {
        return Ok(Guess { named: Named { game, preset: None }, others: presets });
    }
    let key = if document.is_json() { "the key `game`" } else { "a line `Game: NAME`" };
    let message = match fitting[..] {
        [named] => return Ok(Guess { named, others: Vec::new() }),
        [] if has_own_key => {
            format!("the game is not named; add {key} or pass --game, with a preset that `solsat rules` lists")
        }
        [] => {
            let names =
                if candidates.is_empty() { Registration::names(games) } else { Registration::names(candidates) };
            format!(
                "the game is not named, and the shape does not tell; if it is one of {names}, add {key} or pass --game"
            )
        }
        _ => format!(
            "the game is not named, and the board has the shape of {}; add {key} or pass --game",
            fitting.iter().map(|named| named.name()).join(", ")
        ),
    };
    Err(document.misspelling_of("game").unwrap_or_else(|| InputError::new(message)))
}

pub(crate) fn names(presets: &[&Preset]) -> String {
    presets.iter().map(|preset| preset.name).join(", ")
}

/// Fails if a board of cards has a key that shows it to be of another game than `game`.
pub(super) fn check_no_foreign_key(
    games: &[Registration],
    document: &Document,
    game: &Registration,
) -> Result<(), InputError> {
    let mut foreign =
        games.iter().flat_map(|other| other.clues.own_keys).filter(|key| !game.clues.own_keys.contains(key));
    match foreign.find_map(|&key| Some((key, document.peek(key)?))) {
        Some((key, field)) => {
            Err(field.error(format!("the key `{key}` belongs to another game; `solsat rules` lists the presets")))
        }
        None => Ok(()),
    }
}
