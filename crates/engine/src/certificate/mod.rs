//! The files that hold the evidence for a verdict, and their check.

mod checker;
mod files;

pub use checker::{Basis, Checked, check_certificate};
pub use files::Certificate;
