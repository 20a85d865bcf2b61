// Nothing that the user made is lost: the shelf, undo and redo, two tabs, and a full store.

import { expect, test, type Visitor } from "./visitor";

const GAME = "position startpos moves 7g7f 3c3d 2g2f 8c8d";
const MINI = "rbsgk/4p/5/P4/KGSBR w - 1";
const PROBLEM = "4k4/9/4P4/9/9/9/9/9/9 b G 1";

async function annotate(visitor: Visitor, comment: string) {
  await visitor.studies(GAME);
  await visitor.field("Comment").fill(comment);
}

const replacements: Record<string, (visitor: Visitor) => Promise<unknown>> = {
  "Study or save": async (visitor) => {
    await visitor.go("Play");
    await visitor.press("Study or save");
  },
  Open: (visitor) => visitor.paste("position startpos"),
  "a paste": ({ page }) =>
    page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "position startpos");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }),
  New: async (visitor) => {
    await visitor.press("New");
    await visitor.answer("Start");
  },
};

test("a study stays on the shelf, whatever takes its place @main", async ({
  visitor,
  page,
  browserName,
}) => {
  await annotate(visitor, "Mine");
  for (const [name, replace] of Object.entries(replacements)) {
    // Firefox empties the clipboard of an event that a script makes.
    if (name === "a paste" && browserName === "firefox") continue;
    await replace(visitor);
    await expect(visitor.field("Comment"), name).toHaveValue("");
    await page.reload();
    await visitor.go("Shelf");
    await visitor.press("Black – White, 4 moves");
    await expect(visitor.field("Comment"), name).toHaveValue("Mine");
  }
});

test("a game stays on the shelf, where it is named, resumed and deleted", async ({
  visitor,
  page,
}) => {
  await page.clock.setFixedTime("2026-03-04T12:00Z");
  await visitor.newGame("Neither");
  await visitor.touch("7g 7f");
  await visitor.newGame("Neither", { Variant: "Minishogi" });
  await visitor.go("Shelf");
  const rows = page.getByRole("region", { name: "Games" }).getByRole("listitem");
  await expect(rows).toHaveText([/Shogi, Black – White, 1 move, unfinished.*4 Mar 2026/]);
  await visitor.press("Rename");
  await visitor.field("Name").fill("With Ann");
  await visitor.answer("Rename");
  await page.reload();
  await visitor.press("With Ann");
  await visitor.touch("3c 3d");
  await expect(visitor.moves()).toHaveCount(2);

  await visitor.go("Shelf");
  await visitor.press("Delete");
  await visitor.answer("Cancel");
  await expect(rows).toHaveCount(1);
  await visitor.press("Delete");
  await visitor.answer("Delete");
  await expect(rows).toHaveCount(0);
});

test("a double click deletes once, and undo and redo outlast a reload @main", async ({
  visitor,
  page,
}) => {
  await visitor.studies(GAME);
  await visitor.press("Go to last move");
  await visitor.field("Comment").pressSequentially("Calm");
  await visitor.button("Delete from here").dblclick();
  await expect(visitor.moves()).toHaveCount(4);
  await visitor.press("Delete from here");
  await page.reload();
  await expect(visitor.moves()).toHaveCount(3);
  await visitor.press("Undo");
  await page.keyboard.press("Control+z");
  await expect(visitor.moves()).toHaveCount(5);
  await expect(visitor.field("Comment")).toHaveValue("Calm");
  await visitor.press("Undo");
  await expect(visitor.field("Comment")).toHaveValue("");
  await expect(visitor.button("Undo")).toBeDisabled();
  await visitor.press("Redo");
  await expect(visitor.field("Comment")).toHaveValue("Calm");
});

test("a double tap deletes once, though each tap counts as a first click", async ({
  visitor,
  page,
}) => {
  await visitor.studies(GAME);
  await visitor.press("Go to last move");
  // The pause after a press lasts until the test ends it, however slow the machine is.
  const session = await page.context().newCDPSession(page);
  await session.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await visitor.press("Delete from here");
  await page.mouse.down();
  await page.mouse.up();
  await expect(visitor.moves()).toHaveCount(4);
  await session.send("Animation.setPlaybackRate", { playbackRate: 1 });
  await visitor.press("Delete from here");
  await expect(visitor.moves()).toHaveCount(3);
});

test("an editor position comes back after Clear, Reset, a variant or Edit position", async ({
  visitor,
  page,
}) => {
  const sfen = visitor.field("SFEN");
  await page.goto("./#editor");
  await sfen.fill(PROBLEM);
  for (const wipe of [
    () => visitor.press("Clear"),
    () => visitor.press("Reset"),
    () => visitor.field("Variant").selectOption("Minishogi"),
  ]) {
    await wipe();
    await expect(sfen).not.toHaveValue(PROBLEM);
    await page.reload();
    await visitor.press("Undo");
    await expect(sfen).toHaveValue(PROBLEM);
  }
  await visitor.go("Study");
  await visitor.press("Edit position");
  await visitor.sees("7g", "Black pawn");
  await visitor.go("Shelf");
  await visitor.press(`Shogi: ${PROBLEM}`);
  await expect(sfen).toHaveValue(PROBLEM);
});

test("a second tab opens its own study and position", async ({ visitor, page }) => {
  await page.goto("./#editor");
  await visitor.field("Variant").selectOption("Minishogi");
  await visitor.field("SFEN").fill(MINI);
  await annotate(visitor, "First tab");

  const other = await visitor.secondTab("study");
  await expect(other.field("Comment")).toHaveValue("First tab");
  await other.field("Comment").fill("Both tabs");
  await expect(visitor.field("Comment")).toHaveValue("Both tabs");
  await other.paste("position startpos moves 5g5f");
  await expect(other.moves()).toHaveCount(2);
  await other.press("Edit position");
  await other.press("Clear");

  await page.reload();
  await expect(visitor.field("Comment")).toHaveValue("Both tabs");
  await visitor.press("Undo");
  await expect(visitor.field("Comment")).toHaveValue("First tab");
  await visitor.go("Editor");
  await expect(visitor.field("SFEN")).toHaveValue(MINI);
});

test("the Open dialog keeps text that has an error", async ({ visitor, page }) => {
  const text = `${GAME} 2f2d`;
  await page.goto("./#study");
  await visitor.paste(text);
  await expect(visitor.dialog().locator("mark")).toHaveText("2f2d");
  await expect(page.getByRole("textbox", { name: "Or its text" })).toHaveValue(text);
  await visitor.press("Close");
  await visitor.press("Open");
  await expect(page.getByRole("textbox", { name: "Or its text" })).toHaveValue(text);
});

test("typing a comment stops the replay", async ({ visitor, page }) => {
  await page.clock.install();
  await visitor.studies(GAME);
  await visitor.field("Replay speed").selectOption("Slow");
  await visitor.press("Replay");
  await visitor.field("Comment").pressSequentially("One ");
  await page.clock.runFor(6000);
  await visitor.field("Comment").pressSequentially("thought");
  await expect(visitor.field("Comment")).toHaveValue("One thought");
  await expect(page.getByRole("img", { name: "has a comment" })).toHaveCount(1);
});

test.describe("with a full store, on a phone", () => {
  test.use({ viewport: { width: 320, height: 568 } });

  test("the warning is in view, a reload loses nothing, and making room saves", async ({
    visitor,
    page,
  }) => {
    await visitor.studies("position startpos moves 5g5f");
    await visitor.field("Comment").fill("Old".repeat(200));
    await annotate(visitor, "Short");
    await visitor.fillStore();
    await visitor.field("Comment").fill("Short, and now a little longer");
    await visitor.button("Edit position").scrollIntoViewIfNeeded();
    await expect(page.locator(".warning")).toBeInViewport({ ratio: 1 });

    const questions: string[] = [];
    page.on("dialog", (it) => questions.push(it.type()) && it.accept());
    await page.reload();
    expect(questions).toEqual(["beforeunload"]);
    await expect(visitor.field("Comment")).toHaveValue("Short, and now a little longer");

    await visitor.go("Download or make room");
    await page.getByRole("listitem").filter({ hasText: "1 move" }).getByText("Delete").click();
    await visitor.answer("Delete");
    await expect(page.locator(".warning")).toHaveCount(0);
    const other = await visitor.secondTab("study");
    await expect(other.field("Comment")).toHaveValue("Short, and now a little longer");
  });
});
