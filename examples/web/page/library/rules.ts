// The main thread's instance, for quick requests about rules and notation.

import { computed } from "@preact/signals";
import { Instance } from "./instance";
import { language } from "./language";
import type { Face, Variant } from "./protocol";

const response = await fetch(new URL("shogi.wasm", import.meta.url));
if (!response.ok) throw new Error(`shogi.wasm: ${response.status} ${response.statusText}`);
// Compiling from the stream would need the host to send the right content type.
export const module = await WebAssembly.compile(await response.arrayBuffer());

const instance = new Instance(module, () => language.peek());
export const ask = instance.ask.bind(instance);

const inLanguage = computed(() => ({
  language: language.value,
  catalogue: ask("catalogue", null),
  variants: new Map<string, Variant>(),
}));

export const catalogue = () => inLanguage.value.catalogue;

export function variantNamed(name: string): Variant {
  const { variants } = inLanguage.value;
  const variant = variants.get(name) ?? ask("variant", name);
  variants.set(name, variant);
  return variant;
}

/** Whether the variant is written as chess is, in FEN, SAN and PGN. Xiangqi is too. */
export const isChessFamily = (variant: Variant) => variant.look !== "shogi";

export function faceOf(variant: Variant, kind: string): Face {
  const face = variant.faces.find((it) => it.kind === kind);
  if (!face) throw new Error(`${variant.name} has no piece ${kind}`);
  return face;
}

/** The SFEN of a game's starting position. Only standard shogi has handicaps. */
export function startOf(variant: string, handicap = ""): string {
  const odds = catalogue().handicaps.find((it) => variant === "shogi" && it.name === handicap);
  const start = odds ?? catalogue().variants.find((it) => it.name === variant);
  if (!start) throw new Error(`there is no variant ${variant}`);
  return start.sfen;
}
