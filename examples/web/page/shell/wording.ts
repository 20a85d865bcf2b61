// The page's words for colours, squares, pieces and moves.

import { t } from "../library/language";
import type { Color, Face, SpeltMove, Spot, Variant } from "../library/protocol";
import { isChessFamily } from "../library/rules";
import { type Settings, settings } from "../state/settings";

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

export const fileOf = (square: Spot) => Number.parseInt(square, 10);
export const rankOf = (square: Spot) =>
  square.charCodeAt(square.length - 1) - "a".charCodeAt(0) + 1;

function inKanji(number: number): string {
  const digit = (value: number) => "一二三四五六七八九"[value - 1] ?? "";
  const tens = Math.floor(number / 10);
  return (tens > 1 ? digit(tens) : "") + (tens > 0 ? "十" : "") + digit(number % 10);
}

export const fileName = ({ axes }: Variant, square: Spot) =>
  axes?.[0][fileOf(square) - 1] ?? `${fileOf(square)}`;

export function rankName({ axes }: Variant, square: Spot, notation: Settings["notation"]) {
  const inShogi = notation === "japanese" ? inKanji(rankOf(square)) : square.slice(-1);
  return axes?.[1][rankOf(square) - 1] ?? inShogi;
}

export const squareName = (variant: Variant, square: Spot) =>
  fileName(variant, square) + rankName(variant, square, t("western", "japanese"));

/** Xiangqi's two sides write their pieces with different characters. */
export const faceName = (variant: Variant, face: Face, color: Color) =>
  variant.look === "xiangqi" ? t(face.name, sideOf(face.symbols, color)) : face.name;

/** The name of the notation for the variant's positions. */
export const positionFormat = (variant: Variant) => (isChessFamily(variant) ? "FEN" : "SFEN");
