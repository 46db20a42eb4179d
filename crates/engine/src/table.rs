//! A game as piles of pieces, and its moves as transfers between them. A page that draws this
//! needs to know no rules, and a long game takes no more room than its moves.

use rustc_hash::FxHashMap;
use serde::Serialize;

/// What a piece looks like.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Face {
    Card { rank: u32, suit: u32 },
    Uno { colour: String, number: String },
    Number,
    Peg,
}

#[derive(Debug, Serialize)]
struct Piece {
    name: String,
    #[serde(flatten)]
    face: Face,
    #[serde(skip)]
    pile: usize,
}

/// Lengths are in widths of a piece.
#[derive(Debug, Default, Serialize)]
pub struct Pile {
    pub name: String,
    /// What it stands for, such as a variable of a reduction.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    pub at: [f32; 2],
    /// How far each piece lies from the one under it.
    pub fan: [f32; 2],
    /// How many pieces at the bottom start face down. The top one turns up.
    pub face_down: usize,
    /// All its pieces are face down, and the top one too unless it is open.
    pub is_stock: bool,
    pub has_open_top: bool,
    pub is_goal: bool,
    /// The suit that it collects, if it is a foundation.
    pub suit: Option<u32>,
    /// Where piles overlap, one of a higher layer is drawn on top.
    pub layer: usize,
    /// Nothing shows where it is, once it is empty.
    pub is_bare: bool,
    /// At the start, bottom first.
    pub pieces: Vec<usize>,
}

/// The place in a pile from which so many pieces go on top of another, or of none.
#[derive(Clone, Copy, Debug, Serialize)]
struct Transfer(usize, usize, usize, Option<usize>);

#[derive(Debug, Serialize)]
struct Turn {
    text: String,
    transfers: Vec<Transfer>,
    /// How many of them are the move itself, if the others only follow from it.
    own: Option<usize>,
    /// What the move's text leaves unsaid.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Table {
    pieces: Vec<Piece>,
    piles: Vec<Pile>,
    turns: Vec<Turn>,
    /// Moves of which any one could be the next turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Turn>,
    /// The piles are the holes of a board.
    pub is_board: bool,
    /// What a win achieves, as a sentence.
    pub ending: String,
    /// Pieces or piles that a loss is about, by name, each with a label that may be empty.
    pub marks: Vec<(String, String)>,
    /// From one piece to another, by name.
    pub arrows: Vec<(String, String)>,
    /// The loss's reason in words, if the marks replace some of the usual ones.
    pub caption: Option<String>,
    /// Each pile's pieces after the turns so far.
    #[serde(skip)]
    now: Vec<Vec<usize>>,
    #[serde(skip)]
    still_down: Vec<usize>,
    #[serde(skip)]
    named: FxHashMap<String, Vec<usize>>,
}

/// From one pile's place to the next, across and down.
pub const PITCH: [f32; 2] = [1.12, 1.85];

impl Table {
    /// The transfers that follow belong to the move `text`.
    pub(crate) fn begin_turn(&mut self, text: String) {
        self.turns.push(Turn { text, transfers: Vec::new(), own: None, note: None });
    }

    /// Keeps the turn that `enact` makes as a choice, and leaves the pieces where they are.
    pub(crate) fn add_choice(&mut self, text: String, enact: impl FnOnce(&mut Self)) {
        let before = (self.now.clone(), self.still_down.clone());
        self.begin_turn(text);
        enact(self);
        self.choices.extend(self.turns.pop());
        (self.now, self.still_down) = before;
        for (pile, pieces) in self.now.iter().enumerate() {
            pieces.iter().for_each(|&piece| self.pieces[piece].pile = pile);
        }
    }

    /// Says more about this turn's move than its text does.
    pub fn note(&mut self, note: String) {
        self.turns.last_mut().expect("a turn has begun").note = Some(note);
    }

    /// The transfers that follow only tidy the table after this turn's move.
    pub fn begin_tidying(&mut self) {
        self.turns.last_mut().into_iter().for_each(|turn| turn.own = Some(turn.transfers.len()));
    }

    /// Piles are numbered in the order in which they are added.
    pub fn add(&mut self, mut pile: Pile, pieces: impl IntoIterator<Item = (String, Face)>) {
        for (name, face) in pieces {
            pile.pieces.push(self.pieces.len());
            self.named.entry(name.clone()).or_default().push(self.pieces.len());
            self.pieces.push(Piece { name, face, pile: self.piles.len() });
        }
        self.now.push(pile.pieces.clone());
        self.still_down.push(pile.face_down);
        self.piles.push(pile);
    }

    /// The top card of the stock that was added last can be played, so it lies face up.
    pub fn open_stock(&mut self) {
        self.piles.last_mut().expect("the stock has been added").has_open_top = true;
    }

    /// Gives the first piles these labels.
    pub fn labelled(mut self, labels: &[String]) -> Self {
        self.piles.iter_mut().zip(labels).for_each(|(pile, label)| pile.label.clone_from(label));
        self
    }

    pub fn piles(&self) -> &[Pile] {
        &self.piles
    }

    /// The name and face of each piece that a pile holds after the turns so far, bottom first.
    pub fn held(&self, pile: usize) -> impl ExactSizeIterator<Item = (&str, &Face)> {
        self.now[pile].iter().map(|&piece| (&*self.pieces[piece].name, &self.pieces[piece].face))
    }

    /// The numbers of those pieces.
    pub fn numbers_held(&self, pile: usize) -> &[usize] {
        &self.now[pile]
    }

    /// The name of every piece, by its number.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|piece| &*piece.name)
    }

    /// How many pieces at the bottom of a pile are face down after the turns so far.
    pub fn face_down(&self, pile: usize) -> usize {
        let Pile { is_stock, has_open_top, .. } = self.piles[pile];
        if is_stock { self.height(pile).saturating_sub(has_open_top.into()) } else { self.still_down[pile] }
    }

    pub fn height(&self, pile: usize) -> usize {
        self.now[pile].len()
    }

    pub fn turns_played(&self) -> usize {
        self.turns.len() - 1
    }

    /// The pile of the only piece with this name.
    pub fn pile_of(&self, name: &str) -> usize {
        self.pieces[self.named[name][0]].pile
    }

    /// Moves the only piece with this name, and all that lie on it.
    pub fn carry(&mut self, name: &str, to: usize) {
        let from = self.pile_of(name);
        let place = self.place_in(from, name);
        self.transfer(Transfer(from, place, self.height(from) - place, Some(to)));
    }

    /// Moves one piece with this name out of the pile `from`.
    pub fn pick(&mut self, name: &str, from: usize, to: usize) {
        self.transfer(Transfer(from, self.place_in(from, name), 1, Some(to)));
    }

    pub fn move_top(&mut self, from: usize, to: Option<usize>) {
        self.transfer(Transfer(from, self.height(from) - 1, 1, to));
    }

    pub fn move_run(&mut self, from: usize, size: usize, to: usize) {
        self.transfer(Transfer(from, self.height(from) - size, size, Some(to)));
    }

    /// The name of a pile's top piece.
    pub fn top(&self, pile: usize) -> Option<&str> {
        self.now[pile].last().map(|&piece| &*self.pieces[piece].name)
    }

    /// The names in each pile that has any.
    pub fn contents(&self) -> Vec<(&str, Vec<&str>)> {
        let piles = self.piles.iter().zip(&self.now).filter(|(_, pieces)| !pieces.is_empty());
        piles
            .map(|(pile, pieces)| (&*pile.name, pieces.iter().map(|&piece| &*self.pieces[piece].name).collect()))
            .collect()
    }

    fn place_in(&self, pile: usize, name: &str) -> usize {
        self.now[pile].iter().rposition(|&piece| self.pieces[piece].name == name).expect("the move is legal")
    }

    fn transfer(&mut self, transfer @ Transfer(from, place, count, to): Transfer) {
        let moved: Vec<_> = self.now[from].drain(place..place + count).collect();
        self.still_down[from] = self.still_down[from].min(self.height(from).saturating_sub(1));
        if let Some(to) = to {
            moved.iter().for_each(|&piece| self.pieces[piece].pile = to);
            self.now[to].extend(moved);
        }
        self.turns.last_mut().expect("a turn has begun").transfers.push(transfer);
    }
}
