// What survives a reload, and what happens when it cannot be read or written.

import { readFileSync } from "node:fs";
import { expect, gameFrom, test } from "./visitor";

test("the settings and a game in progress survive a reload @main", async ({ visitor, page }) => {
  await visitor.newGame("Black", { Variant: "Minishogi" });
  await expect(visitor.status()).toContainText("Your move.");
  const moves = await visitor.moves().allTextContents();
  await visitor.press("Settings");
  await visitor.choose("Dark");
  await page.reload();
  await expect(visitor.moves()).toHaveText(moves);
  await expect(visitor.status()).toContainText("Your move.");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

// Users have data in this form, so never change the file. A new version gets a file of its own.
const VERSION_1 = JSON.parse(readFileSync("tests/browser/version-1.json", "utf8"));

test("version 1 opens, and moves to the shelf @main", async ({ visitor, page }) => {
  await page.clock.setFixedTime(20_800.5 * 86_400_000);
  await visitor.returns("play", VERSION_1);
  await expect(visitor.status()).toBeVisible();
  await page.reload();
  await expect(visitor.status()).toHaveText("White wins by resignation.");
  await expect(page.locator(".warning")).toHaveCount(0);
  await expect(visitor.moves()).toHaveText([/▲５三歩/, /△１三歩/]);
  await expect(visitor.field("Black's clock")).toContainText("0:53");
  await expect(visitor.spot("5e")).toHaveText("玉");
  await visitor.go("Daily");
  await visitor.sees("3d", "White pawn");
  await expect(page.locator(".streak")).toHaveText("Streak: 2 days Best: 9");
  await visitor.go("Puzzle");
  await expect(visitor.status()).toHaveText("Checkmate. Solved!");
  await expect(page.locator(".streak")).toHaveText("Streak: 3 days Best: 3");
  await visitor.go("Study");
  await expect(visitor.field("Comment")).toHaveValue("Static rook");
  await visitor.go("Editor");
  await visitor.sees("*R", "giraffe, 1 in hand");
  await visitor.go("Shelf");
  await expect(page.getByRole("listitem")).toHaveText([/2 moves/, /Minishogi/, /Dobutsu/]);
});

test("version 1 opens from a full store, which keeps it", async ({ visitor, page }) => {
  const old = JSON.stringify({ version: 1, value: VERSION_1.study });
  await page.goto("icon.svg");
  await page.evaluate((it) => localStorage.setItem("shogi.study", it), old);
  await visitor.fillStore();
  await page.goto("./#study");
  await expect(visitor.field("Comment")).toHaveValue("Static rook");
  await page.reload();
  await visitor.go("Shelf");
  await expect(page.getByRole("listitem")).toHaveCount(1);
  expect(await page.evaluate(() => localStorage.getItem("shogi.study"))).toBe(old);
});

test("what is damaged or newer is kept until it is discarded", async ({ visitor, page }) => {
  const game = gameFrom("4k4/9/9/9/9/9/9/9/4K4 b - 1", { moves: ["5i5a"] });
  const values = {
    game: JSON.stringify({ version: 1, value: game }),
    settings: '{"version":3,"value":{}}',
    streaks: '{"version":1,"value":{"game":3}}',
    study: '{"vers',
  };
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  await visitor.returns("play", values);
  const warnings = page.locator(".warning");
  await expect(warnings).toHaveCount(4);
  await expect(warnings.filter({ hasText: "shogi.settings" })).toContainText("a newer version");
  const before = await stored();
  await visitor.touch("7g 7f");
  await expect(visitor.moves()).toHaveCount(2);
  expect(await stored()).toMatchObject(before);

  await warnings
    .filter({ hasText: "move 1, 5i5a" })
    .getByText("Discard it", { exact: true })
    .click();
  await visitor.answer("Discard");
  await page.reload();
  await expect(visitor.moves()).toHaveCount(2);
  await expect(warnings).toHaveCount(3);
});

test("play goes on with a warning when storage is turned off", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await visitor.newGame("Neither");
  await visitor.touch("7g 7f");
  await expect(visitor.moves()).toHaveCount(1);
  await expect(page.locator(".warning")).toContainText("storage is full");
});

test("a tab with no game of its own follows another", async ({ visitor }) => {
  const other = await visitor.secondTab("play");
  await visitor.page.bringToFront();
  await visitor.newGame("Neither");
  await visitor.touch("7g 7f");
  await other.sees("7f", "Black pawn");
});
