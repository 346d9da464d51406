// The works of `bench/works.json` in the app's own worker, for `bench/peers.py` to compare.

import { mkdirSync, writeFileSync } from "node:fs";
import { expect, read, repository, test } from "./lab.js";

function measure({ pairs, contrasts }) {
  const difference = (_, index) => (((index * 7919) % 1_000_003) ** 2 % 1_000_003) / 1_000_003 - 0.5;
  const differences = Float64Array.from({ length: pairs * contrasts }, difference);
  const median = (work) => {
    const timed = () => {
      const [start, found] = [performance.now(), work(differences, pairs)];
      return [(performance.now() - start) / 1000, found[0]];
    };
    return Array.from({ length: 3 }, timed).sort((a, b) => a[0] - b[0])[1];
  };
  const [seconds, lower_end] = median(wasm_bindgen.lower_ends);
  return { seconds, lower_end, test_seconds: median(wasm_bindgen.p_values)[0] };
}

test("the bootstrap and the test alone", async ({ page }) => {
  test.slow();
  await page.goto("./");
  await expect(page.getByText("Studies that you start")).toBeVisible();
  const found = [];
  for (const work of JSON.parse(read(repository("bench/works.json")))) {
    found.push(await page.workers()[0].evaluate(measure, work));
  }
  mkdirSync(repository("target/bench"), { recursive: true });
  writeFileSync(repository("target/bench/chromium.json"), JSON.stringify(found));
});
