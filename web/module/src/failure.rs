//! solsat's errors, by the names of the package's classes for them.

use serde::Serialize;
use solsat::game::ReplayError;
use solsat::{Error, InputError};

#[derive(Serialize)]
pub(crate) struct Failure {
    name: &'static str,
    message: String,
}

impl Failure {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { name: "InputError", message: message.into() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self { name: "LimitReached", message: message.into() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let name = match error {
            Error::CheckFailed(_) => "CheckFailed",
            Error::Program(_) => "SolsatError",
            Error::Stopped(_) => "LimitReached",
            _ => "InputError",
        };
        Self { name, message: error.to_string() }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Error::from(error).into()
    }
}

impl From<ReplayError> for Failure {
    fn from(why: ReplayError) -> Self {
        Self { name: "IllegalMove", message: why.to_string() }
    }
}
