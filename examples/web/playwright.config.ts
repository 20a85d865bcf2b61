// Runs the browser tests in the machine's own Chromium or Firefox, against a fresh build.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = 8391;

const folders = process.env.PATH?.split(delimiter) ?? [];
const onPath = (...names: string[]) =>
  names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);

const chromium = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-gpu", "--disable-background-networking"],
};
const firefox = {
  executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
  firefoxUserPrefs: {
    "datareporting.policy.dataSubmissionEnabled": false,
    "toolkit.telemetry.enabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  },
};

export default defineConfig({
  testDir: "tests/browser",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { baseURL: `http://127.0.0.1:${PORT}/`, actionTimeout: 30_000 },
  projects: [
    { name: "chromium", use: { launchOptions: chromium, serviceWorkers: "block" } },
    {
      name: "firefox",
      grep: /@main/,
      // This channel drives an ordinary Firefox, through WebDriver BiDi.
      // Playwright 1.65 and later send it a command that Firefox 153 lacks.
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: firefox },
    },
  ],
  webServer: { command: `node build.js --serve --port ${PORT}`, port: PORT, timeout: 900_000 },
});
