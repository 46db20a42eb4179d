//! The compiled part of the Python package. It turns Python's values into calls on solsat's public API, and
//! gives results back as the JSON that the program prints. The package's own modules are what users see.

mod calls;
mod dealing;
mod errors;
mod files;
mod formula;
mod instance;
mod reader;
mod reductions;
mod settings;
mod studies;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::dealing::{Dealer, games, is_game, preset, switches};
    #[pymodule_export]
    use crate::files::{check_files, read_certificate, read_text, save_certificate, write_file};
    #[pymodule_export]
    use crate::formula::{Formula, decode_files};
    #[pymodule_export]
    use crate::instance::{Instance, Position, Report};
    #[pymodule_export]
    use crate::reader::Reader;
    #[pymodule_export]
    use crate::reductions::{crosscheck, reduce, reduction_takes_graphs};
    #[pymodule_export]
    use crate::studies::{answer_file, family, family_by_recipe, merge, set_recipe, solve_each, sweep};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn start_copies_with(command: Vec<OsString>) {
        cli::start_copies_with(command);
    }

    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| cli::main_with(arguments))
    }
}
