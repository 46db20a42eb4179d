//! A game under way may be typed by columns or by rows. It is then read as itself or refused, and never as another.

use itertools::Itertools;
use rand_mt::Mt;
use serde_json::Value;
use solsat::{Dealer, Flags, Instance, Shuffle};

const GAMES: [&str; 10] = [
    "freecell",
    "seahaven-towers",
    "eight-off",
    "spanish-patience",
    "simple-simon",
    "yukon",
    "spider-2-suits",
    "klondike",
    "scorpion",
    "golf",
];
const DEALS: u64 = 150;

/// How a row is typed: what pads a card, what stands between two, and what marks a place with no card.
struct Style {
    is_padded: bool,
    between: &'static str,
    gap: &'static str,
}

const STYLES: [Style; 6] = [
    Style { is_padded: true, between: " ", gap: "" },
    Style { is_padded: true, between: "  ", gap: "" },
    Style { is_padded: true, between: " ", gap: "--" },
    Style { is_padded: false, between: " ", gap: "--" },
    Style { is_padded: false, between: "\t", gap: "" },
    Style { is_padded: false, between: ",", gap: "" },
];

fn below(random: &mut Mt, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

/// A position after some random moves, or after the first moves of a win, which empties columns.
fn under_way(game: &str, seed: u64, random: &mut Mt) -> Instance {
    let deal = Dealer::new(game, Flags::new()).unwrap().deal(Shuffle::Seed(seed)).unwrap();
    let mut position = deal.start();
    if ["freecell", "eight-off", "golf"].contains(&game) && seed.is_multiple_of(2) {
        let options = solsat::Options { polish: false, ..Default::default() };
        let moves = deal.solve(&options).unwrap().verdict.win().map_or(Vec::new(), |win| win.moves().to_vec());
        for chosen in &moves[..below(random, moves.len().max(1))] {
            position = position.play(chosen).unwrap();
        }
    }
    for _ in 0..below(random, 30) {
        let moves = position.legal_moves();
        if !moves.is_empty() {
            position = position.play(&moves[below(random, moves.len())]).unwrap();
        }
    }
    let mut object = deal.to_json();
    object.as_object_mut().unwrap().extend(position.to_json().as_object().unwrap().clone());
    Instance::parse(&object.to_string(), None).unwrap()
}

fn columns_of(instance: &Instance) -> Vec<Vec<String>> {
    let cards = |column: &Value| column.as_array().unwrap().iter().map(|card| card.as_str().unwrap().into()).collect();
    instance.to_json()["columns"].as_array().unwrap().iter().map(cards).collect()
}

/// The keys of the text form, less those that a player would not think of.
fn keys_of(instance: &Instance) -> String {
    let text = instance.to_text();
    let is_key = |line: &&str| line.split_once(':').is_some_and(|(key, _)| key.len() > 3 && !key.contains(' '));
    text.lines().filter(is_key).filter(|line| !line.starts_with("Lines") && !line.starts_with("Columns")).join("\n")
}

fn by_rows(columns: &[Vec<String>], style: &Style, ten: &str) -> String {
    let card =
        |column: &Vec<String>, row: usize| column.get(row).map_or(style.gap.into(), |card| card.replace('T', ten));
    let height = columns.iter().map(Vec::len).max().unwrap();
    let widest = columns.iter().cartesian_product(0..height).map(|(column, row)| card(column, row).len()).max();
    let width = widest.filter(|_| style.is_padded).unwrap_or(0);
    let row = |row| columns.iter().map(|column| format!("{:width$}", card(column, row))).join(style.between);
    (0..height).map(|index| row(index).trim_end().to_owned()).join("\n")
}

#[test]
fn a_game_under_way_is_never_read_as_another_position() {
    let mut random = Mt::new(24);
    for game in GAMES {
        let (mut typed, mut understood) = (0, 0);
        for seed in 0..DEALS {
            let meant = under_way(game, seed, &mut random);
            let (keys, columns) = (keys_of(&meant), columns_of(&meant));
            // One card alone is as much a row as a column, and plays the same in any column.
            if columns.concat().len() <= 1 {
                continue;
            }
            assert_eq!(Instance::parse(&meant.to_text(), None).unwrap(), meant);
            let line = |column: &Vec<String>| if column.is_empty() { ":".into() } else { column.join(" ") };
            let mut boards = vec![("columns", columns.iter().map(line).join("\n"), true)];
            for style in &STYLES {
                boards.push((
                    "rows",
                    by_rows(&columns, style, ["T", "10"][below(&mut random, 2)]),
                    !style.gap.is_empty(),
                ));
            }
            for (lines, board, is_plain) in boards {
                let (unsaid, said) = (format!("{keys}\n{board}"), format!("{keys}\nLines: {lines}\n{board}"));
                if let Ok(read) = Instance::parse(&unsaid, None) {
                    assert_eq!(read, meant, "\n{unsaid}");
                    understood += 1;
                }
                match Instance::parse(&said, None) {
                    Ok(read) => assert_eq!(read, meant, "\n{said}"),
                    Err(error) => assert!(!is_plain, "{error}\n{said}"),
                }
                typed += 1;
            }
        }
        assert!(2 * understood > typed, "{game}: only {understood} of {typed} boards were read");
    }
}
