// Which screen is showing. It is kept in the URL fragment, which works on any static host.

import { signal } from "@preact/signals";

export const SCREENS = ["play", "daily", "puzzle", "study", "editor", "rules", "shelf"] as const;
export type Screen = (typeof SCREENS)[number];

const addressed = () => SCREENS.find((it) => `#${it}` === location.hash.split("?")[0]) ?? "play";

export const screen = signal(addressed());
addEventListener("hashchange", () => {
  screen.value = addressed();
});

export function show(next: Screen) {
  location.hash = next;
  screen.value = next;
}
