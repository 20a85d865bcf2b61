// Values that survive a reload, each under its own key and with a version.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import { reasonOf } from "../library/instance";
import { t } from "../library/language";

const VERSION = 2;
const PREFIX = "shogi.";
const Envelope = v.object({ version: v.number(), value: v.unknown() });

export const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

export type Unreadable = { key: string; text: string; why: string; discard(): void };
type Area = "localStorage" | "sessionStorage";

/** Stored values that cannot be used. They are not overwritten until the user agrees. */
export const unreadable = signal<Unreadable[]>([]);
/** The names of the values that `localStorage` would not take. They last as long as this tab. */
export const unsaved = signal<string[]>([]);
/** The names of all stored values, including those of other tabs. */
export const storedNames = signal(listNames());

const slots = new Map<string, { load(): void; save(): void }>();

/** A browser that forbids storage throws as soon as the area is named. */
function tryArea<T>(area: Area, act: (storage: Storage) => T): T | null {
  try {
    return act(window[area]);
  } catch {
    return null;
  }
}

const read = (area: Area, name: string) => tryArea(area, (it) => it.getItem(PREFIX + name));

/** Returns whether the browser took it. `null` removes the key. */
function write(area: Area, name: string, value: unknown): boolean {
  const store = (storage: Storage) => {
    if (value === null) storage.removeItem(PREFIX + name);
    else storage.setItem(PREFIX + name, JSON.stringify({ version: VERSION, value }));
    return true;
  };
  return tryArea(area, store) ?? value === null;
}

function listNames(): string[] {
  const keys = (area: Area) => tryArea(area, Object.keys) ?? [];
  const all = [...keys("localStorage"), ...keys("sessionStorage")];
  return all.filter((it) => it.startsWith(PREFIX)).map((it) => it.slice(PREFIX.length));
}

function setMember(list: Signal<string[]>, name: string, isMember: boolean) {
  if (list.peek().includes(name) === isMember) return;
  list.value = isMember ? [...list.peek(), name] : list.peek().filter((it) => it !== name);
}

function decode<T>(text: string, schema: v.GenericSchema<unknown, T>): T {
  const { version, value } = v.parse(Envelope, JSON.parse(text));
  if (version > VERSION) {
    throw new Error(
      t("a newer version of this page stored it", "このページの新しい版が保存したものです"),
    );
  }
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  throw new Error(`${v.getDotPath(result.issues[0]) ?? "value"}: ${result.issues[0].message}`);
}

/**
 * A value that all tabs share. Setting it to `null` removes it. `check` throws if a value has the
 * right shape but makes no sense, as with an illegal move.
 */
export function stored<T>(
  name: string,
  schema: v.GenericSchema<unknown, T>,
  fallback: T,
  check: (value: NoInfer<T>) => unknown = () => {},
): Signal<T> {
  const key = PREFIX + name;
  const state = signal(fallback);
  let known = { text: null as string | null, value: fallback };

  const isUnreadable = () => unreadable.peek().some((it) => it.key === key);
  const release = () => {
    if (isUnreadable()) unreadable.value = unreadable.peek().filter((it) => it.key !== key);
  };
  const save = () => {
    if (isUnreadable()) return;
    const value = state.peek();
    const isSaved = write("localStorage", name, value);
    // `sessionStorage` has a quota of its own, so what does not fit still survives a reload.
    write("sessionStorage", name, isSaved ? null : value);
    known = { text: read("localStorage", name), value };
    setMember(unsaved, name, !isSaved);
    setMember(storedNames, name, value !== null);
    if (value === null) retrySaving();
  };
  const load = () => {
    const overflow = read("sessionStorage", name);
    const text = overflow ?? read("localStorage", name);
    if (text === known.text || unsaved.peek().includes(name)) return;
    release();
    try {
      const value = text === null ? fallback : decode(text, schema);
      check(value);
      known = { text, value };
      state.value = value;
      if (overflow !== null) save();
    } catch (why) {
      const discard = () => {
        release();
        save();
      };
      known = { ...known, text };
      unreadable.value = [
        ...unreadable.peek(),
        { key, text: text ?? "", why: reasonOf(why), discard },
      ];
    }
  };

  slots.set(name, { load, save });
  load();
  state.subscribe((value) => value !== known.value && save());
  return state;
}

function retrySaving() {
  for (const name of unsaved.peek()) slots.get(name)?.save();
}

/** Takes over other tabs' changes, so that this tab does not overwrite them with old values. */
function catchUp() {
  for (const { load } of slots.values()) load();
  storedNames.value = [...listNames(), ...unsaved.peek()];
}

addEventListener("storage", ({ key, newValue }) => {
  if (!key?.startsWith(PREFIX)) return;
  const name = key.slice(PREFIX.length);
  slots.get(name)?.load();
  setMember(storedNames, name, newValue !== null || unsaved.peek().includes(name));
  if (newValue === null) retrySaving();
});
// A tab that the browser had frozen has missed those events.
addEventListener("pageshow", (event) => event.persisted && catchUp());
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("beforeunload", (event) => unsaved.peek().length > 0 && event.preventDefault());

/**
 * A small value that each tab has for itself. A new tab starts with the one that was set last.
 * While `follows` is true of this tab's value, it takes over what another tab sets.
 */
export function perTab<T>(
  name: string,
  schema: v.GenericSchema<unknown, T>,
  fallback: T,
  follows: (own: T) => boolean = () => false,
) {
  const from = (area: Area) => tryArea(area, () => decode(read(area, `tab.${name}`) ?? "", schema));
  const state = signal(from("sessionStorage") ?? from("localStorage") ?? fallback);
  state.subscribe((value) => write("sessionStorage", `tab.${name}`, value));
  addEventListener("storage", ({ key }) => {
    if (key !== `${PREFIX}tab.${name}` || !follows(state.peek())) return;
    state.value = from("localStorage") ?? state.peek();
  });
  return {
    get value() {
      return state.value;
    },
    set value(value: T) {
      state.value = value;
      write("localStorage", `tab.${name}`, value);
    },
  };
}
