//! Compile a game of your own to CNF.
//!
//! Implement [`Game`] for the rules and [`Encode`] for the formula. A model counts as a win only
//! once its moves have replayed under the rules, and [`search`](crate::search) can test the
//! encoding on small instances.
//!
//! Here is Lights Out on a ring: a press toggles a lamp and its two neighbours. The order of
//! presses does not matter and two cancel, so one variable for each lamp gives an exact formula.
//!
//! ```
//! use solsat::encode::{self, Encode, Formula, Guarantee, Lit, Model};
//! use solsat::game::Game;
//! use solsat::{Options, Verdict, search};
//!
//! struct Ring(Vec<bool>);
//!
//! impl Ring {
//!     fn around(&self, lamp: usize) -> [usize; 3] {
//!         [self.0.len() - 1, 0, 1].map(|step| (lamp + step) % self.0.len())
//!     }
//! }
//!
//! impl Game for Ring {
//!     type State = Vec<bool>;
//!     type Move = usize;
//!
//!     fn start(&self) -> Vec<bool> {
//!         self.0.clone()
//!     }
//!     fn legal_moves(&self, lit: &Vec<bool>) -> Vec<usize> {
//!         (0..lit.len()).collect()
//!     }
//!     fn apply(&self, lit: &mut Vec<bool>, &lamp: &usize) -> Result<(), String> {
//!         lit.get(lamp).ok_or("there is no such lamp")?;
//!         self.around(lamp).into_iter().for_each(|near| lit[near] ^= true);
//!         Ok(())
//!     }
//!     fn is_won(&self, lit: &Vec<bool>) -> bool {
//!         !lit.contains(&true)
//!     }
//! }
//!
//! impl Encode for Ring {
//!     type Variables = Vec<Lit>;
//!
//!     fn guarantee(&self) -> Guarantee {
//!         Guarantee::Exact
//!     }
//!     fn encode(&self, formula: &mut Formula) -> Vec<Lit> {
//!         let pressed: Vec<_> = self.0.iter().map(|_| formula.fresh()).collect();
//!         for (lamp, &is_lit) in self.0.iter().enumerate() {
//!             // Forbid each way to press around this lamp that leaves it lit.
//!             for presses in (0..8u32).filter(|presses| (presses.count_ones() % 2 == 1) != is_lit) {
//!                 let near = self.around(lamp).into_iter().zip([1, 2, 4]);
//!                 formula.add(near.map(|(near, bit)| if presses & bit == 0 { pressed[near] } else { !pressed[near] }));
//!             }
//!         }
//!         pressed
//!     }
//!     fn decode(&self, pressed: &Vec<Lit>, model: &Model) -> Vec<usize> {
//!         (0..pressed.len()).filter(|&lamp| model.value(pressed[lamp])).collect()
//!     }
//! }
//!
//! let mut wins = 0;
//! for lamps in 0..64 {
//!     let ring = Ring((0..6).map(|lamp| lamps >> lamp & 1 == 1).collect());
//!     let is_won = matches!(encode::solve(&ring, &Options::default())?, Verdict::Winnable(_));
//!     assert_eq!(is_won, search::any_win(&ring, 1000)?.is_some());
//!     wins += u32::from(is_won);
//! }
//! assert_eq!(wins, 16);
//!
//! let mut dimacs = Vec::new();
//! encode::write_dimacs(&Ring(vec![true; 6]), &mut dimacs)?;
//! assert!(dimacs.starts_with(b"c guarantee: exact\np cnf 6 24\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::{self, Write};

pub use crate::cnf::{Formula, Lit, Model};
use crate::game::{Game, replay};
pub use crate::pipeline::Guarantee;
use crate::solver::{Answer, Tuning};
use crate::{Error, Options, Verdict};

/// A game with a formula.
pub trait Encode: Game {
    /// What [`Encode::decode`] needs to read a model, such as a table of literals.
    type Variables;

    /// What the formula's answers mean. A loss is only as true as this claim.
    fn guarantee(&self) -> Guarantee;

    /// Adds the variables and clauses to an empty formula.
    fn encode(&self, formula: &mut Formula) -> Self::Variables;

    /// The moves that a model stands for.
    fn decode(&self, variables: &Self::Variables, model: &Model) -> Vec<Self::Move>;
}

/// Decides `game` by its formula, with the solver and the timeout of `options`.
///
/// # Errors
/// If `options` asks for what only the built-in games have, if an external solver fails, or if a
/// model's moves do not win though the guarantee says that they must.
pub fn solve<G: Encode>(game: &G, options: &Options) -> Result<Verdict<G::Move>, Error> {
    let Options { encoding: None, horizon: None, optimal: false, certify: false, .. } = options else {
        return Err(Error::Usage(
            "only the built-in games have encodings by name, horizons, optima and certificates".into(),
        ));
    };
    let (budget, guarantee, mut formula) = (options.budget(), game.guarantee(), Formula::default());
    let variables = game.encode(&mut formula);
    Ok(match options.solver.start(Tuning::default()).try_to_solve(&formula, &budget)? {
        Answer::Satisfiable(model) => match replay(game, game.decode(&variables, &model)) {
            Ok(win) => Verdict::Winnable(win),
            Err(why) if guarantee == Guarantee::LossesOnly => {
                Verdict::Unknown(format!("the model is not a win: {why}"))
            }
            Err(why) => return Err(Error::CheckFailed(format!("the formula is not {guarantee}: {why}"))),
        },
        Answer::Unsatisfiable if guarantee.proves_losses() => Verdict::Unwinnable,
        Answer::Unsatisfiable => Verdict::Unknown("the formula is unsatisfiable, but it is wins-only".into()),
        Answer::Undecided if let Err(stop) = budget.stopped() => Verdict::Unknown(stop.to_string()),
        Answer::Undecided => Verdict::Unknown(format!("the solver {} gave up", options.solver)),
    })
}

/// Writes the formula as DIMACS.
///
/// # Errors
/// If writing fails.
pub fn write_dimacs<G: Encode>(game: &G, out: &mut dyn Write) -> io::Result<()> {
    let mut formula = Formula::default();
    game.encode(&mut formula);
    formula.write_dimacs(&[format!("guarantee: {}", game.guarantee())], out)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game that cannot be won, and a formula for it that claims anything.
    struct Hopeless(Guarantee, bool);

    impl Game for Hopeless {
        type State = ();
        type Move = u8;

        fn start(&self) {}
        fn legal_moves(&self, (): &()) -> Vec<u8> {
            Vec::new()
        }
        fn apply(&self, (): &mut (), _: &u8) -> Result<(), String> {
            Err("there are no moves".into())
        }
        fn is_won(&self, (): &()) -> bool {
            false
        }
    }

    impl Encode for Hopeless {
        type Variables = ();

        fn guarantee(&self) -> Guarantee {
            self.0
        }
        fn encode(&self, formula: &mut Formula) {
            formula.add([Lit::from(self.1)]);
        }
        fn decode(&self, (): &(), _: &Model) -> Vec<u8> {
            vec![1]
        }
    }

    #[test]
    fn an_answer_counts_only_as_far_as_the_guarantee_and_the_replay_go() {
        let verdict = |guarantee, has_model| {
            solve(&Hopeless(guarantee, has_model), &Options::default()).ok().map(|verdict| verdict.name())
        };
        let guarantees = [Guarantee::Exact, Guarantee::WinsOnly, Guarantee::LossesOnly];
        assert_eq!(guarantees.map(|claim| verdict(claim, true)), [None, None, Some("unknown")]);
        assert_eq!(
            guarantees.map(|claim| verdict(claim, false)),
            [Some("unwinnable"), Some("unknown"), Some("unwinnable")]
        );
    }
}
