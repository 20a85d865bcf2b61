// The record under study, and the move that it is open at.

import * as v from "valibot";
import type { Document, Line, Study } from "../library/protocol";
import { ask } from "../library/rules";
import { Count, evenLine } from "./game";
import { stored } from "./stored";

const Stored = v.object({
  document: v.object({ format: v.string(), text: v.string() }),
  node: Count,
});

export function documentOf(line: Line): Document {
  return ask("record", { line, players: [null, null], control: null, times: [] });
}

export const blank = documentOf(evenLine());

export const study = stored<Study>(
  "study",
  Stored,
  { document: blank, node: 0 },
  ({ document, node }) => {
    if (!ask("outline", document).nodes[node]) throw new Error(`there is no move ${node}`);
  },
);
