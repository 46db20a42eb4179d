import type { Job } from "../protocol.js";
import { serve } from "../serve.js";

addEventListener("message", (event: MessageEvent<Job>) => serve(event.data, (message) => postMessage(message)));
