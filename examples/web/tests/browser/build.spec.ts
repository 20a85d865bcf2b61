// The built folder: its size, its independence of the host, and its engine's results.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chooseTogether, type Searcher } from "../../page/library/team";
import { expect, library, test } from "./visitor";

test("the folder is under 3 MB compressed", () => {
  const sizes = readdirSync("dist").map((name) => gzipSync(readFileSync(`dist/${name}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(3_000_000);
});

test("it works from a subfolder of a host that sends no headers", async ({ visitor, context }) => {
  await context.route("**/*", (route) => {
    const [, name] = route.request().url().split("/games/shogi/");
    if (name === undefined) return route.abort();
    const path = `dist/${name || "index.html"}`;
    return route.fulfill(name.endsWith(".wasm") ? { body: readFileSync(path) } : { path });
  });
  await visitor.page.goto("games/shogi/");
  await visitor.touch("7g 7f");
  await expect(visitor.moves()).toHaveCount(2);
});

test("a search gives the same nodes, scores and lines as in a native build", () => {
  test.setTimeout(900_000);
  const wasm = library();
  const starts = wasm.ask("catalogue", null).variants;
  const games = {
    shogi: ["", "7g7f 3c3d 8h2b+ 3a2b 2g2f 5a4b 2f2e 4b3b 2e2d 2c2d 2h2d B*3e 5i5h"],
    mini: [""],
  };
  const tasks = Object.entries(games).flatMap(([variant, lines]) => {
    const start = starts.find((it) => it.name === variant)?.sfen ?? "";
    const task = (moves: string[]) => ({
      line: { variant, start, moves },
      nodes: 50_000,
      lines: 2,
    });
    return lines.map((it) => task(it.split(" ").filter(Boolean)));
  });

  // Run from the root, to reuse what `cargo test --workspace` has compiled.
  const native = execFileSync("cargo", ["run", "--quiet", "--locked", "--example", "web_answer"], {
    cwd: "../..",
    input: tasks.map((think) => JSON.stringify({ think })).join("\n"),
    encoding: "utf8",
  });
  const thoughts = tasks.map((task) => wasm.ask("think", task));
  for (const { nodes } of thoughts) expect(nodes).toBeGreaterThan(10_000);
  expect(thoughts.map((ok) => ({ ok }))).toEqual(
    native
      .trim()
      .split("\n")
      .map((it) => JSON.parse(it)),
  );
});

test("a team of workers covers every move once, and finds the mate", async () => {
  const line = { variant: "shogi", start: "4k4/9/4P4/9/9/9/9/9/4K4 b G 1", moves: [] };
  const team = [1, 2, 3]
    .map(library)
    .map((wasm): Searcher => ({ ask: async (name, task) => wasm.ask(name, task) }));
  const { best, lines } = await chooseTogether(team, { line, nodes: 20_000 });
  expect(best).toBe("G*5b");
  expect(new Set(lines.map((it) => it.moves[0]?.usi)).size).toBe(3);
});

test("the engine finds a legal move in every variant", () => {
  const wasm = library();
  for (const { name, sfen } of wasm.ask("catalogue", null).variants) {
    const line = { variant: name, start: sfen, moves: [] };
    const { best } = wasm.ask("think", { line, nodes: 5000 });
    expect(
      wasm.ask("view", line).legal.map((it) => it.usi),
      name,
    ).toContain(best);
  }
});
