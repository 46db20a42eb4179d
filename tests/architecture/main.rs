//! What cargo cannot check of the layout of the code.

mod imports;

use std::fs;

use imports::{CRATES, Module, imports};
use itertools::Itertools;
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

/// Within a folder, a subfolder counts as one file.
#[test]
fn no_folder_has_an_import_circle() {
    let siblings = |(user, used): &(Module, Module)| {
        let shared = user.iter().zip(used).take_while(|(a, b)| a == b).count();
        [user, used].map(|module| module.iter().take(shared + 1).join("::"))
    };
    for name in ["base", "sat", "engine", "building", "puzzles", "library", "cli"] {
        let edges = imports(name).iter().map(siblings).collect_vec();
        assert!(edges.len() > 20, "{name}");
        let graph = DiGraphMap::<_, ()>::from_edges(edges.iter().map(|[user, used]| (user.as_str(), used.as_str())));
        let circles = tarjan_scc(&graph).into_iter().filter(|files| files.len() > 1).collect_vec();
        assert!(circles.is_empty(), "in {name}: {circles:?}");
    }
}

#[test]
fn each_game_has_a_folder_with_the_conformance_suite() {
    let entries =
        ["building", "puzzles"].into_iter().flat_map(|name| fs::read_dir(format!("{CRATES}/{name}/src")).unwrap());
    let folders = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect_vec();
    assert!(folders.len() >= 10);
    for folder in folders {
        assert!(fs::read_to_string(folder.join("tests.rs")).unwrap().contains("\nconformance!("), "{folder:?}");
    }
}

/// A closed set is checked by the `checker` crate, a game's rule book, and these files. So they may use nothing of
/// the game but its rule book, whether by an import or by a method of its type.
#[test]
fn what_checks_a_closed_set_uses_only_the_rule_book() {
    const CHECKING: [&str; 3] = ["positions", "shortcuts", "blanks"];
    const RULE_BOOK: [&str; 6] = ["rules", "values", "moves", "board", "position", "foundations"];
    let manifest = fs::read_to_string(format!("{CRATES}/checker/Cargo.toml")).unwrap();
    assert!(["engine", "building", "puzzles", "sat."].iter().all(|name| !manifest.contains(&format!("\n{name}"))));
    let mut games = 0;
    for name in ["building", "puzzles"] {
        let uses = imports(name).into_iter().filter(|(user, _)| user.len() == 2 && CHECKING.contains(&&*user[1]));
        for (game, used) in uses.map(|(user, used)| (user[0].clone(), used)).into_group_map() {
            let allowed = || CHECKING.iter().chain(&RULE_BOOK);
            assert!(used.iter().all(|used| allowed().any(|file| *used == [&game, *file])), "{game}: {used:?}");
            let text = |file| fs::read_to_string(format!("{CRATES}/{name}/src/{game}/{file}.rs")).unwrap_or_default();
            let (checking, known) = (CHECKING.iter().map(text).join(""), allowed().map(text).join(""));
            let called = ["self.", "game."].into_iter().flat_map(|receiver| checking.split(receiver).skip(1));
            for method in called.filter_map(|rest| Some(rest.split_once('(')?.0)) {
                let is_name = method.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
                assert!(
                    !is_name
                        || method == "clone"
                        || ["(", "<"].iter().any(|next| known.contains(&format!("fn {method}{next}"))),
                    "{game}: {method}"
                );
            }
            games += 1;
        }
    }
    assert_eq!(games, 7);
}

/// The command line offers a shared name once, so it must take a value in every game or in none.
#[test]
fn games_that_share_a_flag_agree_on_its_form() {
    let flags = solsat::games::ALL.iter().flat_map(|game| game.rule_flags.iter().chain(game.switches));
    assert!(flags.map(|flag| (flag.name, flag.value_name.is_some())).unique().map(|(name, _)| name).all_unique());
}
