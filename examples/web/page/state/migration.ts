// Moves the one game, study and position that version 1 stored onto the shelf.
//
// Its other values need nothing, because each field that version 2 added has a default.

import * as v from "valibot";
import { ask } from "../library/rules";
import { Draft, drafts } from "./draft";
import { Game, games } from "./game";
import { entryOf, type Shelf } from "./shelf";
import { Count, stored, unsaved } from "./stored";
import { goTo, StoredDocument, studies } from "./study";

function fingerprint(value: unknown): string {
  const mix = (hash: number, letter: string) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
  return [...JSON.stringify(value)].reduce(mix, 0).toString(36);
}

/** Returns the old value, if it has just been opened. */
function move<Old, T extends object>(
  name: string,
  schema: v.GenericSchema<unknown, Old>,
  check: (old: Old) => unknown,
  shelf: Shelf<T>,
  contentOf: (old: Old) => T,
): Old | null {
  const slot = stored(name, v.nullable(schema), null, (it) => it && check(it));
  const old = slot.peek();
  if (old === null) return null;
  // In a full store the old key must stay. The id then keeps each reload from making another copy.
  const id = `old${fingerprint(old)}`;
  const isNew = shelf.slot(id).peek() === null;
  if (isNew) {
    shelf.slot(id).value = entryOf(contentOf(old), false);
    shelf.open(id);
  }
  if (!unsaved.peek().some((it) => it.endsWith(id))) slot.value = null;
  return isNew ? old : null;
}

export function migrate() {
  move(
    "game",
    Game,
    (it) => ask("view", it),
    games,
    (it) => it,
  );
  move(
    "editor",
    Draft,
    (it) => ask("setup", it),
    drafts,
    (it) => it,
  );
  const Study = v.object({ document: StoredDocument, node: Count });
  const study = move(
    "study",
    Study,
    (it) => ask("summary", it.document),
    studies,
    (it) => it.document,
  );
  if (study) goTo(study.node);
}
