// Builds the page into dist/, and with --serve also serves it on loopback.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** The search recurses, so it gets the stack of a native program and not WebAssembly's 1 MB. */
const STACK_BYTES = 8 * 2 ** 20;

/** Compiles the Rust half, and returns the path of its module. */
function compile() {
  // SHOGI_WASM_RUST names a second toolchain, for when the usual one lacks the wasm target.
  const path = [process.env.SHOGI_WASM_RUST, process.env.PATH].filter(Boolean).join(delimiter);
  const words = [
    `rustc --lib --crate-type cdylib --locked --profile web --target ${TARGET}`,
    `--message-format json-render-diagnostics -- -C link-arg=-zstack-size=${STACK_BYTES}`,
  ].flatMap((it) => it.split(" "));
  const cargo = spawnSync("cargo", words, {
    env: { ...process.env, PATH: path, RUSTFLAGS: "-C target-feature=+simd128" },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
  });
  if (cargo.status !== 0) {
    console.error(cargo.error?.message ?? `If the target is missing: rustup target add ${TARGET}`);
    process.exit(1);
  }
  const messages = cargo.stdout.trim().split("\n");
  const files = messages.flatMap((message) => JSON.parse(message).filenames ?? []);
  return files.find((file) => file.endsWith(".wasm"));
}

const { values: options } = parseArgs({
  options: { serve: { type: "boolean" }, port: { type: "string", default: "8080" } },
});
process.chdir(fileURLToPath(new URL(".", import.meta.url)));

const module = compile();
rmSync("dist", { recursive: true, force: true });
await esbuild.build({
  entryPoints: {
    page: "page/main.ts",
    worker: "page/library/worker.ts",
    style: "page/styles/all.css",
    index: "page/index.html",
    icon: "page/icon.svg",
  },
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
copyFileSync(module, "dist/shogi.wasm");

const names = readdirSync("dist").sort();
const contents = Buffer.concat(names.map((name) => readFileSync(`dist/${name}`)));
const hash = createHash("sha256").update(contents).digest("hex");
// Some hosts redirect `index.html` to its folder, and a browser will not show a cached redirect.
const files = names.map((name) => (name === "index.html" ? "./" : name));
await esbuild.build({
  entryPoints: ["page/offline.ts"],
  define: { BUILD: JSON.stringify({ hash, files }) },
  outdir: "dist",
  bundle: true,
  minify: true,
});

if (options.serve) {
  const server = await esbuild.context({});
  const { port } = await server.serve({
    servedir: "dist",
    host: "127.0.0.1",
    port: Number(options.port),
  });
  console.log(`Open http://127.0.0.1:${port}/`);
}
