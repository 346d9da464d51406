import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./lab.js";
import { visitEveryScreen, visitLab, visitResearch } from "./screens.js";

async function serious(page) {
  // Describing each element that passes takes longer than checking it.
  const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] });
  // Otherwise axe opens a second page, in which it joins the results of several frames.
  axe.setLegacyMode(page.frames().length === 1);
  const { violations } = await axe.analyze();
  const found = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return found.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

const check = (page, width) => async (name) => {
  expect.soft(await serious(page), name).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(width);
  const tabs = await page.locator("header nav a").evaluateAll((all) => all.map((own) => own.offsetHeight));
  expect.soft(Math.max(0, ...tabs), `no tab of ${name} breaks its word`).toBeLessThan(width < 400 ? 48 : 80);
};

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`axe finds nothing serious on any screen: ${colorScheme}, ${width} px`, async ({ profile }) => {
    test.setTimeout(900_000);
    const page = await profile({ colorScheme, viewport: { width, height: 800 } });
    await visitEveryScreen(page, check(page, width));
    await page.evaluate(() => document.querySelector("main").append(document.createElement("button")));
    expect(await serious(page)).toEqual([expect.stringContaining("button-name")]);
  });

  for (const [where, visit] of Object.entries({ "Persona Lab": visitLab, "a goal": visitResearch })) {
    test(`axe finds nothing serious in ${where}: ${colorScheme}, ${width} px`, async ({ profile }) => {
      test.setTimeout(400_000);
      const page = await profile({ colorScheme, viewport: { width, height: 800 } });
      await visit(page, check(page, width));
    });
  }
}
