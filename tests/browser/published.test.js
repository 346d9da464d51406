// A published study, from an empty browser to a verified bundle. The rater here is a script.

import {
  button,
  card,
  choose,
  confirm,
  download,
  expect,
  link,
  openPacket,
  rate,
  read,
  realData,
  sealbook,
  step,
  tab,
  tableRows,
  test,
} from "./lab.js";

const SCORES = ["citation_error", "accuracy", "over_correction"];

test("probe-gate goes through every screen, with a reload at every state", async ({ page, profile }) => {
  const [cases, results] = ["ab_cases.csv", "ab_results.csv"].map((name) => realData(`probe-gate/${name}`));
  const reloadAt = async (state) => {
    await expect(step(page)).toHaveText(state);
    await page.reload();
    await expect(step(page)).toHaveText(state);
  };

  await page.goto("./");
  await page.getByRole("link", { name: "Start a study" }).click();
  await button(page, "Write the plan").click();
  await link(page, "Add cases").click();
  await choose(page, cases);
  await expect(page.getByLabel("gold_answer")).toHaveValue("label");
  await expect(page.locator(".preview .masked")).toHaveCount(4);
  await button(page, "Add these cases").click();
  await expect(page.getByText("119 cases, with")).toBeVisible();
  await writePlan(page);
  await reloadAt("Draft");
  await expect(page.getByLabel("Title")).toHaveValue("Probe gate");
  await button(page, "Save and continue").click();
  await confirm(page, "Freeze");
  await reloadAt("Frozen");
  const receipt = await page.locator(".copyable code").innerText();

  await expect(button(page, "Seal")).toBeDisabled();
  await link(page, "Add outputs").click();
  await choose(page, results);
  for (const column of SCORES) {
    await page.getByLabel(column, { exact: true }).selectOption("ignored");
    await expect(page.locator(".notes")).not.toContainText(new RegExp(`scores[^;]*\\b${column}`));
  }
  await page.getByLabel("Before the freeze").check();
  await button(page, "Add these outputs").click();
  await confirm(page, "Seal");
  await reloadAt("Sealed");
  await confirm(page, "Reveal");
  await reloadAt("Revealed");

  await tab(page, "Rating");
  await page.getByLabel("Raters' names").fill("Scripted rater");
  await confirm(page, "Make the packets");
  const packet = await download(page, button(page, "As JSON"));
  expect(read(packet)).not.toMatch(/Q\d{3}|Probe gate|"[AB]"/);
  const rater = await profile();
  await openPacket(rater, packet);
  await expect(rater.getByRole("link")).toHaveCount(0);
  await rate(rater, [1, 100, 238]);
  await rater.reload();
  await rate(rater, [101, 238, 238]);
  await choose(page, await download(rater, button(rater, "Download my answers")));
  await link(page, "All rated: go on to evaluate").click();

  await expect(button(page, "Evaluate")).toBeDisabled();
  await link(page, "Add scores").click();
  await choose(page, results);
  await page.getByLabel("Before the freeze").check();
  await button(page, "Add these scores").click();
  await confirm(page, "Evaluate");
  await reloadAt("Evaluated");

  await expect(page.locator(".pill", { hasText: /Reject|Exploratory/ })).toHaveText(["Reject B", "Exploratory"]);
  await expect(page.getByText("No headroom: A already has")).toBeVisible();
  const means = (await tableRows(card(page, "Each condition"))).filter(([metric]) => SCORES.includes(metric));
  expect(means.map(([metric, arm, mean, , count]) => [metric, arm, mean, count].join(" "))).toEqual([
    "citation_error A 0.00% 0/119",
    "citation_error B 0.00% 0/119",
    "accuracy A 99.16% 118/119",
    "accuracy B 99.16% 118/119",
    "over_correction A 0.00% 0/119",
    "over_correction B 0.84% 1/119",
  ]);
  await expect(page.locator("[data-chart=intervals] svg")).toContainText("n = 119");
  await expect(page.locator("[data-chart=pareto] svg")).toContainText("A (baseline)");

  const bundle = await download(page, button(page, "Export bundle"));
  const { gate, evidence } = JSON.parse(read(bundle)).events.at(-1).body.results;
  expect([gate.verdict, gate.candidates[0].notes, evidence]).toEqual([
    "reject",
    expect.arrayContaining(["no_headroom"]),
    "exploratory",
  ]);
  const verified = sealbook("verify", bundle, "--receipt", receipt, "--json");
  expect([verified.status, JSON.parse(verified.stdout)]).toMatchObject([0, { status: "ok", results_recomputed: 1 }]);
});

async function writePlan(page) {
  const group = (name) => page.getByRole("group", { name, exact: true });
  await page.getByLabel("Title").fill("Probe gate");
  await page.getByLabel("Hypothesis").fill("Checking each citation before answering lowers citation errors.");
  await group("Condition 1").getByRole("textbox", { name: "Prompt" }).fill("Answer: {{question}}");
  await group("Condition 2").getByRole("textbox", { name: "Prompt" }).fill("Check, then answer: {{question}}");
  for (const [index, name] of SCORES.entries()) {
    const metric = group(`Metric ${index + 1}`);
    await metric.getByLabel("Name", { exact: true }).fill(name);
    await metric.getByLabel("Scored by").selectOption("Imported scores");
    await metric.getByLabel("Direction").selectOption(name === "accuracy" ? "higher is better" : "lower is better");
    await metric.getByLabel("Scores have a lowest").check();
    await button(page, "Add a metric").click();
  }
  await group("Metric 3").getByLabel("Guardrail").check();
  await group("Metric 3").getByLabel("May be worse by").fill("0.005");
  await group("Metric 4").getByLabel("Name", { exact: true }).fill("clear");
  await group("Metric 4").getByLabel("Scored by").selectOption("Rated blind by people");
  await group("Metric 4").getByLabel("Reference answer").check();
}
