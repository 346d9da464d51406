// Images and audio: what a real decoder makes of the stored files, and folders of them in the app.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { button, choose, download, expect, exported, file, read, repository, sealbook, test } from "./lab.js";
import { firstFailure, sha256 } from "./verifier.js";

const samples = (folder) => repository(`tests/fixtures/media/${folder}`);
const sample = (folder, name) => readFileSync(samples(`${folder}/${name}`), "base64");
const SAMPLES = readdirSync(samples("plain"));

// What the command stores of each planted sample, in base64 by the sample's name.
function stored() {
  const path = (name) => test.info().outputPath(name);
  const conditions = "conditions = [{ name = 'old', prompt = '' }, { name = 'new', prompt = '' }]";
  writeFileSync(
    path("plan.toml"),
    `title = 'Made up'\n${conditions}\nmetrics = [{ name = 'good', scorer = 'rating' }]`,
  );
  const steps = [
    sealbook("study", "init", path("study"), "--plan", path("plan.toml")),
    sealbook("study", "add", "cases", path("study"), samples("planted")),
    sealbook("study", "export", path("study"), "--out", path("bundle.json")),
  ];
  for (const done of steps) expect(done.status, done.stderr).toBe(0);
  const { events, blobs, media } = JSON.parse(read(path("bundle.json")));
  const blob = blobs[events[1].body.cases];
  const { rows } = JSON.parse(blob.slice(blob.indexOf("{"))).table;
  const referenceOf = (name) => rows.find((row) => name.startsWith(`${row.case}.`)).fields.input.split(":");
  return SAMPLES.map((name) => {
    const [, , extent, , hash] = referenceOf(name);
    return { name, extent, base64: media[hash] };
  });
}

// Runs in the page. Gives the extent, and every pixel as it is shown or every sample as it is played.
async function decode([name, base64]) {
  const bytes = Uint8Array.fromBase64(base64);
  if (/^(wav|mp3)/.test(name)) {
    const rate = 44100;
    const sound = await new OfflineAudioContext(1, 1, rate).decodeAudioData(bytes.buffer);
    const channels = Array.from({ length: sound.numberOfChannels }, (_, index) => [...sound.getChannelData(index)]);
    return { extent: `${Math.floor((sound.length * 1000) / rate)}ms`, values: channels.flat() };
  }
  const image = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const values = [...canvas.getImageData(0, 0, image.width, image.height).data];
  return { extent: `${image.width}x${image.height}`, values };
}

test("a stored file has no planted name, and decodes to the pixels or samples that its encoder wrote", async ({
  page,
}) => {
  for (const { name, extent, base64 } of stored()) {
    expect(Buffer.from(base64, "base64").includes("zebra"), name).toBe(false);
    const original = await page.evaluate(decode, [name, sample("plain", name)]);
    const cleaned = await page.evaluate(decode, [name, base64]);
    expect(new Set(original.values).size, name).toBeGreaterThan(10);
    expect([cleaned.extent, extent], name).toEqual([original.extent, original.extent]);
    expect(sha256(JSON.stringify(cleaned.values)), name).toBe(sha256(JSON.stringify(original.values)));
  }
});

test("the comparison of pixels notices a lost colour profile", async ({ page }) => {
  const name = "jpeg-photo.jpg";
  const without = Buffer.from(sample("plain", name), "base64");
  without.write("NO", without.indexOf("ICC_PROFILE"));
  const original = await page.evaluate(decode, [name, sample("plain", name)]);
  const changed = await page.evaluate(decode, [name, without.toString("base64")]);
  expect(changed.values).not.toEqual(original.values);
});

function folderOf(condition, names) {
  const folder = test.info().outputPath(condition);
  for (const [index, name] of names.entries()) {
    cpSync(samples(`planted/${name}`), `${folder}/${index + 1}.${name.split(".")[1]}`);
  }
  writeFileSync(`${folder}/.DS_Store`, "\0");
  return folder;
}

async function chooseFolder(page, folder) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a folder").click()]);
  await chooser.setFiles(folder);
}

// Only the browser itself can make a drop that has a folder in it.
async function dropFolder(page, folder) {
  await page.locator(".drop").scrollIntoViewIfNeeded();
  const { x, y } = await page.locator(".drop").boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
  }
}

test("a chosen folder, a dropped one and a table of prompts become a study that outlasts a reload", async ({
  page,
}) => {
  await page.goto("./#/new/pairwise");
  await chooseFolder(page, folderOf("zebra", ["png-photo.png", "jpeg-photo.jpg"]));
  await expect(page.locator(".preview")).toHaveCount(1);
  await dropFolder(page, folderOf("horse", ["webp-lossy.webp", "png-photo.png"]));
  await expect(page.locator(".preview")).toHaveCount(2);
  await choose(page, file("prompts.csv", "id,prompt\n1,A cat\n2,A dog\n"));
  await expect(page.locator(".preview tbody tr").first()).toHaveText("1A cat[image]");

  await page.getByLabel("Raters' names").fill("Script");
  await page.getByRole("main").locator("button.primary").click();
  await page.getByRole("dialog").locator("button.primary").click();
  await expect(button(page, "Download the packet")).toBeVisible();
  await page.reload();
  expect(read(await download(page, button(page, "Download the packet")))).toContain("sealbook-media:webp");

  const bundle = await exported(page);
  expect(Object.keys(JSON.parse(read(bundle)).media)).toHaveLength(3);
  expect(firstFailure(read(bundle))).toBeNull();
  expect(sealbook("verify", bundle).status).toBe(0);
});
