//! Short wins, grades, and the reasons for losses.

use itertools::Itertools;
use serde_json::Value;

use crate::support::Sandbox;

fn length(result: &Value) -> usize {
    result["moves"].as_array().unwrap().len()
}

#[test]
fn wins_are_shortened_the_same_way_on_every_run() {
    let sandbox = Sandbox::new();
    for game in ["klondike --draw 1", "klondike --ranks 20 --columns 9", "freecell", "canfield", "spider --suits 1"] {
        sandbox.write("deals", sandbox.run(&format!("deal {game} --seeds 1..40 --winnable --count 2")).output());
        let solve = |flags: &str| sandbox.run(&format!("batch deals {flags}")).exits(0).json_lines();
        let moves = |results: &[Value]| results.iter().map(|result| result["moves"].clone()).collect_vec();
        let (found, polished) = (solve("--no-polish"), solve(""));
        assert!(polished.iter().map(length).sum::<usize>() < found.iter().map(length).sum(), "{game}");
        assert_eq!(moves(&polished), moves(&solve("--jobs 1")), "{game}");
    }
}

#[test]
fn a_win_of_thousands_of_moves_is_cut_to_a_few() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", include_str!("../data/wandering-win.txt"));
    assert!(length(&sandbox.run("solve deal --json --no-polish").json()) > 1000);
    assert!(length(&sandbox.run("solve deal --json").json()) <= 24);
}

#[test]
fn the_search_for_a_shortest_win_of_a_full_deck_gives_its_best_and_a_bound() {
    let result = Sandbox::new().run("solve @instances/klondike.txt --optimal --timeout 1 --json").exits(0).json();
    // 52 cards go up, the stock is drawn, and some cards lie over lower ones of their suit.
    assert!((61..=length(&result) as u64).contains(&result["lower_bound"].as_u64().unwrap()));
    assert_eq!(result["optimal"], false);
}

#[test]
fn a_deal_has_one_grade_however_it_is_asked_for() {
    let sandbox = Sandbox::new();
    for game in ["klondike", "freecell --ranks 9", "golf", "scorpion --ranks 6", "uno --cards 12"] {
        let lines = sandbox.run(&format!("deal {game} --seeds 1..10 --grade")).exits(0).output();
        let dealt = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect_vec();
        let solved = sandbox.pipe("batch - --grade --no-polish", &lines).exits(0).json_lines();
        for (deal, result) in dealt.iter().zip_eq(&solved) {
            assert_eq!((&deal["grade"], &deal["verdict"]), (&result["grade"], &result["verdict"]));
            assert_eq!(
                deal["grade"]["level"].as_u64().is_some_and(|level| (1..=5).contains(&level)),
                deal["verdict"] == "winnable"
            );
        }
        let won = dealt.iter().find(|deal| deal["verdict"] == "winnable").unwrap();
        let line = format!("# grade {} of 5", won["grade"]["level"]);
        sandbox.pipe("solve - --grade", won["instance"].to_string()).exits(0).says(&line);
    }
    sandbox.run("deal klondike --seed 1 --grade").fails(2, "go with --seeds");
}

#[test]
fn klondike_has_deals_of_every_level_and_fewer_cells_make_freecell_harder() {
    let sandbox = Sandbox::new();
    let levels = |game: &str| {
        let deals = sandbox.run(&format!("deal {game} --winnable --grade")).json_lines();
        deals.iter().map(|deal| deal["grade"]["level"].as_u64().unwrap()).collect_vec()
    };
    assert_eq!(levels("klondike --seeds 1..40").into_iter().sorted().dedup().collect_vec(), [1, 2, 3, 4, 5]);
    let total = |cells| levels(&format!("freecell --cells {cells} --seeds 1..99 --count 6")).iter().sum::<u64>();
    assert!(total(6) < total(2));
}

#[test]
fn a_loss_is_put_down_to_a_card_and_what_it_needs() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", "Game: klondike\nStock: AS 2S\n<3H> <AH> <3S> 2H\n");
    let words = "2H can never get off 3S in column 1, as it must in a win\n\
        it needs 3S to lie on, or its foundation built up to AH\n3S lies under 2H itself\n\
        its foundation cannot get that far, because AH lies under 2H itself";
    assert_eq!(sandbox.run("solve deal --json").json()["explanation"], words);
    assert_eq!(sandbox.run("solve deal --json --no-polish").json()["explanation"], Value::Null);
    sandbox.run("solve deal --html -").exits(0).says("AH lies under 2H itself");
    sandbox
        .pipe("solve -", "Game: golf\nRanks: 3\nHole: 2S\nAS\n3S")
        .exits(0)
        .says("either of these can be done, but never both");
}

#[cfg(feature = "cadical")]
#[test]
fn the_size_of_a_core_is_among_the_statistics() {
    let result = Sandbox::new().run("solve @instances/scorpion-lost.txt --json").exits(0).json();
    assert!(
        (1..result["stats"]["clauses"].as_u64().unwrap()).contains(&result["stats"]["core_clauses"].as_u64().unwrap())
    );
    assert!(!result["explanation"].as_str().unwrap().contains("clauses"));
}

#[test]
fn a_level_keeps_the_deals_of_that_grade() {
    let sandbox = Sandbox::new();
    for game in ["golf", "pyramid", "freecell"] {
        let graded = sandbox.run(&format!("deal {game} --seeds 1..40 --grade")).exits(0).json_lines();
        let kept =
            |level: u64| sandbox.run(&format!("deal {game} --seeds 1..40 --level {level}")).exits(0).json_lines();
        let expected = graded.iter().filter(|deal| deal["grade"]["level"] == 2).cloned().collect_vec();
        assert!(!expected.is_empty() && kept(2) == expected, "{game}");
    }
    sandbox.run("deal golf --seed 1 --level 2").fails(2, "go with --seeds");
    sandbox.run("deal golf --seeds 1..2 --level 2 --unwinnable").fails(2, "only a deal that can be won");
    sandbox.run("deal golf --seeds 1..2 --level 6").fails(2, "--level");
}

#[test]
fn the_best_line_of_a_lost_deal_replays_to_its_score() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", sandbox.run("deal vegas --seed 1 --unwinnable").output());
    let result = sandbox.run("solve deal --best --json").exits(0).json();
    assert_eq!((&result["verdict"], &result["best"]["optimal"]), (&"unwinnable".into(), &true.into()));
    let end = sandbox.pipe("play deal - --json", result["best"]["moves"].to_string()).exits(0).json();
    let height = |top: &Value| "A23456789TJQK".find(&top.as_str().unwrap()[..1]).unwrap() + 1;
    assert_eq!(
        result["best"]["cards"],
        end["position"]["foundations"].as_array().unwrap().iter().map(height).sum::<usize>()
    );
    sandbox.run("solve deal --best").exits(0).says("up or cleared, which is optimal");
    assert_eq!(sandbox.run("solve @instances/klondike.txt --best --json").json()["best"]["cards"], 52);
    for command in ["solve", "encode"] {
        sandbox.run(&format!("{command} @instances/uno-solo.txt --best")).fails(2, "--best is for games in which");
    }
}
