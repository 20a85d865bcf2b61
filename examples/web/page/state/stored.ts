// Values that survive a reload, each under its own key and with a version.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import { reasonOf } from "../library/instance";

const VERSION = 1;
const Envelope = v.object({ version: v.number(), value: v.unknown() });

export type Unreadable = { key: string; text: string; why: string; discard(): void };

/** Stored values that cannot be used. They are not overwritten until the user agrees. */
export const unreadable = signal<Unreadable[]>([]);
/** The keys whose latest values the browser would not store. */
export const unsaved = signal<string[]>([]);

/** `check` throws if a value has the right shape but makes no sense, as with an illegal move. */
export function stored<T>(
  name: string,
  schema: v.GenericSchema<unknown, T>,
  fallback: T,
  check: (value: NoInfer<T>) => unknown = () => {},
): Signal<T> {
  const key = `shogi.${name}`;
  const state = signal(fallback);
  let storedValue = fallback;

  const release = () => {
    unreadable.value = unreadable.peek().filter((it) => it.key !== key);
  };
  const save = (value: T) => {
    if (unreadable.peek().some((it) => it.key === key)) return;
    const others = unsaved.peek().filter((it) => it !== key);
    try {
      localStorage.setItem(key, JSON.stringify({ version: VERSION, value }));
      storedValue = value;
      unsaved.value = others;
    } catch {
      unsaved.value = [...others, key];
    }
  };
  const load = () => {
    const text = readItem(key);
    release();
    if (text === null) return;
    try {
      const value = decode(text, schema);
      check(value);
      storedValue = value;
      state.value = value;
    } catch (why) {
      const discard = () => {
        release();
        save(state.peek());
      };
      unreadable.value = [...unreadable.peek(), { key, text, why: reasonOf(why), discard }];
    }
  };

  load();
  state.subscribe((value) => value !== storedValue && save(value));
  // Take over other tabs' changes, so that this tab does not overwrite them with an old game.
  addEventListener("storage", (event) => event.key === key && load());
  return state;
}

function decode<T>(text: string, schema: v.GenericSchema<unknown, T>): T {
  const { version, value } = v.parse(Envelope, JSON.parse(text));
  if (version > VERSION) throw new Error("a newer version of this page stored it");
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  throw new Error(`${v.getDotPath(result.issues[0]) ?? "value"}: ${result.issues[0].message}`);
}

function readItem(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    // A browser that forbids storage also refuses the first write, which is reported.
    return null;
  }
}
