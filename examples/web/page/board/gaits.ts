// A piece's moves in words.

import { t } from "../library/language";
import type { Stride } from "../library/protocol";
import { sentence } from "../shell/wording";

const DIAGONALS = ["forward-left", "forward-right", "back-left", "back-right"];
const STRAIGHTS = ["forward", "back", "left", "right"];
const JAPANESE = ["左前", "右前", "左後ろ", "右後ろ", "前", "後ろ", "左", "右"];

/** Names for sets of directions. Each set is listed before its subsets. */
const GROUPS: [english: string, japanese: string, members: string[]][] = [
  ["in any direction", "八方", [...STRAIGHTS, ...DIAGONALS]],
  ["along a file or rank", "縦横", STRAIGHTS],
  ["forward", "前", ["forward"]],
  ["back", "後ろ", ["back"]],
  ["sideways", "横", ["left", "right"]],
  ["diagonally", "斜め", DIAGONALS],
  ["diagonally forward", "斜め前", DIAGONALS.slice(0, 2)],
  ["diagonally back", "斜め後ろ", DIAGONALS.slice(2)],
];

function direction({ right, forward }: Stride): string {
  const way = forward > 0 ? "forward" : "back";
  const side = right > 0 ? "right" : "left";
  if (right === 0) return way;
  return forward === 0 ? side : `${way}-${side}`;
}

function directions(strides: Stride[]): string {
  const left = new Set(strides.map(direction));
  const groups = GROUPS.filter(
    ([, , members]) =>
      members.every((it) => left.has(it)) && members.every((it) => left.delete(it)),
  );
  const inJapanese = (it: string) => JAPANESE[[...DIAGONALS, ...STRAIGHTS].indexOf(it)];
  return t(
    new Intl.ListFormat("en-GB", { type: "disjunction" }).format([
      ...groups.map(([it]) => it),
      ...left,
    ]),
    [...groups.map(([, it]) => it), ...[...left].map(inJapanese)].join("・"),
  );
}

/** `alike` are the strides that differ from `stride` only in direction. */
function phrase(stride: Stride, alike: Stride[]): string {
  const movement = movementOf(stride, directions(alike));
  return {
    any: movement,
    move: movement + t(" without capturing", "（駒は取れません）"),
    capture: t(`to capture, it ${movement}`, `駒を取るときだけ、${movement}`),
  }[stride.purpose];
}

function movementOf({ gait, limit, right, forward, isBlockable }: Stride, ways: string): string {
  if (gait === "hop") {
    return limit === 2
      ? t(
          `hops ${ways} over a neighbour, to the square behind it`,
          `${ways}の隣の駒を跳び越えて、すぐ先へ進めます`,
        )
      : t(
          `goes any distance ${ways} over exactly one piece`,
          `駒をちょうど一つ跳び越えて、${ways}にどこまでも進めます`,
        );
  }
  if (isBlockable) {
    return Math.abs(right) === Math.abs(forward)
      ? t(
          "goes two steps diagonally, unless a piece stands between",
          "斜めに二歩進めます。間に駒があると進めません",
        )
      : t(
          "goes one step straight and one diagonally outward, unless a piece blocks the first",
          "縦横に一歩、続けて斜め外側に一歩進めます。一歩目に駒があると進めません",
        );
  }
  if (gait === "lion") {
    return t(
      "reaches each diamond directly, or in two steps that may each capture",
      "ひし形のマスへ、直接か二歩で進めます。二歩のどちらでも駒を取れます",
    );
  }
  if (gait === "jump")
    return t("jumps over any piece to a ringed square", "駒を跳び越えて、輪のマスへ進めます");
  if (gait === "step") return t(`steps one square ${ways}`, `${ways}に一マス進めます`);
  if (limit) return t(`slides up to ${limit} squares ${ways}`, `${ways}に${limit}マスまで進めます`);
  return t(`slides any distance ${ways}`, `${ways}に何マスでも進めます`);
}

export function inWords(all: Stride[]): string {
  const strides = all.toSorted(
    (a, b) => Number(a.purpose === "capture") - Number(b.purpose === "capture"),
  );
  const manner = (it: Stride) => JSON.stringify({ ...it, right: 0, forward: 0 });
  const phrases = strides.map((stride) =>
    phrase(
      stride,
      strides.filter((it) => manner(it) === manner(stride)),
    ),
  );
  return [...new Set(phrases)].map(sentence).join(t(" ", ""));
}
