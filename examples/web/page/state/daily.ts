// Today's date, the daily game and puzzle, and their streaks.

import { signal } from "@preact/signals";
import * as v from "valibot";
import type { Line } from "../library/protocol";
import { ask } from "../library/rules";
import { Count, evenLine, Game, newGame } from "./game";
import { stored } from "./stored";

export const DAY_MILLIS = 86_400_000;
const dayNow = () => Math.floor(Date.now() / DAY_MILLIS);

/** The UTC date, in days from 1 January 1970. */
export const today = signal(dayNow());
setInterval(() => {
  today.value = dayNow();
}, 10_000);

const DailyGame = v.object({ ...Game.entries, day: Count });

export function gameOf(day: number): v.InferOutput<typeof DailyGame> {
  const { level, side } = ask("daily", day);
  const computer = side === "black" ? "white" : "black";
  return { ...newGame(evenLine(), { level, computer: [computer], seed: day }), day };
}

export const dailyGame = stored("daily", DailyGame, gameOf(today.value), (it) => ask("view", it));

const Attempt = v.object({
  day: Count,
  /** Kept with the moves, since a later release may have other puzzles. */
  start: v.string(),
  plies: Count,
  moves: v.array(v.string()),
  wasShown: v.boolean(),
});
export type Attempt = v.InferOutput<typeof Attempt>;

export function puzzleOf(day: number): Attempt {
  const { puzzle, plies } = ask("daily", day);
  return { day, start: puzzle, plies, moves: [], wasShown: false };
}

export function lineOf({ start, moves }: Attempt): Line {
  return { variant: "shogi", start, moves };
}

export const attempt = stored("puzzle", Attempt, puzzleOf(today.value), (it) =>
  ask("view", lineOf(it)),
);

/** `day` is the last day with a result. */
const Streak = v.object({ day: Count, length: Count, best: Count });
export type Streak = v.InferOutput<typeof Streak>;

const none = { day: 0, length: 0, best: 0 };
export const streaks = stored("streaks", v.object({ game: Streak, puzzle: Streak }), {
  game: none,
  puzzle: none,
});

/** The length of `streak` as of `day`, which may not have been played yet. */
export function lengthOn(streak: Streak, day: number): number {
  return streak.day >= day - 1 ? streak.length : 0;
}

/** Records a day's first result, and ignores later ones. */
export function settle(name: "game" | "puzzle", day: number, result: "won" | "lost") {
  const streak = streaks.value[name];
  if (streak.day >= day) return;
  const length = result === "won" ? lengthOn(streak, day) + 1 : 0;
  streaks.value = {
    ...streaks.value,
    [name]: { day, length, best: Math.max(streak.best, length) },
  };
}
