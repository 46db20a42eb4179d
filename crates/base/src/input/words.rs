//! Text as lines and words.

/// The lines of `text` that say something, each without its `#` comment.
pub fn content_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or_default());
    lines.filter(|line| !line.chars().all(is_separator))
}

/// Words, as separated by any kind of space, by commas or by semicolons.
pub fn split_words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// `text` less the separators at its ends.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_separator)
}

/// Double quotes count, since spreadsheets wrap cells in them; so do invisible marks that come
/// with pasted text, and the Ctrl-Z that ends an old DOS file.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}
