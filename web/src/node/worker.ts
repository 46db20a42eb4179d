import { parentPort } from "node:worker_threads";
import type { Job } from "../protocol.js";
import { serve } from "../serve.js";

parentPort?.on("message", (job: Job) => serve(job, (message) => parentPort?.postMessage(message)));
