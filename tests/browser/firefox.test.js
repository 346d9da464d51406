// The main flow and an HTML packet in an ordinary Firefox. Playwright drives only a build of its own, so Puppeteer does.

import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { repository, sealbook, studyWithPacket } from "./lab.js";

const control = (name, within = "body") =>
  `::-p-xpath(//${within}//*[self::button or self::a][not(@disabled)][normalize-space()="${name}"])`;

function helpers(page, downloads) {
  const click = (name, within) => page.locator(control(name, within)).click();
  const sees = (text) => page.waitForFunction((wanted) => document.body.textContent.includes(wanted), {}, text);
  return {
    click,
    sees,
    confirm: (name) => click(name, "main").then(() => click(name, "dialog")),
    async choose(path) {
      const input = await page.waitForSelector("input[type=file]");
      await input.uploadFile(path);
      // The preview moves everything below it, so a click that is aimed before it is drawn can miss.
      await page.waitForSelector("table.preview");
    },
    fill: (label, text, index = 1) =>
      page.locator(`::-p-xpath((//label[starts-with(normalize-space(), "${label}")]//textarea)[${index}])`).fill(text),
    async download(name) {
      const before = readdirSync(downloads);
      await click(name);
      const isWhole = (file) =>
        !before.includes(file) && !file.endsWith(".part") && statSync(join(downloads, file)).size > 0;
      await expect.poll(() => readdirSync(downloads).find(isWhole), { timeout: 60_000 }).toBeTruthy();
      return join(downloads, readdirSync(downloads).find(isWhole));
    },
  };
}

test("a study goes from its plan to a verified bundle, and a packet is rated from the disk", async ({ baseURL }) => {
  const executablePath = process.env.FIREFOX ?? "";
  if (!existsSync(executablePath)) console.log("skipped: there is no Firefox");
  test.skip(!existsSync(executablePath), "there is no Firefox");
  test.setTimeout(400_000);
  const downloads = test.info().outputPath("downloads");
  mkdirSync(downloads);
  const extraPrefsFirefox = { "browser.download.dir": downloads, "browser.download.folderList": 2 };
  const browser = await launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox,
    defaultViewport: { width: 1280, height: 900 },
  });
  const open = async (address) => {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    await page.goto(address);
    return { page, ...helpers(page, downloads) };
  };
  try {
    const app = await open(`${baseURL}#/new`);
    await app.click("Write the plan");
    await app.click("Add cases");
    await app.choose(repository("core/example/goal/cases.csv"));
    await app.click("Add these cases");
    await app.fill("Prompt", "Answer.");
    await app.fill("Prompt", "Add up.", 2);
    await app.click("Save and continue");
    await app.confirm("Freeze");
    await app.click("Add outputs");
    const rows = Array.from({ length: 80 }, (_, index) => `sum-${index + 1},5,${5 + index + ((index * 7) % 9)}\n`);
    writeFileSync(test.info().outputPath("outputs.csv"), `case,A,B\n${rows.join("")}`);
    await app.choose(test.info().outputPath("outputs.csv"));
    await app.page.locator("::-p-xpath((//input[@type='radio'])[last()])").click();
    await app.click("Add these outputs");
    for (const action of ["Seal", "Reveal", "Evaluate"]) await app.confirm(action);
    await app.sees("+98.75");
    await app.page.reload();
    const bundle = await app.download("Export bundle");
    expect(JSON.parse(sealbook("verify", bundle, "--json").stdout)).toMatchObject({ ok: true, results_recomputed: 1 });

    const { address, study } = studyWithPacket("metrics = [{ name = 'good', scorer = 'rating' }]", [
      ["Why?", "So.", "Thus."],
    ]);
    const rater = await open(address);
    await rater.click("Start");
    await rater.sees("1 of 2");
    await rater.page.keyboard.press("1");
    await rater.sees("Saved ✓");
    await rater.page.reload();
    await rater.sees("2 of 2");
    await rater.page.keyboard.press("2");
    expect(study("add ratings", await rater.download("Download my answers")).status).toBe(0);
    expect(study("evaluate").status).toBe(0);
  } finally {
    await browser.close();
  }
});
