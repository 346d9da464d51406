// The Python package as a script uses it. `cargo xtask test-install` runs this with each way of installing it.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { choose, expect, test } from "./lab.js";

const SCRIPT = `
import sealbook

cases = [{"id": number, "input": f"Double {number}", "label": str(2 * number)} for number in range(1, 41)]

def old(case):
    number = int(case["input"].split()[1])
    return str(2 * number if number % 2 else number)

def new(case):
    return str(2 * int(case["input"].split()[1]))

def grounded(output, label):
    return output == label

study = sealbook.Study.create("rag-v2", cases=cases, conditions={"old": old, "new": new},
                              metrics={"grounded": grounded}, primary="grounded")
result = study.run()
result.save_chart("gain.pdf")
study.export("bundle.json")
print(result.contrasts[0].mean_diff)
`;

test("a study of Python functions reaches a bundle that verifies in the browser", async ({ page }) => {
  const folder = test.info().outputPath();
  writeFileSync(test.info().outputPath("compare.py"), SCRIPT);
  const env = { ...process.env, XDG_DATA_HOME: test.info().outputPath("data") };
  const done = spawnSync(process.env.SEALBOOK_PYTHON, ["compare.py"], { cwd: folder, encoding: "utf8", env });
  expect(done.status, done.stderr).toBe(0);
  expect(Number(done.stdout)).toBe(0.5);

  await page.goto("./#/check");
  await choose(page, test.info().outputPath("bundle.json"));
  await expect(page.getByRole("status")).toContainText("recomputed bit for bit");
  await expect(page.getByRole("main")).toContainText("grounded");
});
