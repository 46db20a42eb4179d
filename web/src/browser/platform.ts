import type { Platform } from "../protocol.js";

// Bundlers find the two files by these very expressions.
export const platform: Platform = {
  cores: globalThis.navigator?.hardwareConcurrency ?? 2,

  async readModule() {
    const response = await fetch(new URL("./solsat.wasm", import.meta.url));
    if (!response.ok) throw new Error(`the server answers ${response.status}`);
    return response.arrayBuffer();
  },

  startThread(onMessage, onCrash) {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => onMessage(event.data);
    worker.onerror = (event) => onCrash(event.message ?? "its script did not load");
    return { send: (job) => worker.postMessage(job), setBusy() {}, end: () => worker.terminate() };
  },
};
