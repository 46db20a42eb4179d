// The inside of a worker: it runs one call at a time on the module.
import { call, initSync } from "./generated/module.js";
import type { Ending, ErrorName, Job, Message } from "./protocol.js";

const MOST_BYTES_TO_KEEP = 256 * 2 ** 20;

let panic: string | undefined;
Object.assign(globalThis, {
  solsatHasPanicked(message: string): void {
    panic = message;
  },
});

/** The module traps without a panic when it is refused memory, on the heap or on the stack. */
function trapped(): { name: ErrorName; message: string } {
  if (panic === undefined) return { name: "LimitReached", message: "the work ran out of memory" };
  if (panic.includes("overflow")) return { name: "LimitReached", message: "the work is too large for WebAssembly" };
  return { name: "SolsatError", message: `solsat has crashed on this call; this is a bug in its code: ${panic}` };
}

function run(request: string, files: ArrayBuffer[], send: (message: Message) => void): Ending {
  const written: Blob[] = [];
  let literals = new Int32Array();
  // The module lends views of its memory, so each is copied.
  const host = {
    file: (number: number): Uint8Array => new Uint8Array(files[number] ?? new ArrayBuffer(0)),
    write(bytes: Uint8Array<ArrayBuffer>): void {
      written.push(new Blob([bytes]));
    },
    literals(all: Int32Array): void {
      literals = all.slice();
    },
    progress: (step: string): void => send({ kind: "step", step: JSON.parse(step) }),
  };
  return { ...JSON.parse(call(request, host)), written: new Blob(written), literals };
}

export async function serve({ module, request, files }: Job, send: (message: Message) => void): Promise<void> {
  let contents: ArrayBuffer[];
  try {
    contents = await Promise.all(files.map((file) => file.arrayBuffer()));
  } catch (why) {
    const error = { name: "InputError" as const, message: `cannot read the file: ${why}` };
    return send({ kind: "ended", ending: { error }, isSpent: false });
  }
  try {
    const { memory } = initSync({ module });
    send({ kind: "started" });
    const ending = run(request, contents, send);
    send({ kind: "ended", ending, isSpent: memory.buffer.byteLength > MOST_BYTES_TO_KEEP });
  } catch {
    send({ kind: "ended", ending: { error: trapped() }, isSpent: true });
  }
}
