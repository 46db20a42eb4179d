// The package's errors, which have the names of the Python package's.

/** The base of solsat's errors. A solve that runs out of time or memory throws none: its verdict is `unknown`. */
export class SolsatError extends Error {
  override name = "SolsatError";
}

/** A text, a file or a keyword is wrong. The message is the one that the program gives. */
export class InputError extends SolsatError {
  override name = "InputError";
}

/** A move breaks a rule, which the message names. */
export class IllegalMove extends InputError {
  override name = "IllegalMove";
}

/** Evidence does not hold, such as a model that falsifies a clause. */
export class CheckFailed extends InputError {
  override name = "CheckFailed";
}

/** Time or memory ran out in work that has no verdict to give, such as encoding. */
export class LimitReached extends SolsatError {
  override name = "LimitReached";
}

export const ERRORS = { SolsatError, InputError, IllegalMove, CheckFailed, LimitReached };
