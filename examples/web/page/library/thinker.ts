// Sends slow requests to a worker, one at a time, and can cancel them.

import type { Answer, Argument, Name, Reply } from "./protocol";
import { module } from "./rules";

/**
 * Without shared memory a busy worker can only be stopped by replacing it. That loses the engine's
 * search tables, so a cancelled job gets this long to finish by itself.
 */
const GRACE_MILLIS = 300;

type Listener<N extends Name> = { signal?: AbortSignal; onProgress?: (soFar: Answer<N>) => void };

export class Thinker {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  ask<N extends Name>(name: N, argument: Argument<N>, listener: Listener<N> = {}) {
    const answer = this.#queue.then(() => this.#run(name, argument, listener));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  async #run<N extends Name>(name: N, argument: Argument<N>, { signal, onProgress }: Listener<N>) {
    signal?.throwIfAborted();
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    let grace: ReturnType<typeof setTimeout> | undefined;
    let callOff = () => {};

    const answer = await new Promise<Answer<N>>((resolve, reject) => {
      const discard = (why: unknown) => {
        worker.terminate();
        this.#worker = undefined;
        reject(why);
      };
      callOff = () => {
        grace = setTimeout(() => discard(signal?.reason), GRACE_MILLIS);
      };
      signal?.addEventListener("abort", callOff);
      worker.onerror = () => discard(new Error("the engine could not be started"));
      worker.onmessage = ({ data: reply }: MessageEvent<Reply<Answer<N>>>) => {
        if ("ok" in reply) resolve(reply.ok);
        else if ("error" in reply) reject(new Error(reply.error));
        else if (!signal?.aborted) onProgress?.(reply.progress);
      };
      worker.postMessage({ module, name, argument });
    }).finally(() => {
      clearTimeout(grace);
      signal?.removeEventListener("abort", callOff);
    });
    signal?.throwIfAborted();
    return answer;
  }
}

/** For the opponent's moves, live analysis and puzzles, of which one runs at a time. */
export const engine = new Thinker();
/** For background work: hints, the score graph and reading files. */
export const assistant = new Thinker();
