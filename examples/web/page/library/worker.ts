// The Web Worker, which answers the requests that take time.

import { Instance, reasonOf } from "./instance";
import type { Argument, Language, Name } from "./protocol";

type Job = { module: WebAssembly.Module; language: Language; name: Name; argument: Argument<Name> };

let instance: Instance | undefined;
let language: Language;

addEventListener("message", ({ data: job }: MessageEvent<Job>) => {
  language = job.language;
  instance ??= new Instance(job.module, () => language);
  try {
    postMessage({
      ok: instance.ask(job.name, job.argument, (progress) => postMessage({ progress })),
    });
  } catch (why) {
    postMessage({ error: reasonOf(why) });
  }
});

postMessage("ready");
