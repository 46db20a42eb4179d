// Workers, and the calls that wait for one. The module never yields, so a call is stopped by ending its worker.
import { platform } from "#platform";
import { ERRORS, LimitReached, SolsatError } from "./errors.js";
import type { Message, Reply, Step, Thread } from "./protocol.js";

/** The module keeps its own deadline, but splr looks at the clock seldom. So a worker gets only this much longer. */
const GRACE = { share: 0.05, seconds: 0.25 };
const TICK_MILLISECONDS = 250;
const LONGEST_TIMER = 2 ** 31 - 1;

export interface Task {
  request: string;
  files: Blob[];
  /** In seconds, from when a worker takes it up. */
  timeout?: number | undefined;
  signal?: AbortSignal | undefined;
  /** It is told of each step, and a few times a second in between. */
  onProgress?: ((seconds: number, step?: Step) => void) | undefined;
}

interface Seat {
  thread: Thread;
  onMessage(message: Message): void;
  onCrash(why: string): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

function compiledModule(): Promise<WebAssembly.Module> {
  compiled ??= platform
    .readModule()
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((why: Error) => {
      compiled = undefined;
      throw new SolsatError(`cannot load solsat.wasm: ${why.message}`);
    });
  return compiled;
}

/** Settles as `work` does, unless the signal is aborted first. */
function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

export class Pool {
  readonly #idle: Seat[] = [];
  readonly #waiting: (() => void)[] = [];
  #vacancies: number;

  constructor(workers: number) {
    this.#vacancies = workers;
  }

  run<Value>(task: Task): Promise<Reply<Value>> {
    return abortable(this.#runInTurn(task) as Promise<Reply<Value>>, task.signal);
  }

  async #runInTurn(task: Task): Promise<Reply<unknown>> {
    const module = await compiledModule();
    if (this.#vacancies > 0) this.#vacancies--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      task.signal?.throwIfAborted();
      return await this.#runAt(this.#idle.pop() ?? newSeat(), module, task);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#vacancies++;
    }
  }

  async #runAt(seat: Seat, module: WebAssembly.Module, task: Task): Promise<Reply<unknown>> {
    const { request, files, timeout, signal, onProgress } = task;
    const timers: ReturnType<typeof setTimeout>[] = [];
    let isSpent = true;
    const work = new Promise<Reply<unknown>>((resolve, reject) => {
      let started = performance.now();
      const tell = (step?: Step): void => {
        try {
          onProgress?.((performance.now() - started) / 1000, step);
        } catch (error) {
          reject(error);
        }
      };
      const startClocks = (): void => {
        started = performance.now();
        if (onProgress) timers.push(setInterval(tell, TICK_MILLISECONDS));
        if (timeout === undefined) return;
        const patience = Math.min(1000 * (timeout * (1 + GRACE.share) + GRACE.seconds), LONGEST_TIMER);
        timers.push(setTimeout(() => reject(new LimitReached(`timeout after ${timeout} s`)), patience));
      };
      seat.onCrash = (why) => reject(new SolsatError(`solsat's worker has failed: ${why}`));
      seat.onMessage = (message) => {
        if (message.kind === "started") return startClocks();
        if (message.kind === "step") return tell(message.step);
        const { ending } = message;
        isSpent = message.isSpent;
        if ("error" in ending) reject(new ERRORS[ending.error.name](ending.error.message));
        else resolve(ending);
      };
      seat.thread.setBusy(true);
      seat.thread.send({ module, request, files });
    });
    try {
      return await abortable(work, signal);
    } finally {
      for (const timer of timers) clearTimeout(timer);
      seat.onMessage = () => {};
      seat.thread.setBusy(false);
      if (isSpent) seat.thread.end();
      else this.#idle.push(seat);
    }
  }
}

function newSeat(): Seat {
  const thread = platform.startThread(
    (message) => seat.onMessage(message),
    (why) => seat.onCrash(why),
  );
  const seat: Seat = { thread, onMessage() {}, onCrash() {} };
  return seat;
}

/** Dealing, reading and playing never wait for a solve. */
export const forShortCalls: Pool = new Pool(1);
export const forLongCalls: Pool = new Pool(Math.min(Math.max(platform.cores, 2), 8));
