//! Columns drawn as text.

use console::Style;
use itertools::Itertools;

use super::{Card, Column};

/// Boards wider than this are drawn with a line for each column.
const MAX_WIDTH: usize = 100;

/// The columns side by side under their names, each with its top card lowest, as on a table.
pub fn draw_columns(columns: &[Column]) -> String {
    let names = (1..=columns.len()).map(|number| format!("c{number}")).collect_vec();
    let words = columns.iter().map(|column| column.words().collect_vec()).collect_vec();
    let width =
        words.iter().flatten().chain(&names).map(|word| word.trim_matches(['<', '>']).len()).max().unwrap_or(0) + 3;
    if width * columns.len() > MAX_WIDTH {
        let line = |(name, words): (&String, &Vec<String>)| {
            format!("{name}: {}", words.join(" ")).trim_end().to_owned() + "\n"
        };
        return names.iter().zip(&words).map(line).collect();
    }
    // A face-up card is indented, to stand under the name of a face-down one and not its bracket.
    let cell =
        |word: &str| format!("{:width$}", if word.starts_with('<') { word.to_owned() } else { format!(" {word}") });
    let line = |cells: Vec<&str>| cells.into_iter().map(cell).join("").trim_end().to_owned() + "\n";
    let height = words.iter().map(Vec::len).max().unwrap_or(0);
    let rows =
        (0..height).map(|row| line(words.iter().map(|column| column.get(row).map_or("", String::as_str)).collect()));
    line(names.iter().map(String::as_str).collect()) + &rows.collect::<String>()
}

/// A card as output writes it, with its suit's symbol: red if it is red, and dim if it is face down.
pub fn adorn_card(word: &str) -> Option<(String, Style)> {
    let name = word.trim_matches(['<', '>']);
    let card = name.parse::<Card>().ok().filter(|card| card.to_string() == name)?;
    let symbol = |letter| "CDHS".find(letter).map_or(letter, |suit| ['♣', '♦', '♥', '♠'][suit]);
    let style = if card.is_red() { Style::new().red() } else { Style::new() };
    Some((word.chars().map(symbol).collect(), if name == word { style.bold() } else { style.dim() }))
}
