// What the tests of goals and governance share: scripted models, and the way to a frozen goal.

import { button, confirm, expect, link, read, repository, tab } from "./lab.js";
import { completion, draftWithCalls, scriptedServer } from "./models.js";

export const KEY = "made-up-key-0123456789";
const SCORES = { soundness: 3, presentation: 3, significance: 3, originality: 2, overall: 5, confidence: 3 };

// The subject is right only when told to use digits, which the proposer thinks of in its second cycle.
function reply({ model, messages }) {
  const text = messages.map((message) => message.content).join(" ");
  if (model === "reviewer")
    return { comments: [{ cites: text.match(/\[result:.*?\]/)[0], text: "<b>Scripted</b>" }], ...SCORES };
  if (model === "small")
    return Number(text.match(/\d+/g)[0]) + Number(text.match(/\d+/g)[1]) + !text.includes("digits");
  const [claim, prompt] = text.includes('"earlier_cycles":[]')
    ? ["A kinder tone helps", "Be kind: {{input}}"]
    : ["Asking for digits helps", "Use digits: {{input}}"];
  const counter_angle = { claim: "It cannot add", prompt: "Add: {{input}}" };
  return {
    diagnosis: "Too wordy",
    hypotheses: [{ claim, prompt }],
    counter_angle,
    chosen: 1,
    why: "Direct",
    merits: [],
  };
}

// `before` may hold a reply back.
export const researchServer = (before = () => {}) =>
  scriptedServer(async (call) => {
    await before(call);
    return completion(JSON.stringify(reply(call.body)));
  });

export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const outcome = (page) => page.locator(".research").first();

export async function openForm(page, title) {
  const form = page.locator("details").filter({ has: page.locator("summary").getByText(title, { exact: true }) });
  if ((await form.getAttribute("open")) === null) await form.locator("summary").first().click();
  return form;
}

export async function writeGoal(page, endpoint, { withModels }) {
  const rows = read(repository("core/example/goal/cases.csv")).split("\n");
  await draftWithCalls(page, endpoint, rows.slice(0, 41).join("\n"));
  await button(page, "Save and continue").click();
  await expect(button(page, "Freeze")).toBeVisible();
  await tab(page, "Ledger");
  await link(page, "Goal").click();
  await field(page, "Outcome").fill("More sums are right");
  for (const name of ["Constraints", "Boundaries", "Iteration policy", "Blocked condition"]) {
    await field(page, name).fill("Made up");
  }
  if (!withModels) return;
  await page.getByLabel("A model proposes").check();
  await button(page, "Add a reviewing model").click();
  for (const [index, model] of ["proposer", "reviewer"].entries()) {
    await page.getByLabel("Endpoint").nth(index).fill(endpoint);
    await field(page, "Model").nth(index).fill(model);
  }
}

export async function freezeGoal(page) {
  await confirm(page, "Freeze the goal");
  await expect(outcome(page)).toContainText("has no cycle yet");
}

export async function appoint(page) {
  await tab(page, "Governance");
  await field(page, "Principal investigator").fill("Made-up PI");
  await field(page, "Purpose").fill("To try the gate");
  await button(page, "Name the PI").click();
  await expect(outcome(page)).toContainText("Principal investigator: Made-up PI");
}
