// What the page and a worker say to each other. The module's side of a call is in request.rs.

export type ErrorName = "SolsatError" | "InputError" | "IllegalMove" | "CheckFailed" | "LimitReached";

/** A file's contents. */
export type Bytes = Blob | Uint8Array | ArrayBuffer;

export interface Job {
  module: WebAssembly.Module;
  /** The call, as JSON. */
  request: string;
  files: Blob[];
}

export interface Reply<Value> {
  value: Value;
  /** A text that the call has written. */
  written: Blob;
  /** A formula's literals, with a 0 after each clause. */
  literals: Int32Array;
}

/** An attempt has begun, or a cheaper win has been found. */
export type Step = { method: string } | { cost: number; moves: string[] };

export type Ending = Reply<unknown> | { error: { name: ErrorName; message: string } };

export type Message =
  | { kind: "started" }
  | { kind: "step"; step: Step }
  /** A worker that is spent has trapped or holds much memory, which only ending it gives back. */
  | { kind: "ended"; ending: Ending; isSpent: boolean };

/** A worker, in a browser or in Node. */
export interface Thread {
  send(job: Job): void;
  /** An idle worker does not keep Node running. */
  setBusy(isBusy: boolean): void;
  end(): void;
}

export interface Platform {
  cores: number;
  readModule(): Promise<BufferSource>;
  startThread(onMessage: (message: Message) => void, onCrash: (why: string) => void): Thread;
}
