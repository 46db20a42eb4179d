//! What the README and the bundled instances say must be true.

use std::fs;

use itertools::Itertools;

use crate::support::{Sandbox, bundled_instances, project_file};

#[test]
fn every_bundled_instance_has_the_verdict_that_its_comment_states() {
    let sandbox = Sandbox::new();
    for (name, text) in bundled_instances() {
        let stated = text.lines().find_map(|line| line.strip_prefix("# Verdict: ")).unwrap();
        assert_eq!(sandbox.pipe("solve - --json", &text).exits(0).json()["verdict"], stated, "{name}");
    }
}

/// The lines of their `sh` blocks are run by a shell beside the bundled files, unless they run these tests
/// or need Python or an outside solver.
#[cfg(all(unix, feature = "cadical"))]
#[test]
fn every_command_in_the_readme_and_the_tutorials_succeeds() {
    ["README", "docs/tutorials/player", "docs/tutorials/sat-researcher", "docs/tutorials/theorist"]
        .into_iter()
        .for_each(run_commands);
}

#[cfg(all(unix, feature = "cadical"))]
fn run_commands(page: &str) {
    let sandbox = Sandbox::new();
    for folder in ["instances", "scripts"] {
        std::os::unix::fs::symlink(project_file(folder), sandbox.path(folder)).unwrap();
    }
    let text =
        fs::read_to_string(project_file(&format!("{page}.md"))).unwrap().replace("cargo run --release --", "solsat");
    let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let commands: Vec<_> = blocks
        .flat_map(str::lines)
        .filter(|line| *line != "cargo test --release" && !line.contains("python3") && !line.starts_with("cadical"))
        .collect();
    assert!(!commands.is_empty());
    for command in commands {
        let script = format!("solsat() {{ '{}' \"$@\"; }}; {command}", crate::support::PROGRAM);
        let output =
            std::process::Command::new("sh").args(["-c", &script]).current_dir(sandbox.path(".")).output().unwrap();
        assert!(output.status.success(), "{command}: {output:?}");
    }
}

#[test]
fn every_bundled_source_has_the_answer_that_its_name_states() {
    let sandbox = Sandbox::new();
    let sources = [
        ("scorpion-4suit", "satisfiable.cnf", "satisfiable"),
        ("scorpion-4suit", "unsatisfiable.cnf", "unsatisfiable"),
        ("uno-hampath", "no-path.col", "unsatisfiable"),
    ];
    assert_eq!(fs::read_dir(project_file("instances/sources")).unwrap().count(), sources.len());
    for (reduction, file, answer) in sources {
        let result = sandbox.run(&format!("crosscheck {reduction} @instances/sources/{file} --json")).exits(0).json();
        assert_eq!(result["source"], answer);
    }
}

#[test]
fn every_name_of_a_variable_is_explained_on_its_encodings_page() {
    let sandbox = Sandbox::new();
    let pinned = include_str!("../data/fingerprints.txt").lines().map(|line| line.split_once(' ').unwrap().1);
    let mut explained = 0;
    for command in pinned.filter(|command| command.contains("--names")) {
        let formula = sandbox.run(command).output();
        let after = |mark: &str| formula.split_once(mark).unwrap().1.split(['"', '-', '\n']).next().unwrap();
        let (game, encoding) = (after(r#""game":""#), after("c encoding: "));
        let read = |name: &str| fs::read_to_string(project_file(&format!("encodings/{name}.md")));
        let game = if game == "tripeaks" { "golf" } else { game };
        let page = read(&format!("{game}-{encoding}")).or_else(|_| read(game));
        // Klondike borrows an encoding of the building games.
        let page = page.or_else(|_| read(&format!("patience-{encoding}"))).unwrap();
        let names = formula.lines().filter_map(|line| line.strip_prefix("c varname ")?.split([' ', '[']).nth(1));
        for name in names.map(|name| name.trim_start_matches("not_")).unique() {
            assert!(page.contains(&format!("`{name}[")) || page.contains(&format!("`{name}`")), "{command}: {name}");
            explained += 1;
        }
    }
    assert!(explained > 50);
}
