// The user's display and sound settings.

import * as v from "valibot";
import { stored } from "./stored";

const Settings = v.object({
  pieces: v.picklist(["kanji", "both", "western"]),
  notation: v.picklist(["western", "japanese"]),
  theme: v.picklist(["auto", "light", "dark"]),
  coordinates: v.boolean(),
  sound: v.boolean(),
});
export type Settings = v.InferOutput<typeof Settings>;

export const settings = stored("settings", Settings, {
  pieces: "both",
  notation: "western",
  theme: "auto",
  coordinates: true,
  sound: true,
});
