// Calls into one instance of the WebAssembly module.

import type { Answer, Argument, Language, Name, Reply } from "./protocol";

type Exports = { memory: WebAssembly.Memory; reserve(length: number): number; answer(): void };

export class Instance {
  #exports: Exports | undefined;
  /** The language that `#exports` has been told to use. */
  #spoken: Language = "english";
  #receive: (text: string) => void = () => {};

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly language: () => Language = () => "english",
  ) {}

  /** Returns the answer, or throws an error with the library's message. */
  ask<N extends Name>(
    name: N,
    argument: Argument<N>,
    onProgress?: (soFar: Answer<N>) => void,
  ): Answer<N> {
    if (!this.#exports) this.#spoken = "english";
    if (name !== "language" && this.#spoken !== this.language()) {
      this.ask("language", this.language());
      this.#spoken = this.language();
    }
    const replies: Reply<Answer<N>>[] = [];
    this.#receive = (text) => {
      const reply: Reply<Answer<N>> = JSON.parse(text);
      if ("progress" in reply) onProgress?.(reply.progress);
      else replies.push(reply);
    };
    const request = new TextEncoder().encode(JSON.stringify({ [name]: argument }));
    const exports = this.#exports ?? this.#instantiate();
    // After a trap the instance's state is unknown, so it is reused only if the call returns.
    this.#exports = undefined;
    const address = exports.reserve(request.length);
    new Uint8Array(exports.memory.buffer, address, request.length).set(request);
    exports.answer();
    this.#exports = exports;

    const [reply] = replies;
    if (reply && "ok" in reply) return reply.ok;
    throw new Error(reply && "error" in reply ? reply.error : "the library did not answer");
  }

  #instantiate(): Exports {
    const page = {
      now: () => performance.now(),
      receive: (address: number, length: number) => {
        const bytes = new Uint8Array(exports.memory.buffer, address, length);
        this.#receive(new TextDecoder().decode(bytes));
      },
    };
    const exports = new WebAssembly.Instance(this.module, { page }).exports as Exports;
    return exports;
  }
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
