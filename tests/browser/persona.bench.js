import { writeFileSync } from "node:fs";
import { button, choose, expect, test } from "./lab.js";
import { next } from "./persona.js";

const WORDS = "tonight maybe dinner work late sure sorry weekend coffee train home tired really great call movie".split(
  " ",
);

test("a chat of 500,000 messages into a lab", async ({ page }) => {
  let at = Date.UTC(2020, 0, 1);
  const rows = Array.from({ length: 500_000 }, (_, index) => {
    at += index % 25 ? 20_000 + (index % 7) * 15_000 : 7_200_000;
    const words = Array.from({ length: 2 + (index % 9) }, (_, place) => WORDS[((index * (place + 3)) >> 2) % 16]);
    const time = new Date(at).toISOString().slice(0, 19).replace("T", " ");
    return `${time},${index % 5 < 2 ? "Mina" : "Joon"},${words.join(" ")} ${index % 1000}\n`;
  });
  const path = test.info().outputPath("chat.csv");
  writeFileSync(path, `timestamp,speaker,text\n${rows.join("")}`);
  await page.goto("./#/new/persona");
  const seconds = async (job) => {
    const start = performance.now();
    await job();
    return ((performance.now() - start) / 1000).toFixed(1);
  };
  const ready = () => expect(next(page)).toBeVisible({ timeout: 120_000 });
  const preview = await seconds(async () => {
    await choose(page, path);
    await page.getByRole("radio", { name: /^Mina/ }).check();
  });
  const lab = await seconds(() => button(page, "Start the lab").click().then(ready));
  const bytes = await page.workers()[0].evaluate(async () => (await wasm_bindgen()).memory.buffer.byteLength);
  const roles = await seconds(async () => {
    await next(page).click();
    await page.getByText("Step 2 of 10").waitFor({ timeout: 120_000 });
  });
  const reload = await seconds(() => page.reload().then(ready));
  console.log(`500,000 messages: preview ${preview} s, stored lab ${lab} s more; roles ${roles} s; reload ${reload} s`);
  console.log(`worker's peak memory at the import ${(bytes / 1e6).toFixed(0)} MB`);
});
