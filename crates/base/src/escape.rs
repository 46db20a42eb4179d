//! Users' text made fit for a message.

/// The most characters of users' text that a message repeats.
pub const EXCERPT: usize = 60;

/// Users' text made fit for a message: short, and with nothing that a terminal would obey.
pub fn quoted(text: &str) -> String {
    let mut characters = text.trim().chars();
    let shown = printable(characters.by_ref().take(EXCERPT));
    format!("`{shown}{}`", if characters.next().is_some() { "..." } else { "" })
}

/// For a message that a library wrote, which may repeat users' text as it was.
pub fn inert(message: &str) -> String {
    message.split('\n').map(|line| printable(line.chars())).collect::<Vec<_>>().join("\n")
}

/// A file's name or a command, whole, but with nothing that a terminal would obey.
pub fn one_line(text: &str) -> String {
    printable(text.chars())
}

pub fn printable(characters: impl Iterator<Item = char>) -> String {
    characters
        .map(|c| {
            if c.is_whitespace() {
                ' '
            } else if c.is_control() {
                char::REPLACEMENT_CHARACTER
            } else {
                c
            }
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_short_and_inert() {
        assert_eq!(quoted("a\x1b[2Jb"), "`a\u{FFFD}[2Jb`");
        assert_eq!(quoted(&"x".repeat(1000)).len(), EXCERPT + 5);
    }
}
