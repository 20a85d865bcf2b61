// The positions made in the editor.

import * as v from "valibot";
import { ask, startOf } from "../library/rules";
import { Shelf } from "./shelf";

export const Draft = v.object({ variant: v.string(), sfen: v.string() });
export type Draft = v.InferOutput<typeof Draft>;

export const drafts = new Shelf<Draft>({
  kind: "position",
  schema: Draft,
  blank: { variant: "shogi", sfen: startOf("shogi") },
  check: (it) => ask("setup", it),
});
