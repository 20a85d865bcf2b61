// Hooks for slow work that is cancelled when its inputs change.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { reasonOf } from "../library/instance";

/** Why a task stopped, and how to run it again. */
export type Failure = { why: string; retry(): void };

/** Runs `task` whenever one of `inputs` changes, after cancelling the previous run. */
export function useTask(task: (signal: AbortSignal) => Promise<void>, inputs: unknown[]) {
  const [failure, setFailure] = useState<Failure>();
  const [tries, setTries] = useState(0);
  useLayoutEffect(() => {
    const control = new AbortController();
    const retry = () => setTries(tries + 1);
    setFailure(undefined);
    task(control.signal).catch((why) => {
      if (control.signal.aborted) return;
      control.abort();
      setFailure({ why: reasonOf(why), retry });
    });
    return () => control.abort();
  }, [...inputs, tries]);
  return failure;
}

/** Returns the same object while `value` is equal in content, so that effects do not rerun. */
export function useSteady<T>(value: T): T {
  const text = JSON.stringify(value);
  return useMemo(() => JSON.parse(text), [text]);
}

export async function pause(millis: number, signal: AbortSignal) {
  await new Promise((resolve) => setTimeout(resolve, millis));
  signal.throwIfAborted();
}
