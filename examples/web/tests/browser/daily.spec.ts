// The daily game and puzzle, and their streaks.

import { expect, gameFrom, library, test } from "./visitor";

const DAY = 20_800;
const MATE_IN_ONE = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
const noonOf = (day: number) => (day + 0.5) * 86_400_000;

// In this zone, noon UTC is the next morning, so a page that used local dates would fail.
test.use({ timezoneId: "Pacific/Kiritimati" });
test.beforeEach(({ page }) => page.clock.setFixedTime(noonOf(DAY)));

test("the day's puzzle is solved against the solver's defence @main", async ({ visitor, page }) => {
  const solver = library();
  const { puzzle, plies } = solver.ask("daily", DAY);
  await page.goto("./#puzzle");
  await expect(visitor.status()).toHaveText(`Black to move and mate in ${plies}.`);
  for (let ply = 0; ply < plies; ply += 2) {
    await expect(visitor.moves()).toHaveCount(ply);
    const stored = await page.evaluate(() => localStorage.getItem("shogi.puzzle"));
    const line = {
      variant: "shogi",
      start: puzzle,
      moves: JSON.parse(`${stored}`)?.value.moves ?? [],
    };
    const [usi] = solver.ask("solve", line);
    const { legal } = solver.ask("view", line);
    const key = legal.find((it) => it.usi === usi);
    await visitor.touch(`${key?.from} ${key?.to}`);
    if (legal.filter((it) => it.from === key?.from && it.to === key.to).length > 1) {
      await visitor.answer(key?.promotes ? /Promote/ : /Keep/);
    }
  }
  await expect(visitor.status()).toHaveText("Checkmate. Solved!");
  await page.reload();
  await expect(visitor.status()).toHaveText("Checkmate. Solved!");
  await expect(page.getByText("Streak: 1 day")).toBeVisible();
});

test("a wrong move is refuted, and a slower mate is accepted", async ({ visitor, page }) => {
  const start = "4k4/9/4P4/9/9/9/9/9/9 b 2G2r2b2g4s4n4l17p 1";
  await visitor.returns("puzzle", {
    puzzle: { day: DAY, start, plies: 1, moves: [], wasShown: false },
  });
  await visitor.touch("*G 1i");
  await expect(visitor.status()).toHaveText("Every move must give check. Try again.");
  await visitor.touch("5c 5b");
  await visitor.answer(/Promote/);
  await expect(visitor.status()).toHaveText(/After Kx5b there is no mate\. Try again\./);

  const slower = {
    day: DAY,
    start: "8k/9/7+P1/9/9/9/9/9/9 b GL2r2b3g4s4n3l17p 1",
    plies: 1,
    moves: [],
    wasShown: false,
  };
  await visitor.returns("puzzle", { puzzle: slower });
  await visitor.touch("*L 1e");
  await expect(visitor.status()).toHaveText("Good. Keep checking.");
  await visitor.press("Solution");
  await visitor.answer("Show it");
  await expect(visitor.status()).toHaveText("Checkmate.");
  await expect(page.getByText("Streak: 0 days")).toBeVisible();
});

test("a futile interposition is not played, so the mate counts at once", async ({ visitor }) => {
  const start = "8k/9/6NG1/9/9/9/9/9/9 b Rr2b3g4s3n4l18p 1";
  await visitor.returns("puzzle", {
    puzzle: { day: DAY, start, plies: 1, moves: [], wasShown: false },
  });
  await visitor.touch("*R 9a");
  await expect(visitor.status()).toHaveText("Checkmate. Solved!");
});

test("a win extends the streak once, and a missed day ends it", async ({ visitor, page }) => {
  const streak = { day: DAY - 1, length: 4, best: 4 };
  await visitor.returns("daily", {
    daily: gameFrom(MATE_IN_ONE, { day: DAY, computer: ["white"] }),
    streaks: { game: streak, puzzle: streak },
  });
  await expect(visitor.button("Resign")).toBeVisible();
  await expect(page.getByRole("button", { name: /Take back|Hint/ })).toHaveCount(0);
  await visitor.touch("*G 5b");
  await expect(page.locator(".streak")).toHaveText("Streak: 5 days Best: 5");
  await page.reload();
  await expect(page.locator(".streak")).toHaveText("Streak: 5 days Best: 5");

  await page.clock.setFixedTime(noonOf(DAY + 3));
  await page.reload();
  await expect(page.locator(".streak")).toHaveText("Streak: 0 days Best: 5");
  await expect(page.getByText("Everyone plays White against Casual")).toBeVisible();
  await expect(visitor.moves()).toHaveText([/Black/]);
});

test("a game that midnight cut into can be finished", async ({ visitor, page }) => {
  const terms = { day: DAY - 1, computer: ["white"], moves: ["5i5h", "4a5a"], times: [null, null] };
  await visitor.returns("daily", { daily: gameFrom(MATE_IN_ONE.replace("4k4", "5k3"), terms) });
  await visitor.touch("*G 5b");
  await expect(visitor.status()).toContainText("Black wins");
  await visitor.press("Go on to today's game");
  await expect(page.getByText("Everyone plays Black")).toBeVisible();
  await expect(page.locator(".streak")).toHaveText("Streak: 1 day Best: 1");
});
