// Chromium killed at seeded moments, a full quota and a panic. `cargo xtask stress` sets `SEALBOOK_STRESS`.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chromium } from "@playwright/test";
import {
  button,
  choose,
  confirm,
  download,
  expect,
  file,
  link,
  openPractice,
  read,
  sealbook,
  step,
  studyWithPacket,
  tab,
  test,
} from "./lab.js";
import { completion, draftWithCalls, freeze, scriptedServer } from "./models.js";

// A loss that shows once is a loss.
test.describe.configure({ retries: 0 });

const KILLS = process.env.SEALBOOK_STRESS ? 17 : 2;
const chance = (...seed) => createHash("sha256").update(seed.join()).digest()[0] / 256;
const cases = (batch, count, text = "Why?") =>
  `case,input,label\n${Array.from({ length: count }, (_, id) => `b${batch}-${id},${text} ${batch} ${id},gold\n`).join("")}`;

// A browser with a profile on disk, all of whose processes `kill` ends at once.
async function launch() {
  const { baseURL, launchOptions } = test.info().project.use;
  const folder = test.info().outputPath("profile");
  const context = await chromium.launchPersistentContext(folder, {
    ...launchOptions,
    baseURL,
    serviceWorkers: "block",
  });
  const { processInfo } = await (await context.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const kill = async () => {
    // Playwright starts the browser as the leader of a process group.
    const main = processInfo.find((own) => own.type === "browser").id;
    process.kill(-Number(execFileSync("ps", ["-o", "pgid=", "-p", String(main)], { encoding: "utf8" })), "SIGKILL");
    await context.close().catch(() => {});
  };
  return { page: context.pages()[0], kill };
}

// The events of the one study, once its backup has verified.
async function verifiedEvents(page) {
  await page.goto("./");
  const backup = await download(page, button(page.getByRole("main"), "Download a backup"));
  expect(sealbook("verify", backup).status).toBe(0);
  return JSON.parse(read(backup)).events;
}

const counts = (events, type) => events.filter((own) => own.type === type).map((own) => own.body.count);
const sum = (all) => all.reduce((total, one) => total + one, 0);

// The plan is shown again once an import is stored.
const acknowledgement = (page) => page.getByRole("textbox", { name: "Prompt" }).first();

async function newDraft(page) {
  await page.goto("./#/new");
  await button(page, "Write the plan").click();
  await expect(step(page)).toHaveText("Draft");
  await link(page, "Add cases").click();
  await expect(page.locator(".drop")).toBeVisible();
  return page.url();
}

test("killed while it imports, a study has every acknowledged file, each whole", async () => {
  test.setTimeout(KILLS * 60_000);
  let { page, kill } = await launch();
  const address = await newDraft(page);
  let [stored, duration] = [0, 0];
  // The first import is timed, so that the later kills fall on both sides of the write.
  for (let round = 0; round <= KILLS; round++) {
    await page.goto(address);
    await choose(page, file(`${round}.csv`, cases(round, 2000)));
    await expect(page.locator(".preview")).toContainText(`b${round}-0`);
    await button(page, "Add these cases").click();
    const start = performance.now();
    let isAcknowledged = false;
    const told = acknowledgement(page).waitFor();
    const settled = told.then(() => (isAcknowledged = true)).catch(() => {});
    await (round ? page.waitForTimeout(1.2 * duration * chance("import", round)) : settled);
    duration = round ? duration : performance.now() - start;
    await kill();
    ({ page, kill } = await launch());
    const found = counts(await verifiedEvents(page), "cases_added");
    expect(found).toEqual(found.map(() => 2000));
    expect(isAcknowledged ? [stored + 1] : [stored, stored + 1]).toContain(found.length);
    stored = found.length;
  }
  console.log(`${stored - 1} of ${KILLS} killed imports had been stored`);
  await kill();
});

test("killed while it generates, a run has every reply that it showed as stored", async () => {
  test.setTimeout(KILLS * 60_000);
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const server = await scriptedServer(() => pause(150).then(() => completion("gold")));
  let { page, kill } = await launch();
  await draftWithCalls(page, server.endpoint, cases(0, 100 * KILLS));
  await freeze(page);
  const address = page.url();
  let stored = 0;
  for (let round = 1; round <= KILLS; round++) {
    await page.goto(address);
    await confirm(page, "Generate");
    const made = () => page.getByRole("progressbar", { name: "Calls made" }).evaluate((bar) => bar.value);
    await expect.poll(made, { intervals: [10] }).toBeGreaterThan(0);
    await pause(300 * chance("generate", round));
    const shown = await made();
    await kill();
    ({ page, kill } = await launch());
    const found = sum(counts(await verifiedEvents(page), "replies_added"));
    expect(found).toBeGreaterThanOrEqual(stored + shown);
    stored = found;
  }
  console.log(`${server.seen.length} calls for ${stored} stored replies, over ${KILLS} kills`);
  await kill();
});

test("killed while a rater answers, the packet has every answer that it showed as saved", async () => {
  test.setTimeout(KILLS * 60_000);
  const rows = Array.from({ length: 4 * KILLS }, (_, id) => [`Question ${id}`, `Short ${id}`, `Longer ${id}`]);
  const { address, study } = studyWithPacket("metrics = [{ name = 'good', scorer = 'rating' }]", rows);
  let [saved, given] = [0, 0];
  for (let round = 0; round <= KILLS; round++) {
    const { page, kill } = await launch();
    await page.goto(address);
    if (round === 0) await button(page, "Start").click();
    const place = page.getByText(new RegExp(`^\\d+ of ${2 * rows.length}$`));
    const found = Number.parseInt(await place.innerText(), 10) - 1;
    expect([saved, given]).toContain(found);
    if (round === KILLS) {
      await button(page, "Review and send").click();
      expect(study("add ratings", await download(page, button(page, "Download my answers"))).status).toBe(0);
    } else {
      await page.keyboard.press("1");
      await expect(place).toHaveText(`${found + 2} of ${2 * rows.length}`);
      await expect(page.getByText("Saved ✓")).toBeVisible();
      await page.keyboard.press("2");
      [saved, given] = [found + 1, found + 2];
      await page.waitForTimeout(20 * chance("rate", round));
    }
    await kill();
  }
});

test("with a full quota nothing is half saved, a backup still downloads, and the step works once there is room", async ({
  page,
  baseURL,
}) => {
  const address = await newDraft(page);
  const noise = (id) => createHash("sha512").update(String(id)).digest("hex");
  const rows = Array.from({ length: 3000 }, (_, id) => `c${id},${noise(id)},gold\n`);
  await choose(page, file("cases.csv", `case,input,label\n${rows.join("")}`));
  await expect(page.locator(".preview")).toBeVisible();
  const [session, origin] = [await page.context().newCDPSession(page), new URL(baseURL).origin];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // Chromium remembers for half a minute how much room it last found.
  await page.waitForTimeout(31_000);
  await button(page, "Add these cases").click();
  await expect(page.getByRole("alert")).toContainText("nothing was saved");
  expect(counts(await verifiedEvents(page), "cases_added")).toEqual([]);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await page.goto(address);
  await button(page, "Add these cases").click();
  await expect(acknowledgement(page)).toBeVisible();
  expect(counts(await verifiedEvents(page), "cases_added")).toEqual([3000]);
});

test("a panic shows a message, and the way to a backup", async ({ browser }) => {
  const page = await (await browser.newContext()).newPage();
  await openPractice(page);
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {
      throw new Error("a planted fault");
    };
  });
  await tab(page, "Ledger");
  await expect(page.getByRole("alertdialog")).toContainText("Everything shown as saved is safe");
  await link(page, "Reopen, and download a backup").click();
  expect(sealbook("verify", await download(page, button(page, "Download a backup"))).status).toBe(0);
  await page.context().close();
});
