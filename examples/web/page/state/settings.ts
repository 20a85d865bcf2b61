// The user's display and sound settings.

import { effect } from "@preact/signals";
import * as v from "valibot";
import { browserLanguage, language, t } from "../library/language";
import { perTab, stored } from "./stored";

const Settings = v.object({
  language: v.optional(v.picklist(["auto", "english", "japanese"]), "auto"),
  pieces: v.picklist(["kanji", "both", "western"]),
  notation: v.picklist(["western", "japanese"]),
  theme: v.picklist(["auto", "light", "dark"]),
  coordinates: v.boolean(),
  sound: v.boolean(),
});
export type Settings = v.InferOutput<typeof Settings>;

export const settings = stored<Settings>("settings", Settings, {
  language: "auto",
  pieces: t("both", "kanji"),
  notation: t("western", "japanese"),
  theme: "auto",
  coordinates: true,
  sound: true,
});

effect(() => {
  language.value = settings.value.language === "auto" ? browserLanguage : settings.value.language;
});

/** The screens whose board the user has turned round. */
export const rotated = perTab("rotated", v.array(v.string()), []);

export function setRotation(screen: string, rotation: "turned" | "usual") {
  const others = rotated.value.filter((it) => it !== screen);
  rotated.value = rotation === "turned" ? [...others, screen] : others;
}
