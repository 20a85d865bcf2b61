// The position in the editor.

import * as v from "valibot";
import { ask, startOf } from "../library/rules";
import { stored } from "./stored";

export const draft = stored(
  "editor",
  v.object({ variant: v.string(), sfen: v.string() }),
  { variant: "shogi", sfen: startOf("shogi") },
  (it) => ask("setup", it),
);
