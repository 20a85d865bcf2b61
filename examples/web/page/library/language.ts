// The language of the page and of the library's answers.

import { signal } from "@preact/signals";
import type { Language } from "./protocol";

const preferred = navigator.languages.find((it) => /^(en|ja)\b/i.test(it));
export const browserLanguage: Language = /^ja/i.test(preferred ?? "") ? "japanese" : "english";

export const language = signal(browserLanguage);

/** Translates. Each text stands beside its translation, so that neither can be missing. */
export function t<T>(english: T, japanese: T): T {
  return language.value === "japanese" ? japanese : english;
}
