// Opening, replaying, changing, analysing and saving records.

import { readFileSync } from "node:fs";
import { expect, test, type Visitor } from "./visitor";

const KIF = "tests/browser/variations.kif";

async function openKif(visitor: Visitor) {
  await visitor.page.goto("./#study");
  await visitor.press("Open");
  await visitor.field("A file").setInputFiles(KIF);
  await expect(visitor.moves()).toHaveCount(6);
}

test("a Shift_JIS KIF is replayed, and play resumes from a variation @main", async ({
  visitor,
  page,
}) => {
  await openKif(visitor);
  await expect(page.getByRole("region", { name: "White" })).toContainText("後手の人");
  await visitor.field("Replay speed").selectOption("Fast");
  await visitor.press("Replay");
  await expect(visitor.status()).toHaveText("White wins by resignation.");
  await visitor.sees("2b", "White silver");
  await visitor.press("Go to first move");
  await visitor.sees("2b", "White bishop");

  await visitor.press("Variation: White pawn 8c to 8d");
  await visitor.press("Go to previous move");
  await visitor.press("Go to last move");
  await visitor.sees("6h", "Black silver");
  await page.keyboard.press("ArrowLeft");
  await visitor.sees("6h", "empty");

  await visitor.press("Play on from here");
  await visitor.answer("Start");
  await visitor.touch("2g 2f");
  await expect(visitor.moves()).toHaveText([/P-7f/, /P-8d/, /P-2f/, /White/]);
});

test("text from a record stays text", async ({ visitor, page }) => {
  await openKif(visitor);
  await visitor.press("Go to next move");
  await expect(visitor.field("Comment")).toHaveValue("角道を開ける。<b>表</b>");
  await expect(page.getByRole("region", { name: "Black" })).toContainText("<img src=x");
  await expect(page.locator("img")).toHaveCount(0);
});

test("comments and new variations are kept, and saved in Shift_JIS", async ({ visitor, page }) => {
  await openKif(visitor);
  await visitor.touch("2g 2f");
  await visitor.field("Comment").pressSequentially("居飛車 {ok} ");
  await visitor.press("Make main line");
  await page.reload();
  await expect(visitor.field("Comment")).toHaveValue("居飛車 {ok} ");
  await visitor.press("Delete from here");
  await visitor.press("Undo");
  await visitor.press("Settings");
  await visitor.choose("▲７六歩");
  await visitor.press("Close");
  await expect(visitor.moves().last()).toContainText("▲２六歩");

  await visitor.press("Save");
  await visitor.field("Format").selectOption("CSA");
  await expect(visitor.dialog()).toContainText("dropped the variations");
  await visitor.field("Format").selectOption("KIF (Shift_JIS)");
  const [file] = await Promise.all([page.waitForEvent("download"), visitor.press("Download")]);
  const text = new TextDecoder("shift_jis").decode(readFileSync(await file.path()));
  expect(text).toMatch(/1 ２六歩\(27\).*\*居飛車 \{ok\}.*変化：1手.*変化：2手/s);
});

test("a bad file shows its error and leaves the record alone", async ({ visitor }) => {
  await openKif(visitor);
  await visitor.paste("position startpos moves 7g7f 3c3e");
  await expect(visitor.dialog()).toContainText("Line 1, column 30: the pawn on 3c does not move");
  await visitor.press("Close");
  await visitor.press("Open");
  const huge = { name: "huge.kif", mimeType: "text/plain", buffer: Buffer.alloc(2 ** 22 + 1) };
  await visitor.field("A file").setInputFiles(huge);
  await expect(visitor.dialog()).toContainText("up to 4 MB");
  await visitor.press("Close");
  await expect(visitor.moves()).toHaveCount(6);
});

test("a post is pasted, and one of a dropped file's games is chosen", async ({ visitor, page }) => {
  await page.goto("./");
  await expect(visitor.status()).toBeVisible();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", 'Hi! [shogivariant][FEN "Mini"] d5c5 [/shogivariant]');
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(visitor.moves()).toHaveText(["Start", /P-5c/]);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const games = "position startpos moves 7g7f\nposition startpos moves 2g2f 8c8d\n";
    dataTransfer.items.add(new File([games], "two.usi"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await visitor.answer(/2 moves/);
  await expect(visitor.moves()).toHaveText(["Start", /P-2f/, /P-8d/]);
});

test("a post that fits no rules can still be replayed", async ({ visitor, page }) => {
  await page.goto("./#study");
  await visitor.paste('[shogivariant][FEN "-K-/(gox90).(rox270)/-k-"] b3b1x=(gox) [/shogivariant]');
  await visitor.answer("Replay the post without rules");
  await visitor.answer("Go to next move");
  const picture = page.getByRole("img", { name: "The board after 1 of 1 turns" });
  await expect(picture).not.toHaveJSProperty("naturalWidth", 0);
});

test("analysis shows lines and a graph, and follows the board @main", async ({ visitor, page }) => {
  const lines = page.getByRole("list", { name: "Best lines" }).getByRole("listitem");
  await page.goto("./#study");
  await visitor.paste("position startpos moves 7g7f 6a7b 8h3c+ 4a4b 3c4b 5a6a");
  await visitor.press("Analyse");
  await expect(lines).toHaveCount(3);
  await expect(page.getByText(/Depth \d+ · [\d,]+ nodes/)).toBeVisible();
  await expect(page.getByRole("img", { name: "Score graph: 7 of 7 positions" })).toBeVisible();
  await visitor.press("Go to last move");
  await expect(lines.first()).toContainText("Black wins in 1");
  await lines.first().click();
  await expect(visitor.status()).toHaveText("Black wins by checkmate.");
});

test("typing a comment stays in the variation", async ({ visitor }) => {
  await visitor.studies("1. P-7f P-3d (1... P-8d 2. S-6h) 2. P-2f");
  await visitor.press("Variation: White pawn 8c to 8d");
  await visitor.press("Go to previous move");
  await visitor.field("Comment").pressSequentially("Or");
  await visitor.press("Go to last move");
  await visitor.sees("6h", "Black silver");
});
