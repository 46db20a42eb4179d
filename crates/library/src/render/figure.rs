//! A position as a figure for a paper.

use std::ops::Range;

use base::input::Error;
use engine::cards::Card;
use engine::{Face, PITCH, Pile, ReplayError, Table};
use itertools::Itertools;

use super::drawing::{Anchor, Drawing, Grey, Point, Shape, Text};
use super::focus::{Focus, Selection};
use crate::Instance;

const CARD: Point = [1.0, 1.4];
const FACE_DOWN: Grey = Grey(80);
const CARD_TYPE: f32 = 0.3;
const NAME_TYPE: f32 = 0.24;
/// A label that would have to be smaller than this to fit under its column is turned on its side.
const SMALLEST_LABEL: f32 = 0.19;
const KING: u32 = 13;
const USUAL_TALLEST: usize = 12;
/// A gap takes the room of so many cards, so it leaves out more.
const GAP_ROWS: usize = 2;
const FRAME: f32 = 0.045;

/// A position, drawn in black and white. Face-down cards are shaded, and red suits are hollow.
///
/// ```
/// let instance = solsat::Instance::parse("Game: scorpion\nStock: 2H\n3H\nAH", None)?;
/// let figure = solsat::render::Figure::new(&instance, "deal")??;
/// assert!(figure.to_svg().contains(">2♡</text>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Figure(Drawing);

impl Figure {
    /// The position after the moves that have been `played`, which are listed as for [`Instance::verify`].
    ///
    /// # Errors
    /// The outer error is for a list that cannot be read, or a game that is not one of solsat's own. The
    /// inner is for an illegal move.
    pub fn new(instance: &Instance, played: &str) -> Result<Result<Self, ReplayError>, Error> {
        Self::with_focus(instance, played, &Focus::default())
    }

    /// Like [`Figure::new`], for some of the piles, or with some of them stressed.
    ///
    /// # Errors
    /// Also if `focus` names something that the position does not have.
    pub fn with_focus(instance: &Instance, played: &str, focus: &Focus) -> Result<Result<Self, ReplayError>, Error> {
        let table = match instance.table_after(played)? {
            Ok(table) => table.ok_or_else(|| Error::Usage("there is no picture of this game".into()))?,
            Err(illegal) => return Ok(Err(illegal)),
        };
        let faces = (0..table.piles().len()).flat_map(|pile| table.held(pile));
        let is_numbered = faces.into_iter().any(|(_, face)| matches!(face, Face::Card { rank, .. } if *rank > KING));
        let drawing = Drawing::new(format!("{}: {}", instance.game(), instance.summary()));
        let selection = &focus.select(&table)?;
        let is_column = |&pile: &usize| table.piles()[pile].fan[1] > 0.0;
        let columns = selection.shown.iter().copied().filter(is_column).collect_vec();
        let heights = (0..table.piles().len()).filter(is_column).map(|pile| table.height(pile)).sorted().collect_vec();
        let tallest = match (focus.elide, heights.get(heights.len() / 2)) {
            (None, Some(median)) if is_numbered => USUAL_TALLEST.max(2 * median),
            (None | Some(0), _) => usize::MAX,
            (Some(cards), _) => cards,
        };
        let mut artist = Artist { table: &table, selection, is_numbered, tallest, drawing };
        for &index in selection.shown.iter().sorted_by_key(|&&index| table.piles()[index].layer) {
            let pile = &table.piles()[index];
            // Chosen columns close ranks.
            let left = columns.binary_search(&index).ok().filter(|_| !focus.only.is_empty());
            let at = [left.map_or(pile.at[0], |place| place as f32 * PITCH[0]), pile.at[1]];
            if table.is_board { artist.hole(index, pile) } else { artist.pile(index, pile, at) }
        }
        Ok(Ok(Self(artist.drawing)))
    }

    /// The figure as an SVG file.
    pub fn to_svg(&self) -> String {
        self.0.to_svg()
    }

    /// The figure as a `tikzpicture`, for `\input` in a document that uses the package `tikz`.
    pub fn to_tikz(&self) -> String {
        self.0.to_tikz()
    }
}

struct Artist<'a> {
    table: &'a Table,
    selection: &'a Selection,
    /// The most cards that a column shows, apart from those that are highlighted.
    tallest: usize,
    /// Above the king, letters would hide the order of the ranks.
    is_numbered: bool,
    drawing: Drawing,
}

fn suit_symbol(suit: u32) -> String {
    match suit {
        Card::CLUBS => "♣".into(),
        Card::DIAMONDS => "♢".into(),
        Card::HEARTS => "♡".into(),
        Card::SPADES => "♠".into(),
        _ => format!("{}{suit}", if Card::new(1, suit).is_red() { '○' } else { '●' }),
    }
}

impl Artist<'_> {
    fn hole(&mut self, index: usize, pile: &Pile) {
        let (centre, has_peg) = (pile.at, self.table.height(index) > 0);
        let (fill, ink) = if has_peg { (Grey::BLACK, Grey::WHITE) } else { (Grey::WHITE, Grey::BLACK) };
        if self.selection.framed_piles.contains(&index) {
            self.drawing.add(Shape::Disc { centre, radius: 0.52, fill: Grey(60) });
        }
        if pile.is_goal {
            self.drawing.add(Shape::Disc { centre, radius: 0.44, fill: Grey::WHITE });
        }
        self.drawing.add(Shape::Disc { centre, radius: 0.36, fill });
        let name = if pile.label.is_empty() { &pile.name } else { &pile.label };
        self.drawing.write(Text { ink, ..Text::new(name, centre, NAME_TYPE).within(0.62) });
    }

    fn pile(&mut self, index: usize, pile: &Pile, at: Point) {
        let (height, middle) = (self.table.height(index), at[0] + CARD[0] / 2.0);
        if !pile.is_bare {
            let name = pile.suit.map_or_else(|| pile.name.clone(), suit_symbol);
            self.drawing.write(Text::new(name, [middle, at[1] - 0.18], NAME_TYPE).within(CARD[0]));
        }
        let (corner, rows) = (|row: usize| [0, 1].map(|axis| at[axis] + row as f32 * pile.fan[axis]), self.rows(index));
        let last = corner(rows.last().map_or(0, |&(row, _)| row));
        if self.selection.framed_piles.contains(&index) && (height > 0 || !pile.is_bare) {
            self.frame(at, last);
            self.drawing.add(Shape::Card { at, size: CARD, fill: Some(Grey::WHITE) });
        } else if !pile.is_bare && height == 0 {
            self.drawing.add(Shape::Card { at, size: CARD, fill: None });
        }
        let held = self.table.held(index).collect_vec();
        for (row, places) in rows {
            let ((name, face), [left, top]) = (held[places.start], corner(row));
            if places.len() > 1 {
                self.drawing.add(Shape::Card { at: [left, top], size: CARD, fill: Some(Grey::WHITE) });
                for (words, down) in [(places.len().to_string(), 0.2), ("more".into(), 0.48)] {
                    self.drawing.write(Text::new(words, [middle, top + down], NAME_TYPE).within(0.92 * CARD[0]));
                }
                continue;
            }
            if self.selection.framed_pieces.contains(name) {
                self.frame([left, top], [left, top]);
            }
            let fill = if places.start < self.table.face_down(index) { FACE_DOWN } else { Grey::WHITE };
            self.drawing.add(Shape::Card { at: [left, top], size: CARD, fill: Some(fill) });
            let strip = if places.end < height { pile.fan[0] } else { 0.0 };
            self.inscribe(&self.words(name, face), [left, top], strip);
        }
        self.label(pile, [middle, last[1] + CARD[1]]);
    }

    /// What is drawn of a pile: each card or gap with its row in the fan, and the places that it stands for.
    fn rows(&self, index: usize) -> Vec<(usize, Range<usize>)> {
        let (fan, height) = (self.table.piles()[index].fan, self.table.height(index));
        // In a squared pile only the top card shows.
        if fan == [0.0; 2] {
            return (height.saturating_sub(1)..height).map(|place| (0, place..place + 1)).collect();
        }
        let kept = if fan[1] > 0.0 { self.tallest.min(height).max(1) } else { height };
        let middle = kept / 4..height - (kept - kept / 4).min(height);
        let is_elided = |&(place, (name, _)): &(usize, (&str, _))| {
            middle.contains(&place) && !self.selection.framed_pieces.contains(name)
        };
        let (mut rows, mut row) = (Vec::new(), 0);
        for (is_gap, run) in &self.table.held(index).enumerate().chunk_by(is_elided) {
            let places = run.map(|(place, _)| place).collect_vec();
            if is_gap && places.len() > GAP_ROWS {
                rows.push((row, places[0]..places[0] + places.len()));
                row += GAP_ROWS;
            } else {
                rows.extend((row..).zip(places.iter().map(|&place| place..place + 1)));
                row += places.len();
            }
        }
        rows
    }

    /// A black border for the cards from one corner to another, which are drawn over it.
    fn frame(&mut self, first: Point, last: Point) {
        let at = [0, 1].map(|axis| first[axis].min(last[axis]) - FRAME);
        let size = [0, 1].map(|axis| (first[axis] - last[axis]).abs() + CARD[axis] + 2.0 * FRAME);
        self.drawing.add(Shape::Card { at, size, fill: Some(Grey::BLACK) });
    }

    fn words(&self, name: &str, face: &Face) -> String {
        let Face::Card { rank, suit } = *face else { return name.into() };
        let letter = [(1, "A"), (11, "J"), (12, "Q"), (KING, "K")].into_iter().find(|&(lettered, _)| lettered == rank);
        letter.filter(|_| !self.is_numbered).map_or(rank.to_string(), |(_, letter)| letter.into()) + &suit_symbol(suit)
    }

    /// Writes on the part of a card that shows. That is its top, unless the next card lies a `strip` to one side.
    fn inscribe(&mut self, words: &str, [left, top]: Point, strip: f32) {
        self.drawing.write(if strip == 0.0 {
            Text::new(words, [left + CARD[0] / 2.0, top + 0.18], CARD_TYPE).within(0.92 * CARD[0])
        } else {
            let middle = left + strip / 2.0 + if strip < 0.0 { CARD[0] } else { 0.0 };
            let text = Text::new(words, [middle, top + 0.1], CARD_TYPE.min(0.92 * strip.abs())).within(CARD[1] - 0.2);
            Text { is_upward: true, anchor: Anchor::End, ..text }
        });
    }

    fn label(&mut self, pile: &Pile, [middle, bottom]: Point) {
        let across = Text::new(&pile.label, [middle, bottom + 0.2], NAME_TYPE);
        self.drawing.write(match across.clone().within(PITCH[0]) {
            _ if pile.fan[0] > 0.0 => Text { at: [pile.at[0], across.at[1]], anchor: Anchor::Start, ..across },
            fitted if fitted.size >= SMALLEST_LABEL => fitted,
            _ => Text { at: [middle, bottom + 0.1], is_upward: true, anchor: Anchor::End, ..across },
        });
    }
}
