//! What a variable stands for: the text that `--names` prints, and the pieces that it is about.

use std::fmt;

/// A variable's name, or a part of one.
#[derive(Clone, Debug, Default)]
pub struct Name {
    text: String,
    /// The cards or holes that it mentions, as users write them.
    pub pieces: Vec<String>,
}

/// `name!("done", card, 3)` is the name `done[7H,3]`. A part is anything that converts to a [`Name`].
#[macro_export]
macro_rules! name {
    ($family:expr, $($part:expr),+) => { $crate::Name::of($family, [$($part.into()),+]) };
}

impl Name {
    pub fn piece(piece: impl ToString) -> Self {
        Self { text: piece.to_string(), pieces: vec![piece.to_string()] }
    }

    pub fn joined<const N: usize>(separator: &str, parts: [Self; N]) -> Self {
        let text = parts.each_ref().map(|part| part.text.as_str()).join(separator);
        Self { text, pieces: parts.into_iter().flat_map(|part| part.pieces).collect() }
    }

    pub fn of<const N: usize>(family: &str, parts: [Self; N]) -> Self {
        let Self { text, pieces } = Self::joined(",", parts);
        Self { text: format!("{family}[{text}]"), pieces }
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self { text: text.into(), pieces: Vec::new() }
    }
}

impl From<usize> for Name {
    fn from(number: usize) -> Self {
        number.to_string().as_str().into()
    }
}

impl From<&Self> for Name {
    fn from(name: &Self) -> Self {
        name.clone()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}
