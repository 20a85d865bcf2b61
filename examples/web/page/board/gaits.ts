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
function phrase({ gait, limit }: Stride, alike: Stride[]): string {
  const ways = directions(alike);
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

export function inWords(strides: Stride[]): string {
  const manner = (it: Stride) => JSON.stringify({ ...it, right: 0, forward: 0 });
  const phrases = strides.map((stride) =>
    phrase(
      stride,
      strides.filter((it) => manner(it) === manner(stride)),
    ),
  );
  return [...new Set(phrases)].map(sentence).join(t(" ", ""));
}
