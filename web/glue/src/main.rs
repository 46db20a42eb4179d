//! `solsat-glue MODULE FOLDER` does what the program `wasm-bindgen` does. That must be of exactly the version which
//! the module was built with, and this way `Cargo.lock` sees to it.

use std::env::args_os;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &args_os().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give a module and a folder".into());
    };
    Ok(Bindgen::new().input_path(module).out_name("module").web(true)?.typescript(true).generate(folder)?)
}
