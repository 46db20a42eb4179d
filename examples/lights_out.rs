//! A game from outside the crate: Lights Out. Pressing a lamp toggles it and its neighbours, and the
//! goal is to switch every lamp off. It gets cheapest wins, and certificates for its losses.
//!
//!     cargo run --release --example lights_out

use serde_json::{Value, json};
use solsat::compile::{Budget, Compile, Decoded, Encoding, EncodingId, NoEvidence, Notation, Optimise, Recipe};
use solsat::encode::{Formula, Guarantee, Lit, Model};
use solsat::game::Game;
use solsat::{Error, Instance, Options, Stop, VerdictKind};

const SIDE: usize = 4;
const PRESSES: EncodingId = EncodingId { name: "presses", version: 1 };

/// Which lamps are lit at the start, row by row.
struct LightsOut(Vec<bool>);

/// A lamp and its neighbours.
fn around(lamp: usize) -> impl Iterator<Item = usize> {
    let distance = move |other: usize| (lamp / SIDE).abs_diff(other / SIDE) + (lamp % SIDE).abs_diff(other % SIDE);
    (0..SIDE * SIDE).filter(move |&other| distance(other) <= 1)
}

impl Game for LightsOut {
    type State = Vec<bool>;
    type Move = usize;

    fn start(&self) -> Vec<bool> {
        self.0.clone()
    }

    fn legal_moves(&self, lit: &Vec<bool>) -> Vec<usize> {
        (0..lit.len()).collect()
    }

    fn apply(&self, lit: &mut Vec<bool>, &lamp: &usize) -> Result<(), String> {
        lit.get(lamp).ok_or("there is no such lamp")?;
        around(lamp).for_each(|near| lit[near] ^= true);
        Ok(())
    }

    fn is_won(&self, lit: &Vec<bool>) -> bool {
        !lit.contains(&true)
    }
}

impl Notation for LightsOut {
    fn name(&self) -> &'static str {
        "lights-out"
    }

    fn to_json(&self) -> Value {
        json!({"game": self.name(), "lit": self.0})
    }

    fn parse_move(&self, text: &str) -> Result<usize, String> {
        text.parse().map_err(|_| "a move is a lamp's number".into())
    }

    fn draw(&self, lit: &Vec<bool>) -> String {
        let row =
            |lamps: &[bool]| lamps.iter().map(|&lit| if lit { 'o' } else { '.' }).chain(['\n']).collect::<String>();
        lit.chunks(SIDE).map(row).collect()
    }
}

impl Compile for LightsOut {
    type Evidence = NoEvidence;
    const ENCODINGS: &'static [EncodingId<'static>] = &[PRESSES];

    fn encoding<'a>(&'a self, recipe: &Recipe) -> Result<Box<dyn Encoding<usize> + 'a>, Error> {
        match recipe.id() {
            PRESSES => Ok(Box::new(Presses { game: self, most: recipe.max_cost, pressed: Vec::new() })),
            _ => Err(recipe.unsupported()),
        }
    }

    fn optimiser(&self) -> Option<&dyn Optimise> {
        Some(self)
    }
}

impl Optimise for LightsOut {}

/// The order of presses does not matter and two cancel, so one variable for each lamp is exact.
struct Presses<'a> {
    game: &'a LightsOut,
    most: Option<u64>,
    pressed: Vec<Lit>,
}

impl Encoding<usize> for Presses<'_> {
    fn guarantee(&self) -> Guarantee {
        Guarantee::Exact
    }

    fn estimated_clauses(&self) -> u64 {
        32 * self.game.0.len() as u64
    }

    fn build(&mut self, formula: &mut Formula, budget: &Budget) -> Result<(), Stop> {
        self.pressed = self.game.0.iter().map(|_| formula.fresh()).collect();
        for (lamp, &is_lit) in self.game.0.iter().enumerate() {
            budget.check()?;
            let near: Vec<Lit> = around(lamp).map(|near| self.pressed[near]).collect();
            // Forbid each way to press around this lamp that leaves it lit.
            for way in (0..1u32 << near.len()).filter(|way| (way.count_ones() % 2 == 1) != is_lit) {
                formula.add(
                    near.iter().zip(0..).map(|(&pressed, bit)| if way >> bit & 1 == 1 { !pressed } else { pressed }),
                );
            }
        }
        if let Some(most) = self.most {
            formula.at_most(most as usize, &self.pressed);
        }
        Ok(())
    }

    fn decode(&mut self, model: &Model, _: &Budget) -> Result<Decoded<usize>, Stop> {
        Ok(Decoded::Moves((0..self.pressed.len()).filter(|&lamp| model.value(self.pressed[lamp])).collect()))
    }
}

/// Solves a board, and returns what its certificate is found to prove.
fn certified(board: &str) -> Result<(VerdictKind, Option<u64>), Error> {
    let instance =
        Instance::new(LightsOut(board.chars().filter(|&lamp| lamp != ' ').map(|lamp| lamp == 'o').collect()));
    let mut options = Options::default();
    (options.optimal, options.certificate) = (true, true);
    let solution = instance.solve_in_full(&options, |_| {})?;
    println!("{}{}\n", instance.start(), solution.report.to_json());
    // `Certificate::save` and `Certificate::open` would keep it in a folder.
    let checked = instance.check(&solution.certificate.expect("there is no time limit"))?;
    Ok((checked.verdict, checked.optimal_cost))
}

fn main() -> Result<(), Error> {
    assert_eq!(certified("oooo oooo oooo oooo")?, (VerdictKind::Winnable, Some(4)));
    assert_eq!(certified("o... .... .... ....")?, (VerdictKind::Unwinnable, None));
    Ok(())
}

#[test]
fn a_win_and_a_loss_are_certified() {
    main().unwrap();
}
