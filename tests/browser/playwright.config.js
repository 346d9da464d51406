import { defineConfig } from "@playwright/test";

// `cargo xtask` builds and serves the app, and sets these variables.
export default defineConfig({
  outputDir: "../../target/browser",
  reporter: "list",
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  // CI shares two cores between browsers and compilers. A test that passes only at its second try is listed as flaky.
  retries: 1,
  use: {
    baseURL: process.env.SEALBOOK_URL,
    viewport: { width: 1280, height: 900 },
    locale: "en-GB",
    // Or every test would first store the whole site.
    serviceWorkers: "block",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "test", testMatch: "*.test.js" },
    // It runs beside the other tests, and Playwright empties its folder when it starts.
    { name: "model", testMatch: "*.model.js", workers: 1, timeout: 600_000, outputDir: "../../target/browser-model" },
    { name: "bench", testMatch: "*.bench.js", workers: 1 },
    { name: "screenshots", testMatch: "screenshots.js" },
  ],
});
