// Making moves by mouse, finger and keyboard.

import { expect, gameFrom, test, type Visitor } from "./visitor";

test("a game is played to checkmate by mouse, with a promotion and a drop @main", async ({
  visitor,
}) => {
  await visitor.newGame("Neither");
  await visitor.touch("7g");
  await expect(visitor.page.locator(".target")).toHaveCount(1);
  await visitor.sees("7f", "legal move");
  await visitor.touch("7f");
  await visitor.drag("6a", "7b");
  await visitor.touch("8h 3c");
  await visitor.answer(/Promote/);
  await visitor.sees("3c", "Black dragon horse");
  await expect(visitor.spot("3c").locator(".red")).toBeVisible();
  await expect(visitor.status()).toHaveText("Check! White to move.");
  await visitor.touch("4a 4b 3c 4b 5a 6a");
  await visitor.drag("*G", "5b");
  await expect(visitor.status()).toHaveText("Black wins by checkmate.");
  await expect(visitor.moves().last()).toContainText("G*5b");
});

/** Waits until the question on screen takes an answer. */
const noticed = (visitor: Visitor) =>
  expect(visitor.page.locator(".question")).toHaveCSS("pointer-events", "auto");

/** Goes from the focused square to `square` by the arrow keys. */
async function walk({ page }: Visitor, square: string) {
  const here = (await page.locator(":focus").getAttribute("data-spot")) ?? "";
  for (const [index, less, more] of [
    [0, "ArrowRight", "ArrowLeft"],
    [1, "ArrowUp", "ArrowDown"],
  ] as const) {
    const distance = square.charCodeAt(index) - here.charCodeAt(index);
    for (let step = 0; step < Math.abs(distance); step++) {
      await page.keyboard.press(distance < 0 ? less : more);
    }
  }
}

test("a game is played to checkmate by keyboard alone @main", async ({ visitor, page }) => {
  const pick = async (squares: string, key = "Enter") => {
    for (const square of squares.split(" ")) {
      await walk(visitor, square);
      await page.keyboard.press(key);
    }
  };
  await visitor.newGame("Neither");
  await expect(visitor.dialog()).toBeHidden();
  await page.keyboard.press("ArrowUp");
  await expect(visitor.spot("5i")).toBeFocused();

  await pick("2g");
  await visitor.sees("2g", "selected");
  await page.keyboard.press("Escape");
  await expect(page.locator(".selected")).toHaveCount(0);
  await pick("7g 7f 6a 7b", "Space");
  await pick("8h 3c");
  await expect(visitor.dialog()).toBeVisible();
  await page.keyboard.press("Escape");
  await visitor.sees("3c", "White pawn");
  await pick("8h 3c");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(":focus")).toContainText("Keep");
  await page.keyboard.press("ArrowLeft");
  await noticed(visitor);
  await page.keyboard.press("Enter");
  await expect(page.locator("p.spoken")).toHaveText("Black bishop 8h to 3c, takes pawn, promotes");
  await pick("4a 4b 3c 4b 5a 6a");

  await walk(visitor, "9i");
  await page.keyboard.press("ArrowDown");
  await expect(visitor.spot("*G")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  await pick("5b");
  await expect(visitor.status()).toHaveText("Black wins by checkmate.");
});

test("an illegal move says why, and a promotion can be declined", async ({ visitor }) => {
  await visitor.returns("play", { game: gameFrom("4k4/9/9/2S6/9/9/4P4/9/4K4 b P 1") });
  await visitor.touch("*P 5e");
  await expect(visitor.caption()).toHaveText(/Two unpromoted pawns .* file 5/);
  await visitor.touch("5g 5e");
  await expect(visitor.caption()).toHaveText("The pawn on 5g does not move to 5e.");
  await visitor.touch("7d 7c");
  await visitor.answer(/Keep/);
  await expect(visitor.moves()).toHaveText([/S-7c=/]);
});

test("a lion captures twice, stops after one step, or captures in place", async ({ visitor }) => {
  const start = "k11/g11/12/12/12/5pp5/6N5/12/12/12/12/11K b - 1";
  await visitor.returns("play", { game: gameFrom(start, { variant: "chu" }) });
  for (const [second, spoken] of [
    ["7f", /6g to 6f, takes pawn, then to 7f, takes pawn$/],
    ["6f", /6g to 6f, takes pawn$/],
    ["6g", /6g to 6f, takes pawn, then to 6g$/],
  ] as const) {
    await visitor.touch("6g 6f");
    await expect(visitor.caption()).toContainText("second step");
    await (second === "6g" ? visitor.press("Capture and step back") : visitor.touch(second));
    await expect(visitor.moves()).toHaveText([spoken]);
    await visitor.press("Take back");
  }
});

test("touching a lion again cancels, and passing has a button", async ({ visitor, page }) => {
  const start = "k11/g11/12/12/12/12/6N5/12/12/12/12/11K b - 1";
  await visitor.returns("play", { game: gameFrom(start, { variant: "chu" }) });
  for (const touches of ["6g 6g", "6g 6f 6g"]) {
    await visitor.touch(touches);
    await expect(page.locator(".selected")).toHaveCount(0);
    await expect(visitor.status()).toHaveText("Black to move.");
  }
  await visitor.touch("6g 6f");
  await visitor.press("Pass the turn");
  await expect(visitor.status()).toHaveText("White to move.");
});

test("a double click or a held Enter does not answer the promotion dialog", async ({
  visitor,
  page,
}) => {
  await visitor.returns("play", { game: gameFrom("4k4/9/9/2S6/9/9/9/9/4K4 b - 1") });
  await visitor.touch("7d");
  await visitor.spot("7c").focus();
  await page.keyboard.down("Enter");
  await noticed(visitor);
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  // The second half of a double click, whether it lands on an answer or beside the dialog.
  await visitor
    .dialog()
    .getByRole("button", { name: /Promote/ })
    .hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.mouse.move(5, 300);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(visitor.dialog()).toBeVisible();
  await page.keyboard.press("Escape");

  // A second tap that the browser counts as a first one, straight after the dialog opens.
  await visitor.touch("7d");
  await visitor.spot("7c").evaluate(async (square: HTMLElement) => {
    square.click();
    await new Promise((resolve) => setTimeout(resolve));
    document.querySelector<HTMLElement>(".faces button")?.click();
  });
  await visitor.answer(/Keep/);
  await expect(visitor.moves()).toHaveText([/S-7c=/]);
});

test("a piece that drops either way up asks which", async ({ visitor }) => {
  const game = gameFrom("2k2/5/5/5/2K2 b S 1", { variant: "kyoto" });
  await visitor.returns("play", { game });
  await visitor.touch("*S 2c");
  await visitor.answer(/Bishop/);
  await visitor.sees("2c", "Black bishop");
});

test("any piece tells its name and its moves", async ({ visitor, page }) => {
  await page.goto("./");
  await visitor.touch("3a");
  await visitor.press("How does it move?");
  await expect(visitor.dialog()).toContainText("Steps one square forward or diagonally.");
  const diagram = page.getByRole("img", { name: "Moves of the silver general" });
  await expect(diagram.locator("circle")).toHaveCount(5);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("taps make a move, and no screen is wider than the phone", async ({ visitor, page }) => {
    await visitor.newGame("Neither", { Variant: "Chu shogi" });
    await visitor.spot("12i").tap();
    await visitor.spot("12h").tap();
    await visitor.sees("12h", "Black pawn");
    for (const screen of ["Play", "Daily", "Puzzle", "Study", "Editor", "Rules", "Shelf"]) {
      await visitor.go(screen);
      await expect(page).toHaveTitle(new RegExp(screen));
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});
