// The position editor: its input, its warnings, and solving mate problems.

import { expect, test } from "./visitor";

const MINI = "rbsgk/4p/5/P4/KGSBR w - 1";

test.beforeEach(({ page }) => page.goto("./#editor"));

test("a leftover selection moves nothing, and a touch replaces no piece", async ({ visitor }) => {
  await visitor.touch("7g 7g 2h");
  await visitor.sees("7g", "tokin");
  await visitor.sees("2h", "Black rook, selected");
  await visitor.touch("8h");
  await visitor.sees("8h", "Black bishop, selected");
  await visitor.press("Reset");
  await visitor.touch("5e");
  await visitor.sees("5e", "empty");
  await visitor.sees("8h", "Black bishop");
});

test("a faulty setup is played only after a question, and an empty board not at all", async ({
  visitor,
}) => {
  await visitor.field("SFEN").fill("4k4/9/9/4P4/4P4/9/9/9/4K4 b - 1");
  await visitor.press("Play it");
  await expect(visitor.dialog()).toContainText("File 5 is too full");
  await visitor.answer("Cancel");
  await visitor.press("Clear");
  await expect(visitor.caption()).toHaveText("The board is empty.");
  await expect(visitor.button("Play it")).toBeDisabled();
});

test("USI lines are read, and another variant's SFEN waits for its variant", async ({
  visitor,
}) => {
  const sfen = visitor.field("SFEN");
  await sfen.fill("sfen 4k4/9/9/9/9/9/9/9/4K4 b G 1");
  await visitor.sees("*G", "1 in hand");
  await sfen.fill("position startpos moves 7g7f");
  await visitor.sees("7f", "Black pawn");
  await visitor.field("Variant").selectOption("Checkshogi");
  await visitor.sees("7f", "Black pawn");
  await sfen.fill(MINI);
  await expect(visitor.button("Read it as Minishogi")).toBeVisible();
  await visitor.field("Variant").selectOption("Minishogi");
  await expect(sfen).toHaveValue(MINI);
  await expect(sfen).toHaveAttribute("aria-invalid", "false");
});

test("a mate problem is solved and audited @main", async ({ visitor }) => {
  await visitor.field("SFEN").fill("4k4/9/4P4/9/9/9/9/9/9 b G 1");
  await visitor.press("Solve mate");
  await expect(visitor.dialog()).toContainText("Mate in 1. The problem is sound.");
  await visitor.press("Close");

  await visitor.field("SFEN").fill("9/k8/9/9/9/1R7/9/9/9 b G 1");
  await visitor.press("Solve mate");
  await expect(visitor.dialog()).toContainText("Mate in 3, but the problem is unsound.");
  await expect(visitor.dialog()).toContainText("Cook");
  await visitor.answer("Study the solution");
  await expect(visitor.moves()).toHaveCount(5);
});

test("a position is edited, read and written as SFEN, and played @main", async ({ visitor }) => {
  const sfen = visitor.field("SFEN");
  await visitor.press("Clear");
  await visitor.press("Place pawn");
  await visitor.touch("5c 1e *G");
  await visitor.press("Placing for Black; change sides");
  await visitor.press("Place king");
  await visitor.touch("4a 9a");
  await expect(visitor.caption()).toHaveText("White has more than one king.");
  await expect(visitor.button("Play it")).toBeDisabled();
  await visitor.press("Erase");
  await visitor.touch("9a");
  await visitor.press("Move");
  await visitor.drag("4a", "5a");
  await visitor.touch("1e 1e");
  await expect(sfen).toHaveValue("4k4/9/4P4/9/8+P/9/9/9/9 b G 1");

  await sfen.fill("4k4/9/4P4/9/9/9/9/9/8? b G 1");
  await expect(sfen).toHaveAttribute("aria-invalid", "true");
  await visitor.sees("1e", "tokin");
  await sfen.fill("4k4/9/4P4/9/9/9/9/9/9 b G 1");
  await visitor.press("Rest to White");
  await expect(sfen).toHaveValue("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
  await visitor.press("Play it");
  await visitor.answer("Use it anyway");
  await visitor.answer("Start");
  await visitor.touch("*G 5b");
  await expect(visitor.status()).toContainText("Black wins by checkmate.");
});
