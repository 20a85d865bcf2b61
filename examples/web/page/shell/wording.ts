// The page's words for colours, variants and moves.

import { t } from "../library/language";
import type { Color, SpeltMove, Spot, Variant } from "../library/protocol";
import { settings } from "../state/settings";

export const COLORS = ["black", "white"] as const;

export const opponentOf = (color: Color): Color => (color === "black" ? "white" : "black");
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text: string) => t(`${capitalised(text)}.`, `${text}。`);
export const counted = (count: number, noun: string, counter: string) =>
  t(`${count} ${noun}${count === 1 ? "" : "s"}`, `${count}${counter}`);

/** Picks Black's or White's item from a pair. */
export const sideOf = <T>(pair: [T, T], color: Color) => pair[color === "black" ? 0 : 1];

export const sideName = (variant: Variant, color: Color) => sideOf(variant.sides, color);

export function moveText(move: SpeltMove): string {
  return move[settings.value.notation];
}

/** The kanji for the rank whose letter ends `square`. */
export function kanjiRank(square: Spot): string {
  const rank = square.charCodeAt(square.length - 1) - "a".charCodeAt(0) + 1;
  const digit = (value: number) => "一二三四五六七八九"[value - 1] ?? "";
  const tens = Math.floor(rank / 10);
  return (tens > 1 ? digit(tens) : "") + (tens > 0 ? "十" : "") + digit(rank % 10);
}

export const squareName = (square: Spot) =>
  t(square, `${Number.parseInt(square, 10)}${kanjiRank(square)}`);
