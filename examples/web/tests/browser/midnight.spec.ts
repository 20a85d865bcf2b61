// The dailies when the date changes, or was wrong, and what ends a streak.

import { expect, gameFrom, test } from "./visitor";

const DAY = 20_800;
const noonOf = (day: number) => (day + 0.5) * 86_400_000;
const START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const MATE_IN_THREE = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1";

const streakTo = (day: number) => {
  const streak = { day, length: 4, best: 4 };
  return { game: streak, puzzle: streak };
};
const puzzleOn = (day: number) => ({
  day,
  start: MATE_IN_THREE,
  plies: 3,
  moves: [],
  wasShown: false,
});
const gameOn = (day: number, start = START) =>
  gameFrom(start, { day, computer: ["white"], moves: ["5i5h", "5a5b"], times: [null, null] });

test.beforeEach(({ page }) => page.clock.setFixedTime(noonOf(DAY)));

test("a shown solution does not carry over to the next day's puzzle", async ({ visitor, page }) => {
  await visitor.returns("puzzle", { puzzle: puzzleOn(DAY) });
  await visitor.press("Solution");
  await visitor.answer("Show it");
  await expect(visitor.status()).toHaveText("Checkmate.");
  await page.clock.setFixedTime(noonOf(DAY + 1));
  await expect(visitor.status()).toContainText("Black to move and mate in");
  // Hint is disabled while a solution plays, and its answer comes after any move that one would make.
  await visitor.press("Hint");
  await expect(page.locator(".hinted")).toHaveCount(1);
  await expect(visitor.moves()).toHaveCount(0);
  await expect(page.locator(".streak")).toHaveText("Streak: 0 days Best: 0");
});

test("a half-solved puzzle outlasts midnight, and counts for its own day", async ({
  visitor,
  page,
}) => {
  const puzzle = { ...puzzleOn(DAY), moves: ["1f5b+", "4a5b"] };
  await visitor.returns("puzzle", { puzzle, streaks: streakTo(DAY - 1) });
  await expect(visitor.moves()).toHaveCount(2);
  await page.clock.setFixedTime(noonOf(DAY + 1));
  await visitor.press("Go on to today's puzzle");
  await expect(visitor.dialog()).toContainText("ends your streak of 4 days");
  await visitor.answer("Cancel");
  await visitor.touch("*S 4b");
  await expect(visitor.status()).toHaveText("Checkmate. Solved!");
  await visitor.press("Go on to today's puzzle");
  await expect(visitor.moves()).toHaveCount(0);
  await expect(page.locator(".streak")).toHaveText("Streak: 5 days Best: 5");
});

test("leaving yesterday's game asks first, and shelves it", async ({ visitor, page }) => {
  await visitor.returns("daily", { daily: gameOn(DAY), streaks: streakTo(DAY - 1) });
  await expect(visitor.moves()).toHaveCount(2);
  await page.clock.setFixedTime(noonOf(DAY + 1));
  await visitor.press("Go on to today's game");
  await expect(visitor.dialog()).toContainText("ends your streak of 4 days");
  await visitor.answer("Leave it");
  await expect(page.locator(".streak")).toHaveText("Streak: 0 days Best: 4");
  await visitor.go("Shelf");
  await expect(page.getByRole("listitem")).toHaveText([/Daily game.*2 moves/]);
});

test("offering a draw says that it would end the streak", async ({ visitor, page }) => {
  const winning = gameOn(DAY, "4k4/9/9/9/9/9/9/9/4K4 b 2R2B4G 1");
  await visitor.returns("daily", { daily: winning, streaks: streakTo(DAY - 1) });
  await visitor.press("Offer draw");
  await expect(visitor.dialog()).toContainText("ends your streak of 4 days");
  await visitor.answer("Offer it");
  await expect(visitor.status()).toHaveText("Draw by agreement.");
  await expect(page.locator(".streak")).toHaveText("Streak: 0 days Best: 4");
});

test("an old unfinished game does not keep a dead streak alive", async ({ visitor, page }) => {
  await visitor.returns("daily", { daily: gameOn(DAY - 5), streaks: streakTo(DAY - 6) });
  await expect(visitor.moves()).toHaveCount(2);
  await expect(page.locator(".streak")).toHaveText("Streak: 0 days Best: 4");
});

test("a date that was once in the future freezes nothing", async ({ visitor, page }) => {
  const future = DAY + 400;
  const puzzle = { ...puzzleOn(DAY), moves: ["1f5b+", "4a5b"] };
  await visitor.returns("daily", { daily: gameOn(future), puzzle, streaks: streakTo(future) });
  await expect(page.getByText("13 December 2026")).toBeVisible();
  await visitor.go("Puzzle");
  await visitor.touch("*S 4b");
  await expect(page.locator(".streak")).toHaveText("Streak: 5 days Best: 5");
});
