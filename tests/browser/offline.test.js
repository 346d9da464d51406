// The app without a network, and while its site is being replaced.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { button, download, openExample, read, repository, sealbook, tab } from "./lab.js";
import { openLabExample } from "./persona.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const ON_DEMAND = ["check.html", "o200k_base.tiktoken"];

// A copy of the site under a sub-path of a plain server, and a page that has visited it once.
async function visited(browser) {
  const folder = test.info().outputPath("site");
  cpSync(repository("dist"), folder, { recursive: true });
  const asked = [];
  const server = createServer((request, response) => {
    const name = request.url.split("/").pop() || "index.html";
    asked.push(name);
    if (!existsSync(join(folder, name))) return response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "image/svg+xml").end(readFileSync(join(folder, name)));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const baseURL = `http://127.0.0.1:${server.address().port}/lab/book/`;
  const page = await (await browser.newContext({ baseURL, serviceWorkers: "allow" })).newPage();
  await page.goto("./");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { page, server, asked, path: (name) => join(folder, name) };
}

async function reviewersZip(page) {
  await tab(page, "Report");
  return read(await download(page, button(page, "Download the reviewer's zip")));
}

test("after one visit it works with the server gone, in both languages", async ({ browser }) => {
  const { page, server } = await visited(browser);
  server.close().closeAllConnections();
  await openExample(page);
  expect(sealbook("verify", await download(page, button(page, "Export bundle"))).status).toBe(0);
  await button(page, "한국어").click();
  await page.reload();
  await expect(page.locator(".verdict")).toHaveText(/[가-힣]/);

  await button(page, "English").click();
  await tab(page, "Report");
  await button(page, "Download the reviewer's zip").click();
  await expect(page.getByRole("alert")).toContainText("offline checker");
  await page.context().close();
});

test("the checker and the tokenizer are fetched at their first use, and then kept", async ({ browser }) => {
  const { page, server, asked } = await visited(browser);
  const largeFilesAsked = () => asked.filter((name) => ON_DEMAND.includes(name));
  await openExample(page);
  expect(largeFilesAsked()).toEqual([]);
  await reviewersZip(page);
  await openLabExample(page);
  expect(largeFilesAsked()).toEqual(ON_DEMAND);

  server.close().closeAllConnections();
  // A new tab has a new worker, which has not read the table yet.
  const later = await page.context().newPage();
  await openExample(later);
  expect(await reviewersZip(later)).toContain("check.html");
  await openLabExample(later);
  await expect(later.getByText("Step 10 of 10")).toBeVisible();
  await page.context().close();
});

test("an update is taken whole or not at all, and never under an open tab", async ({ browser }) => {
  const { page, path } = await visited(browser);
  await page.evaluate(async () => (await fetch("check.html")).ok);
  const hash = (text) => createHash("sha256").update(text).digest("base64");
  const next = {};
  let script = read(path("offline.js")).replace('BUILD = "', 'BUILD = "next ');
  for (const name of ["index.html", "worker_loader.js"]) {
    next[name] = `${read(path(name))}\n<!-- next build -->`;
    script = script.replace(hash(read(path(name))), hash(next[name]));
  }
  const areNext = (openPage) =>
    openPage.evaluate(
      (names) => Promise.all(names.map(async (name) => (await (await fetch(name)).text()).includes("next build"))),
      Object.keys(next),
    );
  const update = () =>
    page.evaluate(async () => {
      const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
      if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve));
      return (installing ?? waiting)?.state ?? "redundant";
    });

  writeFileSync(path("offline.js"), script);
  writeFileSync(path("index.html"), next["index.html"]);
  expect(await update()).toBe("redundant");
  expect(await areNext(page)).toEqual([false, false]);

  writeFileSync(path("worker_loader.js"), next["worker_loader.js"]);
  await expect.poll(update).toBe("installed");
  const other = await page.context().newPage();
  await other.goto("./#/new");
  await page.reload();
  expect([await areNext(page), await areNext(other)].flat()).toEqual([false, false, false, false]);

  await page.close();
  await expect(async () => {
    await other.reload();
    await expect(button(other, "Write the plan")).toBeVisible();
    expect(await areNext(other)).toEqual([true, true]);
  }).toPass({ timeout: 60_000 });
  const areKept = (names) => Promise.all(names.map(async (name) => Boolean(await caches.match(name))));
  expect(await other.evaluate(areKept, ON_DEMAND), "an update keeps what had been used").toEqual([true, false]);
  await other.context().close();
});

test("a first visit needs under 1 MB gzipped, and the rest of the app only when it is used", async ({ browser }) => {
  const page = await (await browser.newContext()).newPage();
  const names = [];
  page.context().on("request", (request) => names.push(request.url().split("/").pop() || "index.html"));
  await page.goto("./", { waitUntil: "networkidle" });
  await expect(button(page, "Open a worked example")).toBeVisible();
  await expect(page.getByRole("banner")).toBeInViewport();
  const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(repository(`dist/${name}`))).length, 0);
  console.log(`the first screen: ${bytes} bytes gzipped`);
  expect(bytes).toBeLessThan(1e6);

  await page.route("**/page-*", (route) => route.abort());
  await page.getByRole("link", { name: "Check a bundle" }).click();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.unrouteAll();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Check a bundle" })).toBeVisible();
  await page.context().close();
});

test("a first visit's tab lists a study that another tab makes", async ({ browser }) => {
  const context = await browser.newContext();
  const [first, second] = [await context.newPage(), await context.newPage()];
  await first.goto("./");
  await expect(button(first, "Open a worked example")).toBeVisible();
  await openExample(second);
  await expect(first.locator("a.title")).toBeVisible();
  await expect(first.getByRole("main")).toHaveCount(1);
  await context.close();
});
