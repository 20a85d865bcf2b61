// The records under study, and the move that this tab has open.

import { batch } from "@preact/signals";
import * as v from "valibot";
import type { Document, Line, StudyChange } from "../library/protocol";
import { ask } from "../library/rules";
import { evenLine } from "./game";
import type { Direction } from "./history";
import { Shelf } from "./shelf";
import { Count, perTab } from "./stored";

export const StoredDocument = v.object({ format: v.string(), text: v.string() });

export function documentOf(line: Line): Document {
  return ask("record", { line, players: [null, null], date: null, control: null, times: [] });
}

export const studies = new Shelf<Document>({
  kind: "study",
  schema: StoredDocument,
  blank: documentOf(evenLine()),
  check: (it) => ask("summary", it),
});

const cursor = perTab("cursor", v.object({ id: v.string(), node: Count }), { id: "", node: 0 });

/** The node at the cursor. Another tab may have deleted it since. */
export function cursorNode(): number {
  return cursor.value.id === studies.openId ? cursor.value.node : 0;
}

export function goTo(node: number) {
  cursor.value = { id: studies.openId, node };
}

export function amend(node: number, change: StudyChange) {
  const next = ask("amend", { study: { document: studies.value, node }, change });
  const field = change.kind === "header" ? change.key : change.kind === "comment" ? "*" : undefined;
  batch(() => {
    studies.edit(next.document, node, field);
    goTo(next.node);
  });
}

export function retrace(direction: Direction) {
  batch(() => goTo(studies.step(direction, cursorNode())));
}
