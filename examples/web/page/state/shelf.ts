// The games, studies or positions that the user has made, and the one that this tab has open.
//
// Each has a key of its own, so opening one never replaces another, in this tab or in any other.

import { type Signal, untracked } from "@preact/signals";
import * as v from "valibot";
import { type Direction, edited, History, stepped } from "./history";
import { Count, perTab, stored, storedNames } from "./stored";

export type Entry<T> = {
  /** Empty unless the user has named it. */
  name: string;
  /** The time of the last change, in milliseconds from 1970. */
  changed: number;
  /** Nothing has been done to it yet, so it is not listed, and goes when another is opened. */
  isBlank: boolean;
  content: T;
  history: History;
};

type Terms<T> = {
  kind: string;
  schema: v.GenericSchema<unknown, T>;
  /** What is open until the user has made anything. */
  blank: T;
  check(content: T): unknown;
  onRemove?(content: T): void;
};

const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

export function entryOf<T>(content: T, isBlank: boolean): Entry<T> {
  return { name: "", changed: Date.now(), isBlank, content, history: { undo: [], redo: [] } };
}

export class Shelf<T extends object> {
  readonly #slots = new Map<string, Signal<Entry<T> | null>>();
  readonly #open: { value: string };

  constructor(private readonly terms: Terms<T>) {
    const hasNothing = (id: string) => this.slot(id).peek() === null;
    this.#open = perTab(terms.kind, v.string(), newId(), hasNothing);
  }

  slot(id: string): Signal<Entry<T> | null> {
    const { kind, schema, check } = this.terms;
    const load = () => {
      const fields = { name: v.string(), changed: Count, isBlank: v.boolean(), history: History };
      const entry = v.object({ ...fields, content: schema }) as v.GenericSchema<unknown, Entry<T>>;
      return stored(`${kind}.${id}`, v.nullable(entry), null, (it) => it && check(it.content));
    };
    const slot = this.#slots.get(id) ?? untracked(load);
    this.#slots.set(id, slot);
    return slot;
  }

  /** Everything that is worth listing, with its id. */
  get entries(): [string, Entry<T>][] {
    const prefix = `${this.terms.kind}.`;
    const names = [...new Set(storedNames.value)].filter((it) => it.startsWith(prefix));
    return names.flatMap((name) => {
      const id = name.slice(prefix.length);
      const entry = this.slot(id).value;
      return entry && !entry.isBlank ? [[id, entry] as [string, Entry<T>]] : [];
    });
  }

  get openId(): string {
    return this.#open.value;
  }

  get entry(): Entry<T> {
    return this.slot(this.openId).value ?? entryOf(this.terms.blank, true);
  }

  /** What is open. Setting it leaves no step to undo. */
  get value(): T {
    return this.entry.content;
  }

  set value(content: T) {
    this.#change({ content });
  }

  /** Changes what is open, with a step to undo. `field` names the text field, if it was typed. */
  edit(content: T, node = 0, field?: string) {
    const old = this.entry;
    const next = edited(old, content, node, field && `${this.openId} ${node} ${field}`);
    if (next !== old) this.#change(next);
  }

  /** Undoes or redoes a change, and returns the cursor that went with it. */
  step(direction: Direction, node = 0): number {
    const next = stepped(this.entry, direction, node);
    if (next) this.#change({ content: next.content, history: next.history });
    return next?.node ?? node;
  }

  #change(fields: Partial<Entry<T>>) {
    const id = this.openId;
    this.slot(id).value = { ...this.entry, ...fields, changed: Date.now(), isBlank: false };
    this.#open.value = id;
  }

  /** Puts `content` on the shelf, unless it is there already, and returns its id. */
  add(content: T, name = ""): string {
    const text = JSON.stringify(content);
    const same = this.entries.find(([, it]) => JSON.stringify(it.content) === text);
    if (same) return same[0];
    const id = newId();
    this.slot(id).value = { ...entryOf(content, false), name };
    return id;
  }

  /** Adds something that is not worth keeping until it is changed. */
  addBlank(content: T): string {
    const id = newId();
    this.slot(id).value = entryOf(content, true);
    return id;
  }

  open(id: string) {
    const last = this.openId;
    this.#open.value = id;
    if (last !== id && this.slot(last).peek()?.isBlank) this.remove(last);
  }

  rename(id: string, name: string) {
    const entry = this.slot(id).peek();
    if (entry) this.slot(id).value = { ...entry, name };
  }

  remove(id: string) {
    const entry = this.slot(id).peek();
    this.slot(id).value = null;
    if (entry) this.terms.onRemove?.(entry.content);
  }
}
