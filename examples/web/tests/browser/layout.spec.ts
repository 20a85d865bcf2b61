// What is on screen together on a phone, upright and on its side, in both languages.

import { expect, gameFrom, test } from "./visitor";

const SIZES = [
  [320, 568],
  [375, 553],
  [390, 720],
  [568, 320],
  [844, 390],
] as const;
const FULL_HANDS = "4k4/9/9/9/9/9/9/9/4K4 b RBGSNL3Prbgsnl3p 1";
const LONG_NAMES = `[Sente "${"Wolfeschlegelstein ".repeat(3)}"]\n[Gote "名前の長い後手の対局者九段"]\n{A comment} 1. P-7f *`;

/** What must be in view on each screen, besides the board and the seats. */
const FOREMOST = {
  play: ".status",
  daily: ".status",
  puzzle: ".status",
  study: ".replay, .comment",
  editor: ".palette",
};

for (const locale of ["en", "ja"]) {
  test.describe(locale, () => {
    test.use({ locale, hasTouch: true });

    test("the board, the hands, the clocks and the status fit", async ({ visitor, page }) => {
      const control = { main: 3_600_000, byoyomi: 30_000, increment: 0 };
      await visitor.returns("play", {
        game: gameFrom(FULL_HANDS, { control, computer: ["white"] }),
        study: { document: { format: "psn", text: LONG_NAMES }, node: 0 },
      });
      for (const [screen, foremost] of Object.entries(FOREMOST)) {
        await page.goto(`./#${screen}`);
        await expect(page.locator(`a[href="#${screen}"][aria-current]`)).toBeVisible();
        for (const [width, height] of SIZES) {
          await page.setViewportSize({ width, height });
          const faults = await page.evaluate((selector) => {
            const boxes = (it: string) =>
              [...document.querySelectorAll(it)].map((element) => {
                const { left, right, top, bottom } = element.getBoundingClientRect();
                return {
                  name: element.className || element.textContent,
                  element,
                  left,
                  right,
                  top,
                  bottom,
                };
              });
            const panel = document.querySelector(".panel")?.getBoundingClientRect().bottom ?? 0;
            const floor = (it: Element) =>
              Math.min(innerHeight, it.closest(".panel") ? panel : Infinity);
            const hidden = boxes(`.board, .seat, .caption, header > *, ${selector}`).filter(
              (it) =>
                it.left < -1 ||
                it.top < -1 ||
                it.right > innerWidth + 1 ||
                it.bottom > floor(it.element) + 1,
            );
            const words = boxes("nav a:not(:last-child) span");
            const crowded = words.filter(
              (it, index) => it.right + 5 > (words[index + 1]?.left ?? Infinity),
            );
            const spilt = boxes(".player, .clock, .hand, .panel").filter(
              ({ element }) => element.scrollWidth > element.clientWidth + 2,
            );
            return [...hidden, ...crowded, ...spilt].map((it) => it.name);
          }, foremost);
          expect(faults, `${screen} at ${width}x${height}`).toEqual([]);
        }
      }
    });
  });
}

test.describe("at 320x568", () => {
  test.use({ viewport: { width: 320, height: 568 } });

  test("the comment box grows with its text", async ({ visitor, page }) => {
    await page.goto("./#study");
    const comment = visitor.field("Comment");
    await comment.fill("One\nTwo\nThree\nFour\nFive");
    await expect
      .poll(() => comment.evaluate((it) => it.scrollHeight - it.clientHeight))
      .toBeLessThan(2);
  });

  test("an error shows the faulty move of a long line", async ({ visitor, page }) => {
    await page.goto("./#study");
    await visitor.paste(
      `position startpos moves ${"2h3h 8b7b 3h2h 7b8b ".repeat(2)}7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 9i9a 1a1b`,
    );
    const fault = visitor.dialog().locator("mark");
    await expect(fault).toHaveText("9i9a");
    await expect(fault).toBeInViewport({ ratio: 1 });
  });
});
