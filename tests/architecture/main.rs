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

/// The command line offers a shared name once, so it must take a value in every game or in none.
#[test]
fn games_that_share_a_flag_agree_on_its_form() {
    let flags = solsat::games::ALL.iter().flat_map(|game| game.rule_flags.iter().chain(game.switches));
    assert!(flags.map(|flag| (flag.name, flag.value_name.is_some())).unique().map(|(name, _)| name).all_unique());
}
