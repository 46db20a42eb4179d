import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Platform } from "../protocol.js";

export const platform: Platform = {
  cores: availableParallelism(),

  readModule: () => readFile(new URL("./solsat.wasm", import.meta.url)),

  startThread(onMessage, onCrash) {
    // The program's own options, such as --input-type, need not suit a worker.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage).on("error", (error) => onCrash(error.message));
    return {
      send: (job) => worker.postMessage(job),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      end: () => void worker.terminate(),
    };
  },
};
