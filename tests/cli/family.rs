//! `family`

use std::fs;

use itertools::Itertools;
use md5::{Digest, Md5};

use crate::support::{Sandbox, model_of};

const RECIPE: &str = "# Both verdicts under each guarantee.
scorpion --ranks 4 --suits 2 --columns 3 --stock 1 --seeds 1..6
scorpion --ranks 4 --suits 2 --columns 3 --stock 0 --face-down '1 0' --horizon 3 --seeds 1..4
uno --cards 6 --encoding trail --seeds 1..6
--reduction uno-hampath --vars 5 --seeds 1..2
";

#[test]
fn the_manifest_is_true_of_each_file() {
    let sandbox = Sandbox::new();
    let entries = sandbox.pipe("family --recipe - --out set --json", RECIPE).exits(0).json_lines();
    assert_eq!(entries.len(), 18);
    for (entry, number) in entries.iter().zip(1..) {
        let file = entry["file"].as_str().unwrap();
        let cnf = sandbox.read(&format!("set/{file}"));
        assert_eq!(entry["satisfiable"], model_of(&cnf).is_some(), "{entry}");
        assert!(cnf.contains(&format!("\np cnf {} {}\n", entry["variables"], entry["clauses"])));
        assert!(cnf.contains(&format!("c guarantee: {}\n", entry["guarantee"].as_str().unwrap())));
        let tokens = cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).join(" ");
        assert_eq!(entry["gbd_hash"], Md5::digest(tokens).iter().map(|byte| format!("{byte:02x}")).join(""));
        sandbox.run(&format!("family {} --out {number}", entry["parameters"].as_str().unwrap())).exits(0);
        assert_eq!(sandbox.read(&format!("{number}/{file}")), cnf);
    }
    let kinds = entries.iter().map(|entry| format!("{} {}", entry["verdict"], entry["satisfiable"])).unique().count();
    assert!(kinds >= 3, "some formula's answer must differ from its game's verdict");
    assert_eq!(sandbox.read("set/manifest.jsonl").lines().count(), 18);
}

#[test]
fn decode_reads_a_compressed_formula_unless_it_is_cut_short() {
    let sandbox = Sandbox::new();
    let [plain, packed] = ["--out plain", "--out packed --xz"].map(|flags| {
        sandbox.run(&format!("family peg --board triangle-4 --vacate a2 --finish any --seeds 1 --json {flags}")).json()
    });
    assert_eq!(plain["gbd_hash"], packed["gbd_hash"]);
    let model =
        model_of(&sandbox.read(&format!("plain/{}", plain["file"].as_str().unwrap()))).unwrap().iter().join(" ");
    let file = format!("packed/{}", packed["file"].as_str().unwrap());
    assert!(sandbox.pipe(&format!("decode {file} -"), &model).output().starts_with("winnable"));
    let bytes = fs::read(sandbox.path(&file)).unwrap();
    for length in [8, bytes.len() / 2, bytes.len() - 1] {
        sandbox.write("cut.xz", &bytes[..length]);
        sandbox.pipe("decode cut.xz -", &model).fails(2, "cut.xz");
    }
}

#[test]
fn a_fault_leaves_no_folder_and_no_folder_is_overwritten() {
    let sandbox = Sandbox::new();
    for (recipe, expected) in [
        ("uno --seeds 1\nuno --sedes 2", "line 2: unexpected argument '--sedes'"),
        ("uno", "line 1: give a game or --reduction, and --seeds"),
        ("uno --seeds 1..2\nuno --seeds 2", "has uno-seed-2 twice"),
        ("uno --seeds 1\nuno --encoding hall --seeds 1", "does not fit this mode"),
        ("uno --seeds 1..99999999999", "the limit for a set"),
        ("--reduction uno-hampath --vars 1001 --seeds 1", "the limit for a random graph is 1000"),
    ] {
        sandbox.pipe("family --recipe - --out set", recipe).fails(2, expected);
        assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 1);
    }
    for reduction in ["scorpion-4suit", "uno-hampath"] {
        let too_hard = format!("family --reduction {reduction} --vars 900 --seeds 1 --timeout 0.05 --out set");
        sandbox.run(&too_hard).fails(2, "was not drawn in time");
    }
    sandbox.run("family uno --seeds 1 --out set").exits(0);
    sandbox.run("family uno --seeds 2 --out set").fails(2, "exists already");
}

#[test]
fn each_bundled_set_has_twenty_formulas() {
    for (flag, recipe) in [("--competition", solsat::family::COMPETITION), ("--broad", solsat::family::BROAD)] {
        let seeds = recipe.lines().filter_map(|line| Some(line.split_once("--seeds ")?.1));
        let ends =
            seeds.map(|seeds| seeds.split("..").map(|end| end.parse::<u32>().unwrap()).minmax().into_option().unwrap());
        assert_eq!(ends.map(|(first, last)| last + 1 - first).sum::<u32>(), 20);
        // Building them takes too long for a test, so a limit stops it once the recipe has been read.
        Sandbox::new().run(&format!("family {flag} --max-clauses 10 --out set")).fails(2, "would have about");
    }
}

/// Until its lemmas are added, this wins-only formula has models even for a lost layout.
#[test]
fn a_formula_that_lacks_its_lemmas_is_solved_for_its_answer() {
    let sandbox = Sandbox::new();
    let family = "family --reduction klondike-2suit --vars 3 --encoding chains --seeds 1 --out set --json";
    let entry = sandbox.run(family).exits(0).json();
    assert_eq!([&entry["verdict"], &entry["guarantee"]], ["unwinnable", "wins-only"]);
    assert_eq!(entry["satisfiable"], true);
}

#[test]
fn trivial_and_duplicate_formulas_are_noted_or_left_out() {
    let sandbox = Sandbox::new();
    let files = |folder: &str| std::fs::read_dir(sandbox.path(folder)).unwrap().count() - 1;
    for (arguments, made, kept, note) in [
        ("scorpion --seeds 1..4", 4, 1, "3 of 4 formulas are trivial"),
        ("peg --board triangle-5 --vacate a1 --seeds 1..3", 3, 1, "2 of the rest are duplicates"),
        ("--reduction scorpion-1suit --vars 3 --encoding order --seeds 1..2", 2, 0, "2 of 2 formulas are trivial"),
    ] {
        let all = sandbox.run(&format!("family {arguments} --out all-{made} --json")).exits(0).says(note).json_lines();
        let distinct =
            sandbox.run(&format!("family {arguments} --out kept-{made} --distinct --json")).exits(0).json_lines();
        assert_eq!([all.len(), files(&format!("all-{made}"))], [made; 2]);
        assert_eq!([distinct.len(), files(&format!("kept-{made}"))], [kept; 2]);
        assert!(distinct.iter().all(|entry| all.contains(entry)));
    }
}

#[test]
fn ranges_make_a_ramp_whose_formulas_can_each_be_made_alone() {
    let sandbox = Sandbox::new();
    let line = "family freecell --ranks 2..3 --encoding rounds --horizon 2..4:2 --seeds 1 --out ramp --json";
    let entries = sandbox.run(line).exits(0).json_lines();
    assert_eq!(entries.len(), 4);
    let alone = sandbox.run(&format!("family {} --out one --json", entries[3]["parameters"].as_str().unwrap()));
    assert_eq!(alone.exits(0).json(), entries[3]);
    assert_eq!(
        sandbox.run("family --reduction scorpion-1suit --vars 2..3 --seeds 2 --out sizes --json").json_lines().len(),
        2
    );
}

#[test]
fn a_win_that_fits_the_horizon_settles_a_formula_that_no_solver_finishes() {
    let line = "family freecell --horizon 156 --seeds 1 --out set --json --solver-cmd false";
    assert_eq!(Sandbox::new().run(line).exits(0).json()["satisfiable"], true);
}
