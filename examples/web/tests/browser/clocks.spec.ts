// A timed game across reloads, two windows, and an engine that fails to load.

import { expect, gameFrom, test } from "./visitor";

const START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const timed = (main: number, terms = {}) =>
  gameFrom(START, { control: { main, byoyomi: 0, increment: 0 }, ...terms });

test("pause and rotation outlast a reload and another screen", async ({ visitor, page }) => {
  await page.clock.install();
  await visitor.returns("play", { game: timed(600_000) });
  await visitor.press("Pause");
  await visitor.press("Rotate the board");
  const clock = await visitor.field("Black's clock").textContent();
  await visitor.go("Rules");
  await visitor.go("Play");
  await page.reload();
  await expect(visitor.status()).toHaveText("Paused.");
  await page.clock.fastForward(3_600_000);
  await visitor.touch("7g 7f");
  await expect(visitor.status()).toHaveText("Paused.");
  await expect(visitor.field("Black's clock")).toHaveText(`${clock}`);
  await expect(page.getByRole("grid").getByRole("button").first()).toHaveAccessibleName(/^1i/);
});

test("in two windows a selection stays, and time is counted once", async ({ visitor }) => {
  await visitor.returns("play", { game: timed(3_600_000) });
  const began = Date.now();
  await expect(visitor.status()).toBeVisible();
  const other = await visitor.secondTab("play");
  const used = async () => {
    const [minutes, seconds] = `${await visitor.field("Black's clock").textContent()}`.split(":");
    return 3600 - 60 * Number(minutes) - Number(seconds);
  };
  await visitor.touch("7g");
  await other.touch("2g");
  const before = await used();
  await expect.poll(used).toBeGreaterThan(before + 4);
  // The page had been running for a moment before `began`.
  expect(await used()).toBeLessThan((Date.now() - began) / 1000 + 1.5);
  await other.sees("2g", "selected");
  await visitor.touch("7f");
  await other.sees("7f", "Black pawn");
  await other.touch("3c 3d");
  await expect(visitor.moves()).toHaveCount(2);
});

test("an engine that fails to load stops its clock, and can be tried again", async ({
  visitor,
  page,
}) => {
  await page.clock.install();
  const broken = { contentType: "text/javascript", body: "syntax error" };
  await page.route("**/worker.js", (route) => route.fulfill(broken));
  visitor.expects(/Unexpected identifier/);
  await visitor.returns("play", { game: timed(600_000, { computer: ["black"] }) });
  await expect(visitor.status()).toContainText("The engine could not be started.");
  await page.clock.fastForward(3_600_000);
  await expect(visitor.field("Black's clock")).toHaveText("10:00");

  // One more failure is overcome without the user's help.
  await page.unrouteAll();
  await page.route("**/worker.js", (route) => route.fulfill(broken), { times: 1 });
  await visitor.press("Try again");
  await expect(visitor.status()).toHaveText("Your move.");
});
