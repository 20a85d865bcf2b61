// Sends slow requests to workers, one at a time for each, and can cancel them.

import { language, t } from "./language";
import type { Answer, Argument, Listener, Name, Reply } from "./protocol";
import { module } from "./rules";

/**
 * Without shared memory a busy worker can only be stopped by replacing it. That loses the engine's
 * search tables, so a cancelled job gets this long to finish by itself.
 */
const GRACE_MILLIS = 300;
const LOADING_MILLIS = 20_000;
/** Each worker has its own copy of the engine and its tables, so more would cost a phone too much. */
const MAX_CORES = 4;

const engineFailure = () =>
  new Error(t("the engine could not be started", "エンジンを起動できませんでした"));

/** Resolves once the worker's script is running. */
function load(): Promise<Worker> {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<Worker>((resolve, reject) => {
    const fail = () => {
      worker.terminate();
      reject(engineFailure());
    };
    timer = setTimeout(fail, LOADING_MILLIS);
    worker.onerror = fail;
    worker.onmessage = () => resolve(worker);
  }).finally(() => clearTimeout(timer));
}

export class Thinker {
  #worker: Promise<Worker> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Starts the worker if it is not running. It tries twice, and again at the next call. */
  start(): Promise<Worker> {
    this.#worker ??= load()
      .catch(load)
      .catch((why) => {
        this.#worker = undefined;
        throw why;
      });
    return this.#worker;
  }

  ask<N extends Name>(name: N, argument: Argument<N>, listener: Listener<N> = {}) {
    const answer = this.#queue.then(() => this.#run(name, argument, listener));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  async #run<N extends Name>(name: N, argument: Argument<N>, { signal, onProgress }: Listener<N>) {
    signal?.throwIfAborted();
    const worker = await this.start();
    signal?.throwIfAborted();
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
      worker.onerror = () => discard(engineFailure());
      worker.onmessage = ({ data: reply }: MessageEvent<Reply<Answer<N>>>) => {
        if ("ok" in reply) resolve(reply.ok);
        else if ("error" in reply) reject(new Error(reply.error));
        else if (!signal?.aborted) onProgress?.(reply.progress);
      };
      worker.postMessage({ module, language: language.peek(), name, argument });
    }).finally(() => {
      clearTimeout(grace);
      signal?.removeEventListener("abort", callOff);
    });
    signal?.throwIfAborted();
    return answer;
  }
}

const cores = Math.min(navigator.hardwareConcurrency || 1, MAX_CORES);
const others = () => Array.from({ length: cores - 1 }, () => new Thinker());

/** For the opponent's moves, live analysis and mate problems, of which one runs at a time. */
export const engine = new Thinker();
/** For background work: hints, the score graph and reading files. */
export const assistant = new Thinker();

/** A worker for each core, starting with the one above. None is started until it is needed. */
export const engines = [engine, ...others()];
export const assistants = [assistant, ...others()];
