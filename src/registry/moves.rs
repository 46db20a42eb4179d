//! Reads a list of moves: one a line, as `solve` prints them, or a result's JSON.

use itertools::Itertools;

use super::Notation;
use crate::input::{
    Document, Field, InputError, MAX_TITLES, Note, Prose, Word, content_lines, is_nearly, pass_over, read_mended,
    split_json, split_words, trim,
};

const ARROWS: [&str; 6] = ["-->", "->", "=>", "→", "➔", "➡"];
const LINKS: [&str; 3] = ["to", "on", "onto"];
/// Words that show a line to be a heading, unless it names something to move.
const HEADINGS: [&str; 4] = ["solution", "moves", "move list", "winning"];
/// Words with which people spell a move out: what they do, and to what.
const VERBS: [&str; 11] = ["move", "draw", "drew", "deal", "redeal", "pass", "play", "jump", "put", "turn", "flip"];
const THINGS: [&str; 16] = [
    "foundation",
    "stock",
    "waste",
    "column",
    "ace",
    "jack",
    "queen",
    "king",
    "clubs",
    "diamonds",
    "hearts",
    "spades",
    "red",
    "yellow",
    "green",
    "blue",
];

/// The two sides of `7D -> 8D`. The arrow may also be `→`, `to` or nothing.
pub(crate) fn split_arrow(text: &str) -> Option<(&str, &str)> {
    let only_word = |side| split_words(side).exactly_one().ok();
    if let Some((from, to)) = ARROWS.iter().find_map(|arrow| text.split_once(arrow)) {
        return only_word(from).zip(only_word(to));
    }
    match split_words(text).take(4).collect::<Vec<_>>()[..] {
        [from, to] => Some((from, to)),
        [from, link, to] if is_link(link) => Some((from, to)),
        _ => None,
    }
}

/// Like [`split_arrow`], where several words may stand before an arrow or `to`.
pub(crate) fn split_sides(text: &str) -> Option<(&str, &str)> {
    let by_link = || {
        let (rest, target) = text.trim_end().rsplit_once(char::is_whitespace)?;
        let (from, link) = rest.trim_end().rsplit_once(char::is_whitespace)?;
        is_link(link).then_some((from, target))
    };
    let sides = ARROWS.iter().find_map(|arrow| text.split_once(arrow)).or_else(by_link).or_else(|| split_arrow(text));
    sides.and_then(|(from, to)| Some((from, split_words(to).exactly_one().ok()?)))
}

fn is_link(word: &str) -> bool {
    LINKS.iter().any(|link| link.eq_ignore_ascii_case(word))
}

/// The places of `a1-c1-e1` or `a1 -> c1 -> e1`.
pub(crate) fn split_chain(text: &str) -> Vec<String> {
    let dashed = ARROWS.iter().fold(text.to_owned(), |text, arrow| text.replace(arrow, "-"));
    let dashed = dashed.split_whitespace().map(|word| if is_link(word) { "-" } else { word }).join(" ");
    dashed.split('-').map_into().collect()
}

pub(super) fn read_moves<G: Notation>(game: &G, text: &str) -> Result<(Vec<G::Move>, Vec<Note>), InputError> {
    read_mended(text, |text, notes| {
        let Some((title, json)) = split_json(text) else { return read_lines(game, text, notes) };
        let check = |line: &str| if could_be_move(game, line) { Err("could be a move".into()) } else { Ok(()) };
        pass_over(content_lines(title), notes, check)?;
        let is_list = json.trim_start().starts_with('[');
        let words = if is_list { Field::json("moves", json).words() } else { result_moves(json, game.name()) }?;
        words.iter().map(|word| word.parse(|text| game.parse_chain(text.trim()))).flatten_ok().collect()
    })
}

fn result_moves<'a>(text: &'a str, name: &str) -> Result<Vec<Word<'a>>, InputError> {
    let mut result = Document::from_json(text)?;
    if let Some(game) = result.take("game").map(|field| field.word()).transpose()?
        && !game.text.trim().eq_ignore_ascii_case(name)
    {
        return Err(game.error(format!("these moves are for another game; the instance is {name}")));
    }
    result
        .take("moves")
        .ok_or_else(|| InputError::new("this JSON has no `moves`; only a winnable result has them"))?
        .words()
}

fn read_lines<G: Notation>(game: &G, text: &str, notes: &mut Vec<Note>) -> Result<Vec<G::Move>, InputError> {
    let (mut moves, mut titles) = (Vec::new(), Vec::new());
    for line in content_lines(text).map(trim) {
        match (read_line(game, line), line.to_ascii_lowercase().as_str()) {
            (Ok(several), _) => moves.extend(several),
            (_, "winnable" | "moves" | "move" | "solution") if moves.is_empty() => {}
            (_, "unwinnable" | "unknown") if moves.is_empty() => {
                return Err(InputError::at(line, "this result has no moves; only a winnable one has them"));
            }
            _ if moves.is_empty() && titles.len() <= MAX_TITLES && is_title(game, line) => titles.push(line),
            (Err(message), _) => return Err(InputError::at(without_label(line), message)),
        }
    }
    pass_over(titles, notes, |_| Ok(())).map(|()| moves)
}

/// One move, or several between commas, tabs or spaces.
fn read_line<G: Notation>(game: &G, line: &str) -> Result<Vec<G::Move>, String> {
    let listed = without_label(line);
    let read_part = |part: &str| {
        let spaced = || spaced_moves(part).map(|text| game.parse_chain(&text)).flatten_ok().try_collect();
        game.parse_chain(part).or_else(|message| spaced().map_err(|_| message))
    };
    let read_parts = |marks: &[char]| -> Result<Vec<_>, _> {
        let parts = listed.split(marks).map(trim).filter(|part| !part.is_empty());
        parts.map(|part| read_part(without_label(part))).flatten_ok().collect()
    };
    let whole = game.parse_chain(line).or_else(|_| game.parse_chain(listed));
    whole.or_else(|_| read_parts(&[',', ';']).or_else(|message| read_parts(&[',', ';', '\t']).map_err(|_| message)))
}

/// The words of a line, with those that an arrow links kept together. Without arrows, `a1 c1 e1 g1`
/// could be two jumps or three.
fn spaced_moves(line: &str) -> impl Iterator<Item = String> {
    let mut is_linked = false;
    split_words(line).map(String::from).coalesce(move |so_far, word| {
        let is_arrow = |word: &str| word == "-" || is_link(word) || ARROWS.contains(&word);
        let joins = std::mem::replace(&mut is_linked, is_arrow(&word)) || is_linked;
        if joins { Ok(so_far + " " + &word) } else { Err((so_far, word)) }
    })
}

/// A mistyped move must not pass for a title, so a title is longer than any move, or ends in a colon.
fn is_title<G: Notation>(game: &G, line: &str) -> bool {
    let long_words = split_words(line).filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() >= 4);
    let is_prose = split_words(line).count() >= 3 && long_words.count() >= 2;
    (is_prose || line.ends_with(':')) && !could_be_move(game, line)
}

/// Whether a line has an arrow, a card or a hole, or the words of a move that is spelt out.
fn could_be_move<G: Notation>(game: &G, line: &str) -> bool {
    let prose = Prose::of(line).without(["this deal", "the deal", "my deal", "as", "ah", "ad"]);
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let is_place = |word: &str| game.parse_move(&format!("{word} -> {word}")).is_ok();
    // The first word of `deal 24` is no move, and one bare number is more likely a deal's than a card's.
    let is_move = |(index, word): (usize, &String)| {
        game.parse_move(word).is_ok() && !prose.0.get(index + 1).is_some_and(|next| is_number(next))
            || is_place(word) && !is_number(word)
    };
    let starts_with_verb = prose.0.first().is_some_and(|first| VERBS.iter().any(|verb| is_nearly(first, verb)));
    let has_two_places = prose.0.iter().filter(|word| is_place(word)).count() > 1;
    ARROWS.iter().any(|arrow| line.contains(arrow))
        || prose.0.iter().enumerate().any(is_move)
        || prose.has_any(&THINGS)
        || !prose.has_any(&HEADINGS) && (starts_with_verb || prose.has_any(&VERBS) || has_two_places)
}

/// A line less the `12.`, `12)`, bullet or `Moves:` that people put before a move.
fn without_label(line: &str) -> &str {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = [".", ")", ": "].iter().find_map(|mark| rest.strip_prefix(mark)).filter(|_| rest.len() < line.len());
    let bulleted = ["- ", "* ", "• "].iter().find_map(|mark| line.strip_prefix(mark));
    let keyed = line.split_once(':').filter(|(key, _)| key.eq_ignore_ascii_case("moves")).map(|(_, rest)| rest);
    numbered.or(bulleted).or(keyed).map_or(line, trim)
}
