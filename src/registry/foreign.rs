//! Card games that solsat does not play, so that none is taken for a game that it does.

use crate::cards::Shape;
use crate::input::Prose;

/// Their names. Those that are everyday words, such as Clock, are left out.
const NAMES: &str = "Accordion, Aces Up, Agnes, Alaska, Algerian, All in a Row, American Toad, Athena, Auld Lang Syne, \
    Australian Patience, Baker's Dozen, Baker's Game, Batsford, Beleaguered Castle, Bisley, Black Hole, Black Widow, \
    Blind Alleys, Canfield, Chinese Klondike, Chinese Solitaire, Cruel, Double Klondike, Double Scorpion, \
    Double Solitaire, Easthaven, Eight Off, Flower Garden, ForeCell, Fortune's Favor, Forty and Eight, Forty Thieves, \
    FreeCell, Gargantua, Golf, Gypsy, King Albert, La Belle Lucie, Mrs Mop, Napoleon at St Helena, Open Klondike, \
    Osmosis, Penguin, Pyramid, Relaxed Scorpion, Russian Solitaire, Scorpion Head, Scorpion II, Scorpion Tail, \
    Scorpion Towers, Seahaven, Simple Simon, Somerset, Spanish Patience, Spider, Spiderette, Streets and Alleys, \
    Three Blind Mice, Thumb and Pouch, TriPeaks, Triple Klondike, Triple Scorpion, Wasp, Westcliff, Whitehead, \
    Will o' the Wisp, Yukon";

/// Programs that are named after one game and write the boards of others.
pub(super) const PROGRAMS: [&str; 2] = ["Freecell Solver", "make_pysol_freecell_board.py"];

/// Keys that only their files have.
pub(super) const KEYS: [&str; 8] =
    ["freecells", "free_cells", "fc", "cells", "hole", "reserve", "accordion", "sequences"];

/// Their opening boards: the cards on each line, and how many a stock may have.
const SHAPES: &[(&str, &[usize], &[usize])] = &[
    ("FreeCell", &[7, 7, 7, 7, 6, 6, 6, 6], &[0]),
    ("FreeCell, typed by rows", &[8, 8, 8, 8, 8, 8, 4], &[0]),
    ("Yukon or Russian Solitaire", &[1, 6, 7, 8, 9, 10, 11], &[0]),
    ("Spider", &[6, 5, 5, 6, 5, 5, 6, 5, 5, 6], &[50]),
    ("Spider", &[6, 6, 6, 6, 5, 5, 5, 5, 5, 5], &[50]),
    ("Golf", &[5; 7], &[16, 17]),
    ("Black Hole", &[3; 17], &[0]),
    ("All in a Row or Baker's Dozen", &[4; 13], &[0]),
    ("Forty Thieves", &[4; 10], &[63, 64]),
    ("Seahaven Towers", &[5; 10], &[0]),
    ("Eight Off or Beleaguered Castle", &[6; 8], &[0]),
    ("Simple Simon", &[8, 8, 8, 7, 6, 5, 4, 3, 2, 1], &[0]),
    ("Pyramid", &[1, 2, 3, 4, 5, 6, 7, 24], &[0]),
    ("TriPeaks", &[3, 6, 9, 10], &[23, 24]),
    ("TriPeaks", &[3, 6, 9, 10, 1, 23], &[0]),
];

pub(super) fn named_in(line: &str) -> Option<&'static str> {
    let prose = Prose::of(line).without(PROGRAMS);
    NAMES.split(", ").find(|name| prose.has_any(&[name]))
}

/// What to say of a board that is laid out for one of these games.
pub(crate) fn complaint_about(shape: &Shape) -> Option<String> {
    let (name, ..) =
        SHAPES.iter().find(|(_, lines, stocks)| shape.columns == *lines && stocks.contains(&shape.stock))?;
    Some(format!("the board has the shape of {name}, which solsat does not play"))
}
