// `sealbook app`, the one button, and studies with systems of their own. All data is made up.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import {
  button,
  card,
  choose,
  confirm,
  download,
  expect,
  exported,
  file,
  link,
  modelServers,
  read,
  repository,
  sealbook,
  sealed,
  step,
  tab,
  test,
} from "./lab.js";
import { completion, draftWithCalls, scriptedServer } from "./models.js";

const RUN_ALL = "Run as far as it goes";
const TOKEN = "made-up-token-0123456789";
const CASES = `case,input,label\n${[0, 1, 2, 3].map((id) => `c${id},Question ${id}?,gold-${id}\n`).join("")}`;
const out = (name) => test.info().outputPath(name);
const condition = (page, number) => page.getByRole("group", { name: `Condition ${number}` });

const commands = [];
test.afterEach(() => {
  for (const command of commands.splice(0)) command.kill();
});

// Starts `sealbook app`, and gives the address that it prints.
async function serve(study) {
  const env = { ...process.env, XDG_DATA_HOME: out("data"), SEALBOOK_SITE: repository("dist") };
  const command = spawn(process.env.SEALBOOK_BIN, ["app", study, "--port", "0", "--no-open"], { env });
  commands.push(command);
  const [line] = await once(createInterface(command.stdout), "line");
  const [address] = line.match(/http:\S+/);
  modelServers.add(new URL(address).origin);
  return address;
}

// A system for each path. `statusOf` gets each call, and gives its status at once or later.
async function system(statusOf) {
  const seen = [];
  const server = createServer(async (request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("Access-Control-Allow-Headers", "Authorization, Content-Type");
    if (request.method === "OPTIONS") return response.end();
    const call = { path: request.url, body: await json(request), key: request.headers.authorization };
    seen.push(call);
    const answer = `${call.path === "/new" ? "gold" : "guess"}-${call.body.input.match(/\d/)}`;
    response.writeHead(await statusOf(seen.length)).end(JSON.stringify({ answer }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  modelServers.add(origin);
  return { origin, seen };
}

async function draft(page) {
  await page.goto("./#/new");
  await button(page, "Write the plan").click();
  await link(page, "Add cases").click();
  await choose(page, file("cases.csv", CASES));
  await button(page, "Add these cases").click();
}

test("a served folder and its copy in the browser exchange their steps, and never fork unseen", async ({ page }) => {
  const plan = `title = 'Made up'
    conditions = [{ name = 'old', prompt = '' }, { name = 'new', prompt = '' }]
    metrics = [{ name = 'correct', scorer = 'exact_match' }]`;
  const cases = [1, 2].map((id) => ({ id, input: `Question ${id}?`, label: "yes" }));
  const outputs = cases.map(({ id }) => ({ id, old: "no", new: "yes" }));
  const study = sealed(plan, cases, outputs);
  const address = await serve(out("study"));
  await page.goto(address);
  await expect(step(page)).toHaveText("Sealed");
  expect(page.url()).not.toContain(address.split("/").at(-1));

  expect(study("reveal").status).toBe(0);
  await page.goto(address);
  await expect(step(page)).toHaveText("Revealed");
  await confirm(page, "Evaluate");
  await expect(page.getByText("One step is only in this browser")).toBeVisible();
  await button(page, "Save to the folder").click();
  await expect(page.getByText("which has all its steps")).toBeVisible();
  expect(study("status").stdout).toContain("evaluated");
  expect(read(await exported(page, "Download a backup"))).not.toContain(address.split("/").at(-1));

  await tab(page, "Run");
  await confirm(page, "Clone the run");
  await expect(page.getByText("only in this browser")).toBeVisible();
  expect(sealbook("govern", "pi", out("study"), "Made-up PI", "--purpose", "A test").status).toBe(0);
  await button(page, "Save to the folder").click();
  await expect(page.getByRole("alert")).toContainText("sealbook study merge");
  const backup = await exported(page, "Download a backup");
  await button(page, "Read the folder again").click();
  await expect(page.getByText("The other has steps that the folder lacks")).toBeVisible();

  expect(study("merge", backup).status).toBe(0);
  await button(page, "Read the folder again").click();
  await expect(page.getByText("Imported 1 new event")).toBeVisible();
  await link(page, "Sealbook").click();
  await expect(page.locator(".rows > li")).toHaveCount(2);
});

test("one button calls two services, through a failure and a reload, to a bundle that verifies", async ({ page }) => {
  // The first two calls try the systems before the freeze.
  const { origin, seen } = await system((number) => ({ 3: 503, 6: new Promise(() => {}) })[number] ?? 200);
  await draft(page);
  for (const [index, path] of ["old", "new"].entries()) {
    const fields = condition(page, index + 1);
    await fields.getByLabel("Outputs come from").selectOption("An HTTP address");
    await fields.getByLabel("Address", { exact: true }).fill(`${origin}/${path}`);
    await fields.getByLabel("Where the output lies").fill("answer");
    await fields.getByLabel("Headers").fill(`{"Authorization": "Bearer \${MY_TOKEN}"}`);
  }
  await button(page, "Save and continue").click();
  await page.getByLabel("Value of MY_TOKEN").fill(TOKEN);
  await page.getByLabel("Calls at once").fill("1");
  await button(page, RUN_ALL).click();
  for (const path of ["old", "new"]) await expect(page.getByRole("dialog")).toContainText(`${origin}/${path}`);
  expect(seen).toEqual([]);
  await button(page.getByRole("dialog"), RUN_ALL).click();
  await expect(card(page, "Calling the systems")).toContainText("2 of 8");
  await expect(step(page)).toHaveText("Frozen");
  await expect.poll(() => seen.length).toBe(6);

  await page.reload();
  await page.getByLabel("Value of MY_TOKEN").fill(TOKEN);
  await confirm(page, RUN_ALL);
  await expect(step(page)).toHaveText("Evaluated");
  await expect(page).toHaveURL(/results$/);
  expect(new Set(seen.map((call) => call.key))).toEqual(new Set([`Bearer ${TOKEN}`]));
  expect(JSON.stringify(seen)).not.toContain("gold");

  const bundle = await exported(page);
  expect(sealbook("verify", bundle).status).toBe(0);
  const { results } = JSON.parse(read(bundle)).events.at(-1).body;
  expect([results.evidence, results.conditions.map(({ mean }) => mean)]).toEqual(["preregistered", [0, 1]]);
  expect(read(await exported(page, "Download a backup"))).not.toContain(TOKEN);
});

test("the button stops while a model answers, keeps that reply, and carries on", async ({ page }) => {
  const gate = new EventEmitter();
  const opened = once(gate, "open");
  const server = await scriptedServer(() => opened.then(() => completion("gold-0")));
  await draftWithCalls(page, server.endpoint);
  await button(page, "Save and continue").click();
  await page.getByLabel("Calls at once").fill("1");
  await confirm(page, RUN_ALL);
  await expect.poll(() => server.seen.length).toBe(1);
  await expect(step(page)).toHaveText("Frozen");
  await button(page, "Stop").click();
  await expect(page.getByText("Stopping.")).toBeVisible();
  gate.emit("open");
  await expect(page.locator(".blockers")).toContainText("7 of 8 outputs");

  await confirm(page, RUN_ALL);
  await expect(step(page)).toHaveText("Evaluated");
  expect(server.seen).toHaveLength(8);
});

test("a command typed in the form runs by the lines that the app gives, and verifies here", async ({ page }) => {
  const script = `const given = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
    if (given.id === "c3" && process.argv[2] === "guess") throw "made-up crash";
    console.log(process.argv[2] + "-" + given.id[1]);`;
  writeFileSync(out("my system.cjs"), script);
  await draft(page);
  for (const [index, word] of ["guess", "gold"].entries()) {
    const fields = condition(page, index + 1);
    await fields.getByLabel("Outputs come from").selectOption("A command");
    await fields.getByLabel("Command", { exact: true }).fill(`node 'my system.cjs' ${word}`);
  }
  await button(page, "Save and continue").click();
  const outside = card(page, "Run it outside the browser");
  await expect(outside).toContainText(/sealbook study import .*sealbook run /);
  await expect(button(page, "Freeze")).toBeDisabled();
  await expect(button(page, RUN_ALL)).toHaveCount(0);

  const backup = await download(page, button(outside, "Download a backup"));
  expect(sealbook("study", "import", backup, out("study")).status).toBe(0);
  const done = sealbook("run", out("study"), "--run-code-in", out(""));
  expect(done.status, done.stderr).toBe(0);
  expect(sealbook("study", "export", out("study"), "--out", out("bundle.json")).status).toBe(0);

  await page.goto("./#/check");
  await choose(page, out("bundle.json"));
  await expect(page.getByRole("status").first()).toContainText("Verified:");
  await expect(page.getByText("That the frozen systems gave these outputs")).toBeVisible();
  await expect(card(page, "Frozen code")).toContainText("my system.cjs");
  await expect(card(page, "Failures of the code")).toContainText("1 of 4 calls failed");
});

test("a study of scores alone needs no inputs, prompts or outputs", async ({ page }) => {
  await page.goto("./#/new");
  await button(page, "Write the plan").click();
  await page.getByLabel("Scored by").selectOption({ label: "Imported scores" });
  await button(page, "Add cases").click();
  await expect(page).toHaveURL(/cases$/);
  await choose(page, file("cases.csv", "case\nc0\nc1\nc2\n"));
  await button(page, "Add these cases").click();
  await button(page, "Save and continue").click();
  await confirm(page, "Freeze");
  await expect(step(page)).toHaveText("Frozen");
  await link(page, "Add scores").click();
  await choose(page, file("scores.csv", "case,A,B\nc0,0,1\nc1,0,1\nc2,0.5,1\n"));
  await page.getByLabel("After the plan was frozen").check();
  await button(page, "Add these scores").click();
  await confirm(page, "Evaluate");
  await expect(step(page)).toHaveText("Evaluated");
  expect(sealbook("verify", await exported(page)).status).toBe(0);
});

// It is here because these tests' set-up installs a font with Hangul. A font without it draws the same boxes for both.
test("the command draws Hangul in a chart", () => {
  const chart = (name) => {
    writeFileSync(out("scores.csv"), `case,old,${name}\n1,0,1\n2,0,1\n3,1,1\n`);
    const done = sealbook("compare", out("scores.csv"), "--chart", out("gain.png"));
    expect(done.status, done.stderr).toBe(0);
    return readFileSync(out("gain.png"));
  };
  expect(chart("새것").equals(chart("후보"))).toBe(false);
});
