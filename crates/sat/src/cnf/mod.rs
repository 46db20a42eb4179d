//! Formulas in conjunctive normal form: literals, the clause store, models, event orders,
//! and DIMACS in and out.

mod constraints;
mod formula;
mod lit;
mod model;
mod name;
mod order;
mod propagate;
mod read;
mod write;

pub use formula::Formula;
pub use lit::Lit;
pub use lit::MAX_VARIABLES;
pub use model::Model;
pub use name::Name;
pub use order::{Dag, EventGraph, EventOrder};
pub use read::Dimacs;
pub use write::WcnfFormat;
