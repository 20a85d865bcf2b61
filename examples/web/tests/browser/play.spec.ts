// Games: the computer, the clocks, the endings and the settings.

import { expect, gameFrom, test } from "./visitor";

test("the computer replies, gives a hint, and both plies are taken back @main", async ({
  visitor,
  page,
}) => {
  await page.goto("./");
  await visitor.touch("7g 7f");
  await expect(visitor.moves()).toHaveCount(2);
  await visitor.press("Hint");
  await expect(page.locator(".advice")).toContainText("Try");
  await expect(page.locator(".hinted")).toHaveCount(2);
  await visitor.press("Take back");
  await expect(visitor.moves()).toHaveCount(0);
  await visitor.press("Offer draw");
  await expect(visitor.notice()).toContainText("declines");
  await visitor.press("Resign");
  await visitor.answer("Resign");
  await expect(visitor.status()).toHaveText("White wins by resignation.");
});

test("the computer gives a handicap and moves first", async ({ visitor, page }) => {
  await visitor.newGame("White", { Handicap: "2-piece", Level: "6. Master" });
  await expect(visitor.moves()).toHaveText([/White/]);
  await expect(page.getByRole("button", { name: /White (rook|bishop)/ })).toHaveCount(0);
});

test("the computer plays itself until it is paused", async ({ visitor }) => {
  await visitor.newGame("Both", { Variant: "Tori shogi" });
  await expect(visitor.moves().nth(1)).toBeVisible();
  await visitor.press("Pause");
  await expect(visitor.status()).toHaveText("Paused.");
});

test("a player who outlasts the byoyomi loses on time", async ({ visitor, page }) => {
  await page.goto("./");
  await visitor.press("New game");
  await visitor.choose("Byoyomi");
  await visitor.field("Minutes each").fill("0");
  await visitor.field("Seconds a move").fill("1");
  await visitor.press("Start");
  await expect(visitor.status()).toHaveText("White wins on time.");
});

test("blitz adds its increment to the time that is left", async ({ visitor, page }) => {
  await page.clock.install({ time: 0 });
  await page.goto("./");
  await visitor.press("New game");
  await page.clock.pauseAt(3_600_000);
  await visitor.choose("Neither");
  await visitor.choose("Blitz");
  await visitor.press("Start");
  await expect(visitor.field("Black's clock")).toContainText("3:00");
  await page.clock.fastForward(10_000);
  await visitor.touch("7g 7f");
  await expect(visitor.field("Black's clock")).toContainText("2:52");
});

test("a declaration wins if it is true, and is explained if it is not", async ({ visitor }) => {
  const start = "RRBBK4/GGGGSS3/9/9/9/9/9/9/4k4 b 2P 1";
  await visitor.returns("play", { game: gameFrom(start.replace("2P", "P")) });
  await visitor.press("Declare");
  await expect(visitor.notice()).toContainText("27 points, and 28 are needed");
  await visitor.press("Offer draw");
  await visitor.answer("Agree");
  await expect(visitor.status()).toHaveText("Draw by agreement.");

  await visitor.returns("play", { game: gameFrom(start) });
  await visitor.press("Declare");
  await expect(visitor.status()).toHaveText("Black wins by entering-king declaration.");
});

test("the board rotates, and follows the settings", async ({ visitor, page }) => {
  await page.goto("./");
  await visitor.press("Rotate the board");
  await expect(page.getByRole("grid").getByRole("button").first()).toHaveAccessibleName(/^1i/);
  await expect(visitor.spot("5i").locator(".turned")).toHaveText("玉K");
  await visitor.press("Settings");
  await visitor.choose("Western");
  await expect(visitor.spot("5i")).toHaveText("K");
  await page.getByRole("group", { name: "Coordinates" }).getByLabel("Off").check();
  await expect(page.locator(".files")).toHaveCount(0);
});

test("a move makes a sound unless that is turned off", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    AudioBufferSourceNode.prototype.start = () => document.body.append("♪");
  });
  const sounds = async () => (await page.locator("body").textContent())?.match(/♪/g)?.length;
  const setSound = async (state: string) => {
    await visitor.press("Settings");
    await page.getByRole("group", { name: "Move sound" }).getByLabel(state).check();
    await visitor.press("Close");
  };
  await visitor.newGame("Neither");
  await setSound("Off");
  await visitor.touch("7g 7f");
  await setSound("On");
  await visitor.touch("3c 3d");
  await expect.poll(sounds).toBe(1);
});
