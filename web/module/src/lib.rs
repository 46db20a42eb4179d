//! solsat for WebAssembly. A call is JSON, and so is its answer. Nothing is kept between calls, so a worker can be
//! ended at any moment.

mod calls;
mod failure;
mod keywords;
mod request;

use std::alloc::System;

use cap::Cap;
use serde_json::{Value, json};
use solsat::Options;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;
use crate::request::Request;

/// WebAssembly's memory never shrinks, so only the allocator knows how much is in use.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

#[wasm_bindgen]
extern "C" {
    /// The worker that runs the module.
    pub type Host;

    /// The contents of one of the call's files.
    #[wasm_bindgen(method)]
    fn file(this: &Host, number: usize) -> Vec<u8>;

    /// Takes a part of a text that is too long to travel as JSON.
    #[wasm_bindgen(method)]
    fn write(this: &Host, bytes: &[u8]);

    /// Takes a formula's literals, with a 0 after each clause.
    #[wasm_bindgen(method)]
    fn literals(this: &Host, literals: &[i32]);

    #[wasm_bindgen(method)]
    fn progress(this: &Host, json: &str);

    /// A panic ends in a trap, which carries no message.
    #[wasm_bindgen(js_name = solsatHasPanicked)]
    fn has_panicked(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    solsat::process::measure_memory_with(|| ALLOCATOR.allocated() as u64);
    std::panic::set_hook(Box::new(|panic| has_panicked(&panic.to_string())));
}

/// The answer has either a `value` or an `error`.
#[wasm_bindgen]
pub fn call(request: &str, host: &Host) -> String {
    let answer = answer(request, host);
    let _ = ALLOCATOR.set_limit(usize::MAX);
    answer.map_or_else(|failure| json!({"error": failure}), |value| json!({"value": value})).to_string()
}

fn answer(request: &str, host: &Host) -> Result<Value, Failure> {
    let request: Request = serde_json::from_str(request).map_err(|why| Failure::input(why.to_string()))?;
    calls::answer(&request, host)
}

/// splr never asks its budget, so the allocator must refuse too. That ends in a trap, which the worker reports.
/// The limit holds until the call ends.
fn limit_memory(options: &Options) {
    let bytes = options.max_memory.and_then(|bytes| usize::try_from(bytes).ok());
    let _ = ALLOCATOR.set_limit(bytes.unwrap_or(usize::MAX));
}
