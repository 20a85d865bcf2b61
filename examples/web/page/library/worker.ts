// The Web Worker, which answers the requests that take time.

import { Instance, reasonOf } from "./instance";
import type { Argument, Name } from "./protocol";

type Job = { module: WebAssembly.Module; name: Name; argument: Argument<Name> };

let instance: Instance | undefined;

addEventListener("message", ({ data: job }: MessageEvent<Job>) => {
  instance ??= new Instance(job.module);
  try {
    postMessage({
      ok: instance.ask(job.name, job.argument, (progress) => postMessage({ progress })),
    });
  } catch (why) {
    postMessage({ error: reasonOf(why) });
  }
});
