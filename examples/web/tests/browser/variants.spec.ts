// The chess family and cannon shogi: their boards, special moves, notation and rules.

import { expect, gameFrom, test } from "./visitor";

test("chess is played with castling, en passant and a choice of promotion @main", async ({
  visitor,
}) => {
  await visitor.returns("play", {
    game: gameFrom("r3k3/3p2P1/8/4P3/8/8/8/4K2R w Kq - 0 1", { variant: "chess" }),
  });
  await expect(visitor.status()).toHaveText("White to move.");
  await visitor.touch("e1 h1 d7 d5 e5 d6 e8 c8 g7 g8");
  await visitor.answer("Knight");
  await visitor.sees("f1", "White rook");
  await visitor.sees("d5", "empty");
  await visitor.sees("d8", "Black rook");
  await expect(visitor.moves()).toContainText(["1. O-O", "d5", "2. exd6", "O-O-O", "3. g8=N"]);
  await visitor.go("Shelf");
  await expect(visitor.button("Chess, White – Black, 3 moves, unfinished")).toBeVisible();
});

test("PGN is opened and saved, and its position edited and linked as FEN", async ({
  visitor,
  page,
}) => {
  await visitor.studies('[White "Ann"]\n[Black "Bo"]\n\n1. f3 e5 2. g4 (2. e4) Qh4# 0-1');
  await expect(page.getByRole("region", { name: "White" })).toContainText("Ann");
  await visitor.press("Go to last move");
  await expect(visitor.status()).toHaveText("Black wins.");
  await visitor.press("Save");
  await expect(visitor.field("Record")).toHaveValue(/White "Ann".*g4 \(2. e4\) .*Qh4#.*0-1/s);
  await visitor.press("Close");

  await visitor.press("Go to first move");
  await visitor.press("Edit position");
  await visitor.touch("h1 h4");
  await expect(visitor.field("White O-O")).toBeDisabled();
  await visitor.field("Black O-O-O").uncheck();
  const fen = "rnbqkbnr/pppppppp/8/8/7R/8/PPPPPPPP/RNBQKBN1 w Qk - 0 1";
  await expect(visitor.field("FEN")).toHaveValue(fen);
  await visitor.press("Link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await visitor.press("Close");
  await visitor.press("Clear");
  await page.goto(link);
  await expect(visitor.field("FEN")).toHaveValue(fen);
});

test("in xiangqi Red starts, a refusal names its rule, and the computer replies", async ({
  visitor,
  page,
}) => {
  await page.goto("./");
  await visitor.press("New game");
  await visitor.field("Variant").selectOption("Xiangqi");
  await visitor.choose("Black");
  await visitor.press("Start");
  await visitor.sees("e1", "Red general");
  await visitor.touch("b1 d2");
  await expect(visitor.caption()).toContainText("c1");
  await visitor.touch("h3 e3");
  await expect(visitor.moves()).toHaveCount(2);
  await expect(visitor.moves().first()).toContainText("1. Che3");
});

test("the rules give each game's own moves and endings", async ({ visitor, page }) => {
  await page.goto("./#rules");
  for (const [variant, rule, foreign] of [
    [
      "Cannon shogi",
      "To capture, it goes any distance diagonally over exactly one piece",
      "on a file where",
    ],
    ["Chess", "Stalemate is a draw", "no legal move loses"],
    ["Crazyhouse", "goes to the hand as a pawn", "50 moves"],
    ["Capablanca chess", "The king may go 3 squares", "2 squares towards"],
    ["Shatranj", "bare king loses", "Stalemate is a draw"],
    ["Xiangqi", "chased the same piece", "Castling"],
  ] as const) {
    await visitor.field("Variant").selectOption(variant);
    await expect(page.locator("main")).toContainText(rule);
    await expect(page.locator("main")).not.toContainText(foreign);
  }
});
