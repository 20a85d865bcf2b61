// What the page takes from the libraries: Japanese, links, names, mistakes and each variant's rules.

import { expect, gameFrom, test } from "./visitor";

const MINO =
  "position startpos moves 7g7f 8c8d 2h6h 8d8e 8h7g 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 6a5b 3i3h 1c1d 6i5h";

test.describe("in a Japanese browser", () => {
  test.use({ locale: "ja-JP" });

  test("every screen and message is in Japanese, until English is chosen", async ({
    visitor,
    page,
  }) => {
    await visitor.returns("play", { game: gameFrom("4k4/9/9/9/9/9/4P4/9/4K4 b P 1") });
    await visitor.touch("*P 5e");
    await expect(visitor.caption()).toHaveText("二歩です。");
    await visitor.touch("5g 5f");
    await expect(visitor.field("指し手")).toContainText("▲５六歩");
    for (const screen of ["対局", "今日", "詰将棋", "検討", "編集", "ルール", "保存棚"]) {
      await visitor.go(screen);
      await expect(page).toHaveTitle(`${screen} · 将棋`);
      const labels = await page
        .locator("[aria-label]")
        .evaluateAll((all) => all.map((it) => it.ariaLabel));
      const text = `${await page.locator("main").innerText()} ${labels}`;
      // Only the names of keys, and SFEN, have two small letters in a row.
      expect(
        text.replace(/Enter|Space|Escape|\S+\/\S+ [bw] \S+/g, "").match(/[a-z]{2,}/g),
        screen,
      ).toBeNull();
    }
    await visitor.go("検討");
    await visitor.press("開く");
    await page
      .getByRole("textbox", { name: "または棋譜のテキスト" })
      .fill("position startpos moves 7g7e");
    await visitor.press("テキストを開く");
    await expect(page.locator("dialog .refusal")).toContainText("歩兵");
    await visitor.press("閉じる");
    await visitor.press("設定");
    await visitor.choose("English");
    await visitor.press("Close");
    await visitor.sees("7g", "Black pawn");
  });
});

test("headers are edited, and name the file", async ({ visitor, page }) => {
  await visitor.studies("position startpos moves 7g7f");
  await visitor.press("Players and date");
  await visitor.dialog().getByLabel("Black").pressSequentially("Ann Lee");
  await visitor.dialog().getByLabel("White").fill("../羽生");
  await visitor.field("Date").fill("2024/05/01");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Black" })).toContainText("Ann Lee");
  await visitor.press("Save");
  const [file] = await Promise.all([page.waitForEvent("download"), visitor.press("Download")]);
  expect(file.suggestedFilename()).toBe("2024-05-01_Ann-Lee_羽生.psn");
});

test("a link opens a game at its move, or a position, in another browser @main", async ({
  visitor,
  page,
}) => {
  const follow = async () => {
    await visitor.press("Link");
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    expect(new URL(link).search).toBe("");
    await page.goto("icon.svg");
    await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
    await page.goto(link);
    return link;
  };
  await visitor.studies("1. P-7f P-3d (1... P-8d {居飛車 & more})");
  await visitor.press("Variation: White pawn 8c to 8d");
  const link = await follow();
  await expect(visitor.field("Comment")).toHaveValue("居飛車 & more");
  // Firefox also logs the fault that the page reports.
  visitor.expects(/without reaching the stream end/);
  await page.goto(link.replace(/.{8}&move/, "&move"));
  await expect(visitor.dialog()).toContainText("cut short or damaged");
  await visitor.press("Close");

  await visitor.go("Editor");
  await visitor.field("Variant").selectOption("Minishogi");
  await visitor.touch("5d 5d");
  await follow();
  await expect(visitor.field("SFEN")).toHaveValue("rbsgk/4p/5/+P4/KGSBR b - 1");
});

test("openings and castles are named in Study and in Play", async ({ visitor }) => {
  await visitor.studies(MINO);
  await visitor.press("Go to last move");
  await expect(visitor.field("Openings and castles")).toContainText(/Fourth-File Rook, .*Mino/);
  await visitor.press("Play on from here");
  await visitor.choose("Neither");
  await visitor.answer("Start");
  await expect(visitor.button("Resign")).toBeVisible();
  await expect(visitor.field("Openings and castles")).toContainText("Fourth-File Rook");
});

test("a blunder is marked in the move list, with the better move", async ({ visitor, page }) => {
  await visitor.studies("position startpos moves 7g7f 3c3d 8h4d 2b4d");
  await visitor.press("Analyse");
  await visitor.moves().nth(3).getByRole("img", { name: "blunder" }).click();
  await expect(page.locator(".advice")).toContainText("Blunder. Better was");
});

test("a click on the graph lands on the move under it", async ({ visitor, page }) => {
  await visitor.studies(`position startpos moves ${"2h3h 8b7b 3h2h 7b8b ".repeat(50)}`);
  await visitor.press("Analyse");
  const graph = page.getByRole("img", { name: /Score graph/ });
  const { width } = (await graph.boundingBox()) ?? { width: 0 };
  for (const ply of [4, 100, 196]) {
    await graph.click({ position: { x: (width * ply) / 200, y: 30 } });
    await expect(page.locator("[aria-current=true] .number")).toHaveText(`${ply}`);
  }
});

test("the rules are each variant's own", async ({ visitor, page }) => {
  const topics = page.locator(".topics").first();
  await page.goto("./#rules");
  await expect(topics).toContainText("Black needs 28 points");
  for (const [variant, rule] of [
    ["Minishogi", "4 times, Black loses"],
    ["Dobutsu shogi", "lion stands unattacked on the far rank"],
    ["Chu shogi", "may not capture a protected lion"],
  ] as const) {
    await visitor.field("Variant").selectOption(variant);
    await expect(topics).toContainText(rule);
    await expect(topics).not.toContainText("28 points");
  }
});

test("in annan a piece's help shows the move that it borrows", async ({ visitor }) => {
  await visitor.returns("play", {
    game: gameFrom("4k4/9/9/9/9/9/P8/R8/4K4 b - 1", { variant: "annan" }),
  });
  await visitor.touch("9g");
  await visitor.press("How does it move?");
  await expect(visitor.dialog()).toContainText("the pawn moves as the rook behind it");
  await expect(visitor.dialog()).toContainText("Slides any distance along a file or rank.");
});

test.describe("after one visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("the page and its engine work without the server @main", async ({ visitor, page }) => {
    const host = await visitor.ownHost();
    await page.goto(host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.close();
    await page.goto("about:blank");
    await page.goto(`${host.url}index.html?again#play`);
    await visitor.touch("7g 7f");
    await expect(visitor.moves()).toHaveCount(2);
  });
});
