//! However a rule's line is mistyped, the instance does not change in silence.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use solsat::Instance;

const KLONDIKE: &str = "Game: klondike\nStock: AH AS\n<2H> 2S";
const NAMED_LAST: &str = "Talon: AH AS\nGame: klondike\n<2H> 2S";
const PEG: &str = "Game: peg\nooo\nooo\noo.";
const UNO: &str = "Game: uno\nHand 1: R1 R2\nHand 2: G1";

/// A key, a value that is not the default, and the rest of an instance.
const RULES: [(&str, &str, &str); 18] = [
    ("Game", "scorpion", "Stock: AH AS\n<2H> 2S\n:"),
    ("Draw", "1", KLONDIKE),
    ("Draw", "1", NAMED_LAST),
    ("Redeals", "2", KLONDIKE),
    ("Redeals", "0", NAMED_LAST),
    ("Worry-back", "no", KLONDIKE),
    ("Open-columns", "yes", KLONDIKE),
    ("Stock", "3H 3S", "Game: scorpion\nAH AS\n2H 2S"),
    ("Waste", "3H 3S", KLONDIKE),
    ("Goal", "a1", PEG),
    ("Goal", "dead-end", PEG),
    ("Grid", "triangular", PEG),
    ("Literal", "yes", "Game: peg\no o ."),
    ("Mode", "competitive", UNO),
    ("Skip", "yes", "Mode: cooperative\nR1 R2\nG1"),
    ("Skip", "yes", "Mode: cooperative\nred:1 red:2\ngreen:1"),
    ("Max-cost", "3", "Slots: 2 8 6"),
    ("Max-cost", "3", "_ 1 _ 3 2"),
];

/// The key with one letter dropped, doubled, changed or swapped, or else as it is.
fn slip(key: &str, kind: usize, at: usize) -> String {
    let (mut letters, at) = (key.chars().collect_vec(), at % (key.len() - 1));
    match kind {
        0 => drop(letters.remove(at)),
        1 => letters.insert(at, letters[at]),
        2 => letters[at] = 'e',
        3 => letters.swap(at, at + 1),
        _ => {}
    }
    letters.into_iter().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mutated_rule_is_kept_or_refused(
        (key, value, rest) in select(&RULES[..]),
        (kind, at) in (0..8usize, 0..12usize),
        separator in select(&[": ", ":", " : ", "=", " = ", " ", "\t", ",", ";", " - ", "-", " is ", " -> ", "：", ":=", ""][..]),
        (before, after) in select(&[
            ("", ""), ("", "."), ("- ", ""), ("* ", ""), ("• ", ""), ("1. ", ""), ("> ", ""), ("--", ""), ("(", ")"), ("[", "]"),
            ("<", ">"), ("**", "**"), ("\"", "\""), ("`", "`"), ("```", ""), ("| ", " |"), ("Rules ", ""), ("with ", ""),
        ][..]),
        case in 0..3usize,
        place in 0..3usize,
    ) {
        let meant = Instance::parse(&format!("{key}: {value}\n{rest}"), None).unwrap().to_json();
        let line = format!("{before}{}{separator}{value}{after}", slip(key, kind, at));
        let line = [line.to_lowercase(), line.to_uppercase(), line][case].clone();
        let mut lines = rest.lines().collect_vec();
        let index = [0, 1, lines.len()][place];
        lines.insert(index, &line);
        if let Ok(read) = Instance::parse(&lines.join("\n"), None) {
            let is_noted = read.notes().iter().any(|note| note.line() == Some(index + 1));
            prop_assert!(read.to_json() == meant || is_noted, "{lines:?} is read as {read:?}");
            // Only a slip in the key, or a value glued to it, may hide a rule from the reader.
            prop_assert!(read.to_json() == meant || kind < 4 || separator.is_empty(), "{lines:?} is only noted");
        }
    }
}
