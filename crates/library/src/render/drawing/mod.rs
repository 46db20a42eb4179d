//! Black and white drawings, which are written as SVG or as TikZ. Lengths are in units of about a
//! centimetre, and y runs downwards.

mod svg;
mod tikz;

pub(crate) type Point = [f32; 2];

/// Glyphs are at most about this wide, as a share of the type's size.
const GLYPH_WIDTH: f32 = 0.62;
const MARGIN: f32 = 0.1;

/// From 0 for black to 100 for white.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Grey(pub(crate) u8);

impl Grey {
    pub(crate) const BLACK: Self = Self(0);
    pub(crate) const WHITE: Self = Self(100);
}

/// Which part of a text lies at its point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

/// The lengths of a line's dashes and gaps in turn. With none it is solid.
pub(crate) type Dashes = &'static [f32];

/// One line of text, whose point is at half its height.
#[derive(Clone)]
pub(crate) struct Text {
    pub(crate) words: String,
    pub(crate) at: Point,
    pub(crate) size: f32,
    pub(crate) anchor: Anchor,
    /// It runs from the bottom to the top.
    pub(crate) is_upward: bool,
    pub(crate) ink: Grey,
}

impl Text {
    pub(crate) fn new(words: impl Into<String>, at: Point, size: f32) -> Self {
        Self { words: words.into(), at, size, anchor: Anchor::Middle, is_upward: false, ink: Grey::BLACK }
    }

    pub(crate) fn length(&self) -> f32 {
        self.words.chars().count() as f32 * GLYPH_WIDTH * self.size
    }

    /// In smaller type, if it would be longer than `room`.
    pub(crate) fn within(self, room: f32) -> Self {
        Self { size: self.size * (room / self.length()).min(1.0), ..self }
    }

    fn corners(&self) -> [Point; 2] {
        let before = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => self.length() / 2.0,
            Anchor::End => self.length(),
        };
        let ([x, y], half) = (self.at, self.size / 2.0);
        let corner =
            |along: f32, across: f32| if self.is_upward { [x + across, y - along] } else { [x + along, y + across] };
        [corner(-before, -half), corner(self.length() - before, half)]
    }
}

pub(crate) enum Shape {
    /// A rounded box from its top left corner. Without a fill, its outline is dashed.
    Card {
        at: Point,
        size: Point,
        fill: Option<Grey>,
    },
    Disc {
        centre: Point,
        radius: f32,
        fill: Grey,
    },
    Line {
        points: Vec<Point>,
        dashes: Dashes,
        ink: Grey,
    },
    Text(Text),
}

/// Later shapes lie on earlier ones.
pub(crate) struct Drawing {
    title: String,
    shapes: Vec<Shape>,
}

impl Drawing {
    pub(crate) fn new(title: String) -> Self {
        Self { title, shapes: Vec::new() }
    }

    pub(crate) fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    pub(crate) fn write(&mut self, text: Text) {
        self.shapes.extend((!text.words.is_empty()).then_some(Shape::Text(text)));
    }

    /// The top left corner and the size of a box around everything.
    fn frame(&self) -> [Point; 2] {
        let points = self.shapes.iter().flat_map(|shape| match shape {
            Shape::Card { at: [x, y], size: [width, height], .. } => vec![[*x, *y], [x + width, y + height]],
            Shape::Disc { centre, radius, .. } => [-radius, *radius].map(|off| centre.map(|at| at + off)).into(),
            Shape::Line { points, .. } => points.clone(),
            Shape::Text(text) => text.corners().into(),
        });
        let widen = |[low, high]: [Point; 2], [next, _]: [Point; 2]| {
            [[0, 1].map(|axis| low[axis].min(next[axis])), [0, 1].map(|axis| high[axis].max(next[axis]))]
        };
        let [low, high] = points.map(|point| [point; 2]).reduce(widen).unwrap_or_default();
        [low.map(|at| at - MARGIN), [0, 1].map(|axis| high[axis] - low[axis] + 2.0 * MARGIN)]
    }
}

/// A number with no more digits than can be seen.
fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4 + 0.0
}
