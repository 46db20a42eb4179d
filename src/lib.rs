//! A compiler from solitaire to CNF.
//!
//! solsat encodes a game as a planning problem, calls a SAT solver, decodes the model into moves
//! and replays them under the rules.
//!
//! An [`Instance`] is a deal of any built-in game, read from its text or JSON form:
//!
//! ```
//! use solsat::{Instance, Options, Verdict};
//!
//! let instance = Instance::parse("Game: scorpion\nStock: 2H\n3H\nAH", None)?;
//! let Verdict::Winnable(win) = instance.solve(&Options::default())?.verdict else { panic!() };
//! assert_eq!(win.moves(), ["deal", "AH -> 2H"]);
//! # Ok::<(), solsat::Error>(())
//! ```
//!
//! [`Options`] choose the solver, the encoding and the limits. An instance can also write its
//! formula, and replay anyone's moves:
//!
//! ```
//! use std::time::Duration;
//! use solsat::{Instance, Options, Solver};
//!
//! let instance = Instance::parse(r#"{"board": ["oo.o"], "goal": "any"}"#, Some("peg"))?;
//! let mut options = Options::default();
//! options.solver = Solver::named("splr");
//! options.timeout = Some(Duration::from_secs(60));
//! assert_eq!(instance.solve(&options)?.to_json()["verdict"], "winnable");
//!
//! let mut dimacs = Vec::new();
//! instance.write_dimacs(&options, &mut dimacs)?;
//! assert!(String::from_utf8_lossy(&dimacs).contains("c guarantee: exact"));
//!
//! let illegal = instance.verify("b1 -> d1")?.unwrap_err();
//! assert_eq!(illegal.to_string(), "move 1 (b1 -> d1) is illegal: c1 has no peg");
//! # Ok::<(), solsat::Error>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | deal, or read with other rules | [`Dealer`], [`Reader`] |
//! | step through a game, or get a hint | [`Position`], [`Instance::hint`] |
//! | keep and check the evidence | [`Solution`], [`Certificate`] |
//! | use a solver of your own | [`dimacs`] |
//! | study many instances | [`batch`], [`deals`], [`survey`], [`family`], [`reductions`] |
//! | compile a game of your own | [`compile`] |

pub use library::*;

/// The examples of the manual's page on the library are run as tests.
#[cfg(all(doctest, feature = "cadical"))]
#[doc = include_str!("../docs/reference/library.md")]
struct LibraryPage;
