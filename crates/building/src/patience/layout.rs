//! How many cards a deal puts where: the half of a rule file that is not about moves.

use base::count;
use base::input::{Document, Field, InputError};
use engine::yes_or_no;
use itertools::Itertools;

use super::keys::{Choice, Stated, choose, read_count};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Heights {
    /// All the cards that go nowhere else are dealt across the columns.
    Even,
    /// 1, 2, 3 and so on. With too few cards the tallest columns are cut short.
    Rising,
    Falling,
    Each(usize),
    Listed(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum FaceDown {
    UnderTop,
    /// For the first columns. The others have none.
    Listed(Vec<usize>),
}

/// Which cards of the base rank start on the foundations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Started {
    None,
    One,
    /// Each foundation gets its first card, unless it is built down.
    All,
    /// The one that stays is the first card of the first column.
    AllButOne,
    /// Those that are dealt to the columns go up, and nothing takes their place.
    Dealt,
}

impl Choice for Started {
    const WORDS: &'static [(&'static str, Self)] = &[
        ("none", Self::None),
        ("one", Self::One),
        ("all", Self::All),
        ("all-but-one", Self::AllButOne),
        ("dealt", Self::Dealt),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(super) columns: usize,
    /// A board may have another number of columns than a deal.
    pub(super) has_any_width: bool,
    pub(super) heights: Heights,
    pub(super) face_down: FaceDown,
    /// Each king changes places with the lowest other card of its column.
    pub(super) sinks_kings: bool,
    pub(super) in_cells: usize,
    pub(super) foundations: Started,
    pub(super) reserve: usize,
    /// `None` is the rest of the deck.
    pub(super) stock: Option<usize>,
}

impl Default for Layout {
    fn default() -> Self {
        let (heights, face_down) = (Heights::Even, FaceDown::Listed(Vec::new()));
        Self {
            columns: 8,
            has_any_width: false,
            heights,
            face_down,
            sinks_kings: false,
            in_cells: 0,
            foundations: Started::None,
            reserve: 0,
            stock: Some(0),
        }
    }
}

impl Layout {
    pub(super) const KEYS: [&str; 8] =
        ["columns", "heights", "face_down", "sink_kings", "in_cells", "foundations", "reserve", "stock"];

    /// Klondike's layout in so many columns, as changed by the layout's keys in `document`.
    pub(crate) fn of_klondike(columns: usize, document: &mut Document) -> Result<Self, InputError> {
        let (heights, face_down) = (Heights::Rising, FaceDown::UnderTop);
        let mut layout = Self { columns, heights, face_down, stock: None, ..Self::default() };
        layout.take(document, &mut Stated::default()).map(|()| layout)
    }

    /// Takes the layout's keys out of `document`.
    pub(super) fn take<'a>(&mut self, document: &mut Document<'a>, stated: &mut Stated<'a>) -> Result<(), InputError> {
        for key in Self::KEYS {
            let Some(field) = stated.take_key(document, key) else { continue };
            match key {
                "columns" if field.is_one_of(&["any"]) => {
                    (self.columns, self.has_any_width) = (Self::default().columns, true)
                }
                "columns" => (self.columns, self.has_any_width) = (read_count(&field, 1)?, false),
                "heights" => self.heights = read_heights(&field)?,
                "face_down" => self.face_down = read_face_down(&field)?,
                "sink_kings" => self.sinks_kings = field.flag()?,
                "in_cells" => self.in_cells = read_count(&field, 0)?,
                "foundations" => self.foundations = choose(&field, Started::WORDS)?,
                "reserve" => self.reserve = read_count(&field, 0)?,
                _ if choose(&field, &[("rest", ())]).is_ok() => self.stock = None,
                _ => self.stock = Some(read_count(&field, 0).map_err(|_| field.expected("a number, or rest"))?),
            }
        }
        match &self.heights {
            Heights::Listed(heights) if stated.has("heights") && !stated.has("columns") => self.columns = heights.len(),
            Heights::Listed(heights) if stated.has("heights") && heights.len() != self.columns => {
                let message = format!("`heights` lists {}, but `columns` is {}", heights.len(), self.columns);
                return Err(stated.error(&["heights"], message));
            }
            _ => {}
        }
        self.has_any_width &= !matches!(self.heights, Heights::Listed(_));
        Ok(())
    }

    /// Each of [`Layout::KEYS`] as a rule file writes it.
    pub(super) fn values(&self) -> [String; 8] {
        let heights = match &self.heights {
            Heights::Even => "even".into(),
            Heights::Rising => "rising".into(),
            Heights::Falling => "falling".into(),
            Heights::Each(height) => height.to_string(),
            Heights::Listed(heights) => heights.iter().join(" "),
        };
        let face_down = match &self.face_down {
            FaceDown::UnderTop => "under-top".into(),
            FaceDown::Listed(counts) if counts.is_empty() => "none".into(),
            FaceDown::Listed(counts) => counts.iter().join(" "),
        };
        let [in_cells, reserve] = [self.in_cells, self.reserve].map(|size| size.to_string());
        let columns = if self.has_any_width { "any".into() } else { self.columns.to_string() };
        let stock = self.stock.map_or("rest".into(), |stock| stock.to_string());
        [
            columns,
            heights,
            face_down,
            yes_or_no(self.sinks_kings),
            in_cells,
            self.foundations.word().into(),
            reserve,
            stock,
        ]
    }

    pub(super) fn hides_cards(&self) -> bool {
        !matches!(&self.face_down, FaceDown::Listed(counts) if counts.iter().all(|&count| count == 0))
    }

    /// How many cards are face down in a column of this height.
    pub(crate) fn face_down_in(&self, column: usize, height: usize) -> usize {
        let wanted = match &self.face_down {
            FaceDown::UnderTop => height,
            FaceDown::Listed(counts) => counts.get(column).copied().unwrap_or(0),
        };
        wanted.min(height.saturating_sub(1))
    }

    /// Fails if columns of these heights have no room for the face-down cards that are listed.
    pub(crate) fn check_face_down(&self, heights: &[usize]) -> Result<(), String> {
        let FaceDown::Listed(counts) = &self.face_down else { return Ok(()) };
        for (column, &down) in counts.iter().enumerate() {
            let height = heights.get(column).copied().unwrap_or(0);
            if down > 0 && down >= height {
                let (number, cards) = (column + 1, count(height, "card"));
                return Err(format!(
                    "`face_down` asks for {down} in column {number}, which has {cards}; a top card is face up"
                ));
            }
        }
        Ok(())
    }

    /// The columns' heights, if they may take up to so many cards; or else why they cannot.
    pub(crate) fn column_heights(&self, available: usize) -> Result<Vec<usize>, String> {
        let wanted = self.pattern_size();
        let left = || format!("the columns take {}, but {available} are left for them", count(wanted, "card"));
        match (&self.heights, self.stock) {
            (Heights::Even, None) => Err("`stock: rest` needs `heights` to be rising, falling or numbers".into()),
            (_, None) if wanted > available => Err(format!("{}; lower `columns` or `heights`", left())),
            (_, None) => Ok(self.pattern()),
            (Heights::Each(_) | Heights::Listed(_), _) if wanted != available => {
                Err(format!("{}; change `heights`, or set `heights` to even or `stock` to rest", left()))
            }
            _ => Ok(self.filled(available)),
        }
    }

    /// Keeps the shape of the columns as far as so many cards allow.
    pub(super) fn refit(&mut self, available: usize) {
        if matches!(self.heights, Heights::Each(_) | Heights::Listed(_)) && self.pattern_size() != available {
            self.heights = Heights::Listed(self.filled(available));
        }
    }

    /// How many cards `heights` asks for.
    pub(super) fn pattern_size(&self) -> usize {
        self.pattern().into_iter().fold(0, usize::saturating_add)
    }

    fn pattern(&self) -> Vec<usize> {
        let height = |column: usize| match &self.heights {
            Heights::Even => 0,
            Heights::Rising => column + 1,
            Heights::Falling => self.columns - column,
            Heights::Each(height) => *height,
            Heights::Listed(heights) => heights[column.min(heights.len() - 1)],
        };
        (0..self.columns).map(height).collect()
    }

    /// Deals so many cards into the pattern row by row, and any that are over across all the columns.
    fn filled(&self, cards: usize) -> Vec<usize> {
        let mut heights = vec![0; self.columns];
        let order = row_by_row(self.pattern()).chain((0..self.columns).cycle());
        order.take(cards).for_each(|column| heights[column] += 1);
        heights
    }
}

/// The column that each card goes to, when columns of these heights are dealt in rows from the left.
pub(crate) fn row_by_row(heights: Vec<usize>) -> impl Iterator<Item = usize> {
    let mut open = (0..heights.len()).collect_vec();
    let next_row = move |row| {
        open.retain(|&column| heights[column] > row);
        (!open.is_empty()).then(|| open.clone())
    };
    (0..).map_while(next_row).flatten()
}

/// One number or several. There is no list if anything else is written.
fn read_counts(field: &Field) -> Option<Vec<usize>> {
    let items = field.items().unwrap_or_else(|_| vec![*field]);
    items.iter().map(|item| read_count(item, 0).ok()).collect::<Option<Vec<_>>>().filter(|counts| !counts.is_empty())
}

fn read_heights(field: &Field) -> Result<Heights, InputError> {
    match read_counts(field) {
        Some(counts) if counts.len() == 1 => Ok(Heights::Each(counts[0])),
        Some(counts) => Ok(Heights::Listed(counts)),
        None => choose(field, &[("even", Heights::Even), ("rising", Heights::Rising), ("falling", Heights::Falling)])
            .map_err(|_| field.expected("even, rising, falling, one number, or a number for each column")),
    }
}

fn read_face_down(field: &Field) -> Result<FaceDown, InputError> {
    let named = || choose(field, &[("none", FaceDown::Listed(Vec::new())), ("under-top", FaceDown::UnderTop)]).ok();
    let face_down = read_counts(field).map(FaceDown::Listed).or_else(named);
    face_down.ok_or_else(|| field.expected("none, under-top, or a number for each column"))
}
