// The page as a visitor uses it. Any error on it, or request to another host, fails the test.

import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { Instance } from "../../page/library/instance";

export { expect };

/** The built module, outside the browser. */
export function library(): Instance {
  return new Instance(new WebAssembly.Module(readFileSync("dist/shogi.wasm")));
}

export class Visitor {
  constructor(readonly page: Page) {}

  spot = (spot: string) => this.page.locator(`[data-spot="${spot}"]`);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  field = (label: string) => this.page.getByLabel(label, { exact: true });
  status = () => this.page.getByRole("status");
  notice = () => this.page.getByRole("alert");
  dialog = () => this.page.getByRole("dialog");
  caption = () => this.page.locator(".caption");
  moves = () => this.page.getByRole("list", { name: "Moves" }).getByRole("listitem");

  press = (name: string) => this.button(name).click();
  answer = (name: string | RegExp) => this.dialog().getByRole("button", { name }).click();
  choose = (name: string) => this.page.getByRole("radio", { name, exact: true }).check();
  go = (screen: string) => this.page.getByRole("link", { name: screen, exact: true }).click();
  sees = (spot: string, what: string) =>
    expect(this.spot(spot)).toHaveAttribute("aria-label", new RegExp(what));

  /** Clicks each of some spots, as in `7g 7f *P 5e`. */
  async touch(spots: string) {
    for (const spot of spots.split(" ")) await this.spot(spot).click();
  }

  async drag(from: string, to: string) {
    await this.spot(from).hover();
    await this.page.mouse.down();
    await this.spot(to).hover();
    await this.page.mouse.up();
  }

  /** Opens `screen` with `values` stored, as an earlier visit would have left them. */
  async returns(screen: string, values: Record<string, unknown>) {
    const items = Object.entries(values).map(([name, value]) => [
      `shogi.${name}`,
      typeof value === "string" ? value : JSON.stringify({ version: 1, value }),
    ]);
    await this.page.goto("icon.svg");
    await this.page.evaluate((it) => Object.assign(localStorage, Object.fromEntries(it)), items);
    await this.page.goto(`./#${screen}`);
  }

  async newGame(computer: string, selections: Record<string, string> = {}) {
    await this.page.goto("./");
    await this.press("New game");
    await this.choose(computer);
    for (const [label, option] of Object.entries(selections)) {
      await this.field(label).selectOption(option);
    }
    await this.press("Start");
  }

  async paste(text: string) {
    await this.press("Open");
    await this.page.getByRole("textbox", { name: "Or its text" }).fill(text);
    await this.press("Open the text");
  }
}

/** A stored game from `start`, between two people unless `terms` say otherwise. */
export function gameFrom(start: string, terms: object = {}) {
  const untimed = { control: null, times: [], thinking: 0 };
  const players = { computer: [], level: 1, seed: 1 };
  return { variant: "shogi", start, moves: [], call: null, ...players, ...untimed, ...terms };
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    page.on("request", (it) => it.url().includes(`${baseURL}`) || faults.push(it.url()));
    await use(new Visitor(page));
    expect(faults).toEqual([]);
  },
});
