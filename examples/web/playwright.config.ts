// Runs the browser tests in the machine's own Chromium, against a fresh build.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = 8391;

const folders = process.env.PATH?.split(delimiter) ?? [];
const names = ["chromium", "chromium-browser", "google-chrome"];
const onPath = names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);

export default defineConfig({
  testDir: "tests/browser",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    actionTimeout: 30_000,
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu"] },
  },
  webServer: { command: `node build.js --serve --port ${PORT}`, port: PORT, timeout: 900_000 },
});
