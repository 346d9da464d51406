import { statSync } from "node:fs";
import { button, choose, confirm, download, expect, sealed, step, tab, test } from "./lab.js";

const PLAN = `title = 'Made up'
conditions = [{ name = 'c0', prompt = 'A' }, { name = 'c1', prompt = 'B' }, { name = 'c2', prompt = 'C' }]
metrics = [{ name = 'correct', scorer = 'contains', primary = true }, { name = 'length', scorer = 'length' }]`;

// An evaluated study of three conditions, with outputs of 1 KB.
function backup(count) {
  const path = test.info().outputPath("backup.json");
  const rows = (row) => Array.from({ length: count }, (_, index) => ({ case: `q${index}`, ...row(index) }));
  const output = (index, own) =>
    `${(index * (7 + 4 * own)) % 100 < 60 + 3 * own ? "gold" : "lead"} ${"word ".repeat(180 + ((index * (own + 1)) % 41))}`;
  const cases = rows((index) => ({ input: `Question ${index}`, label: "gold" }));
  const outputs = rows((index) => ({ c0: output(index, 0), c1: output(index, 1), c2: output(index, 2) }));
  const study = sealed(PLAN, cases, outputs);
  for (const done of [study("reveal"), study("evaluate"), study("export", "--backup", "--out", path)])
    expect(done.status, done.stderr).toBe(0);
  return path;
}

// Notes the page's longest task, and how long the worker took over each kind of request.
function watch() {
  Object.assign(window, { longest: 0, took: {} });
  new PerformanceObserver((tasks) => {
    window.longest = Math.max(window.longest, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  const waiting = [];
  window.Worker = class extends Worker {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data: [message] }) => {
        if (message !== '"Reply"' && !message.startsWith('{"Failed"')) return;
        const [kind, start] = waiting.shift();
        window.took[kind] = Math.max(window.took[kind] ?? 0, Math.round(performance.now() - start));
      });
    }
    postMessage(message) {
      waiting.push([message[0].match(/"([A-Z]\w+)"/)[1], performance.now()]);
      super.postMessage(message);
    }
  };
}

for (const count of [1_000, 10_000]) {
  test(`a study of ${count} cases`, async ({ page }) => {
    const path = backup(count);
    console.log(`${count} cases, ${(statSync(path).size / 1e6).toFixed(1)} MB`);
    const slow = { timeout: 120_000 };
    const measure = async (name, job) => {
      await page.evaluate(() => Object.assign(window, { longest: 0, took: {} }));
      const start = performance.now();
      const result = await job();
      const seconds = ((performance.now() - start) / 1000).toFixed(2);
      const { longest, took } = await page.evaluate(() => ({ longest: window.longest, took: window.took }));
      console.log(`  ${name}: ${seconds} s; longest task ${longest || "under 50"} ms; worker ${JSON.stringify(took)}`);
      return result;
    };
    await page.addInitScript(watch);
    await page.goto("./");
    await measure("restore", async () => {
      await choose(page, path);
      await page.getByText("The study is restored").waitFor(slow);
      await expect(page.locator(".working")).toHaveCount(0, slow);
    });
    await page.goto("./");
    await page.reload();
    await page.locator("a.title").waitFor();
    await measure("open", async () => {
      await page.locator("a.title").click();
      // A locator would look only twice a second.
      await page.waitForFunction(() => document.querySelector(".stepper"));
    });
    await measure("results", async () => {
      await tab(page, "Results");
      await page.locator(".changes").waitFor(slow);
    });
    await measure("scrolling", async () => {
      for (let turn = 0; turn < 20; turn++) await page.mouse.wheel(0, 300);
    });
    await tab(page, "Ledger");
    await expect(page.locator(".timeline")).toBeVisible();
    const bundle = await measure("export", () => download(page, button(page.getByRole("main"), "Export bundle")));
    await tab(page, "Run");
    await measure("one more event", async () => {
      await confirm(page, "Clone the run");
      await expect(step(page)).toHaveText("Draft");
    });
    await page.goto("./#/check");
    await measure("verify", async () => {
      await choose(page, bundle);
      await expect(page.getByRole("status")).toContainText("recomputed bit for bit", slow);
    });
    const bytes = await page.workers()[0].evaluate(async () => (await wasm_bindgen()).memory.buffer.byteLength);
    console.log(`  worker's peak memory ${(bytes / 1e6).toFixed(0)} MB`);
  });
}
