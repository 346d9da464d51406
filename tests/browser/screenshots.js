import { expect, repository, test } from "./lab.js";
import { visitEveryScreen, visitLab, visitResearch } from "./screens.js";

const SIZES = { desktop: { width: 1280, height: 860 }, phone: { width: 360, height: 740 } };

for (const [size, viewport] of Object.entries(SIZES)) {
  for (const colorScheme of ["light", "dark"]) {
    for (const visit of [visitEveryScreen, visitLab, visitResearch]) {
      test(`${visit.name}: ${size}, ${colorScheme}`, async ({ profile }) => {
        const page = await profile({ viewport, colorScheme, hasTouch: size === "phone" });
        await visit(page, async (name) => {
          const path = repository(`target/screenshots/${size}-${colorScheme}/${name}.png`);
          await page.screenshot({ path, fullPage: !name.endsWith("confirm") });
          expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(viewport.width);
        });
      });
    }
  }
}
