// The page's words for colours, variants and moves.

import type { Color, SpeltMove } from "../library/protocol";
import { settings } from "../state/settings";

export const COLORS = ["black", "white"] as const;

export const opponentOf = (color: Color): Color => (color === "black" ? "white" : "black");
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text: string) => `${capitalised(text)}.`;
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Picks Black's or White's item from a pair. */
export const sideOf = <T>(pair: [T, T], color: Color) => pair[color === "black" ? 0 : 1];

export function moveText(move: SpeltMove): string {
  return (settings.value.notation === "japanese" && move.japanese) || move.western;
}

const VARIANTS: Record<string, [title: string, summary: string]> = {
  shogi: ["Shogi", "The standard game, on 9×9."],
  mini: ["Minishogi", "Shogi on 5×5 with six pieces each: a good first game."],
  tori: ["Tori shogi", "Birds on 7×7. Promotion is compulsory, and a file takes two swallows."],
  micro: [
    "Microshogi",
    "On 4×5. A piece turns over whenever it captures, and drops either way up.",
  ],
  wa: ["Wa shogi", "Animals on 11×11, without drops."],
  "wa-drops": ["Wa shogi with drops", "Animals on 11×11. Captured pieces can be dropped."],
  chu: ["Chu shogi", "On 12×12, without drops. Lions move twice, and you win by taking the king."],
  dai: ["Dai shogi", "Chu shogi's larger forerunner, on 15×15."],
  kyoto: [
    "Kyoto shogi",
    "On 5×5. A piece turns over every time it moves, and drops either way up.",
  ],
  dobutsu: ["Dobutsu shogi", "For children, on 3×4. Catch the lion, or bring yours safely across."],
  judkins: ["Judkins shogi", "Shogi on 6×6 with seven pieces each."],
  gorogoro: ["Gorogoro shogi", "Generals and pawns on 5×6."],
  sho: ["Sho shogi", "The old 9×9 game: no drops, and an elephant that promotes to a second king."],
  annan: ["Annan shogi", "A piece moves as the friendly piece right behind it does."],
  checkshogi: ["Checkshogi", "Shogi in which the first check wins."],
};

export const variantTitle = (name: string) => VARIANTS[name]?.[0] ?? capitalised(name);
export const variantSummary = (name: string) => VARIANTS[name]?.[1] ?? "";
