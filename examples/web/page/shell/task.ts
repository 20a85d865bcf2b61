// A hook for slow work that is cancelled when its inputs change.

import { useLayoutEffect } from "preact/hooks";
import { complain } from "./notices";

/** Runs `task` whenever one of `inputs` changes, after cancelling the previous run. */
export function useTask(task: (signal: AbortSignal) => Promise<void>, inputs: unknown[]) {
  useLayoutEffect(() => {
    const control = new AbortController();
    task(control.signal).catch((why) => control.signal.aborted || complain(why));
    return () => control.abort();
  }, inputs);
}

export async function pause(millis: number, signal: AbortSignal) {
  await new Promise((resolve) => setTimeout(resolve, millis));
  signal.throwIfAborted();
}
