// The page as a visitor uses it. Any error on it, or request to another host, fails the test.

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { Instance } from "../../page/library/instance";

export { expect };

/** The built module, outside the browser. */
export function library(): Instance {
  return new Instance(new WebAssembly.Module(readFileSync("dist/shogi.wasm")));
}

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};

export class Visitor {
  constructor(
    readonly page: Page,
    private readonly faults: string[] = [],
    private readonly expected: RegExp[] = [],
  ) {
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    page.on(
      "request",
      (it) => /^(blob:)?http:..127\.0\.0\.1:|^data:/.test(it.url()) || faults.push(it.url()),
    );
  }

  /** Allows an error that the test causes on purpose. */
  expects = (fault: RegExp) => this.expected.push(fault);
  surprises = () => this.faults.filter((fault) => !this.expected.some((it) => it.test(fault)));

  /** A square as in `7g` or `e2`, or a piece in hand. */
  spot = (spot: string) =>
    this.page.locator(
      /^[a-z]/.test(spot) ? `[data-spot][aria-label^="${spot},"]` : `[data-spot="${spot}"]`,
    );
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

  /** Opens `screen` with `values` stored, as a visit to version 1 would have left them. */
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

  async secondTab(screen: string) {
    const other = new Visitor(await this.page.context().newPage(), this.faults, this.expected);
    await other.page.goto(`./#${screen}`);
    await expect(other.page.locator("main")).toBeVisible();
    return other;
  }

  /** Fills `localStorage` to its last character. */
  fillStore = () =>
    this.page.evaluate(() => {
      let filling = "";
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem("filling", filling + "x".repeat(size));
          filling += "x".repeat(size);
        } catch {}
      }
    });

  /** Serves the page from a subfolder on loopback, until the test takes the server away. */
  async ownHost() {
    const server = createServer((request, response) => {
      const name = request.url?.replace("/shogi/", "") || "index.html";
      if (!readdirSync("dist").includes(name)) return response.writeHead(404).end();
      response.writeHead(200, {
        "content-type": TYPES[extname(name)] ?? "",
        "cache-control": "no-store",
      });
      response.end(readFileSync(`dist/${name}`));
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/shogi/`;
    return { url, close: () => server.close().closeAllConnections() };
  }

  async studies(text: string) {
    await this.page.goto("./#study");
    await this.paste(text);
    await expect(this.dialog()).toBeHidden();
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
  visitor: async ({ page }, use) => {
    const visitor = new Visitor(page);
    await use(visitor);
    expect(visitor.surprises()).toEqual([]);
  },
});
