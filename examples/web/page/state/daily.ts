// Today's date, the daily game and puzzle, and their streaks.

import { signal } from "@preact/signals";
import * as v from "valibot";
import type { Line } from "../library/protocol";
import { ask } from "../library/rules";
import { evenLine, Game, newGame } from "./game";
import { Count, stored } from "./stored";

export const DAY_MILLIS = 86_400_000;
const dayNow = () => Math.floor(Date.now() / DAY_MILLIS);

/** The UTC date, in days from 1 January 1970. */
export const today = signal(dayNow());
function readDate() {
  today.value = dayNow();
}
setInterval(readDate, 1000);
document.addEventListener("visibilitychange", readDate);

const DailyGame = v.object({
  ...Game.entries,
  day: Count,
  isShelved: v.optional(v.boolean(), false),
});

export function gameOf(day: number): v.InferOutput<typeof DailyGame> {
  const { level, side } = ask("daily", day);
  const computer = side === "black" ? "white" : "black";
  return {
    ...newGame(evenLine(), { level, computer: [computer], seed: day }),
    day,
    isShelved: false,
  };
}

export const dailyGame = stored("daily", DailyGame, gameOf(today.value), (it) => ask("view", it));

const Attempt = v.object({
  day: Count,
  /** Kept with the moves, since a later release may have other puzzles. */
  start: v.string(),
  plies: Count,
  moves: v.array(v.string()),
  wasShown: v.boolean(),
  /** The user has tried a move, even if it was taken back. */
  wasTried: v.optional(v.boolean(), false),
  /** The solver has found that only futile interpositions answer the last move. */
  isMate: v.optional(v.boolean(), false),
});
export type Attempt = v.InferOutput<typeof Attempt>;

export function puzzleOf(day: number): Attempt {
  const { puzzle, plies } = ask("daily", day);
  return { day, start: puzzle, plies, moves: [], wasShown: false, wasTried: false, isMate: false };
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

export type Challenge = "game" | "puzzle";

/** A result from the future was left by a clock that was wrong, and counts as yesterday's. */
function streakOf(name: Challenge): Streak {
  const streak = streaks.value[name];
  return streak.day > today.value ? { ...streak, day: today.value - 1 } : streak;
}

export function isSettled(name: Challenge, day: number): boolean {
  return streakOf(name).day >= day;
}

/** The length of the streak as of `day`, which may not have been played yet. */
export function lengthOn(name: Challenge, day: number): number {
  const streak = streakOf(name);
  return streak.day >= day - 1 ? streak.length : 0;
}

/** The streak that is alive while `day` is on screen. Only yesterday can still be made up for. */
export function liveLength(name: Challenge, day: number): number {
  return lengthOn(name, day === today.value - 1 ? day : today.value);
}

/** Records a day's first result, and ignores later ones. */
export function settle(name: Challenge, day: number, result: "won" | "lost") {
  if (isSettled(name, day) || day > today.value) return;
  const length = result === "won" ? lengthOn(name, day) + 1 : 0;
  const best = Math.max(streakOf(name).best, length);
  streaks.value = { ...streaks.value, [name]: { day, length, best } };
}
