// The Generate step and the judge, against scripted servers.

import { EventEmitter, once } from "node:events";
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
  read,
  sealbook,
  tab,
  test,
} from "./lab.js";
import {
  addJudge,
  addMetric,
  completion,
  draftWithCalls,
  evaluate,
  freeze,
  message,
  scriptedServer,
  sealAndReveal,
} from "./models.js";

const KEY = "made-up-key-0123456789";
const asked = (body) => body.messages.at(-1).content;
const usual = ({ body }) =>
  completion(`${asked(body).includes("briefly") ? "gold" : "a guess"}-${asked(body).match(/\d/)}`);
const stored = (page, count) => expect(page.getByText(`Stored ${count} of`)).toBeVisible();

async function frozenAt(page, { endpoint }) {
  await draftWithCalls(page, endpoint);
  await freeze(page);
}

async function verifiedResults(page) {
  const bundle = await exported(page);
  expect(sealbook("verify", bundle).status).toBe(0);
  return JSON.parse(read(bundle)).events.at(-1).body.results;
}

const means = (results, metric) => results.conditions.filter((own) => own.metric === metric).map((own) => own.mean);

const everythingStored = (page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const texts = [JSON.stringify([{ ...localStorage }, { ...sessionStorage }, location.href])];
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      texts.push(JSON.stringify(await done(database.transaction("records").objectStore("records").getAll())));
      database.close();
    }
    return texts.join();
  });

test("a wrong key fills no cell; the right one gives costs on the Pareto chart, and is stored nowhere", async ({
  page,
}) => {
  const refusal = (key) => ({ status: 401, body: { error: { message: `Incorrect key: ${key}` } } });
  const server = await scriptedServer((call) => (call.key === `Bearer ${KEY}` ? usual(call) : refusal(call.key)));
  await draftWithCalls(page, server.endpoint);
  await card(page, "Model calls").getByLabel("The model has a price").check();
  await page.getByLabel("Price of a million input tokens").fill("1000");
  await page.getByLabel("Price of a million output tokens").fill("2000");
  await button(page, "Add a cost").click();
  await freeze(page);

  await page.getByLabel("API key").fill(`${KEY}-wrong`);
  await button(page, "Generate").click();
  await expect(page.getByRole("dialog")).toContainText(`${server.endpoint}, with your key`);
  expect(server.seen).toEqual([]);
  await button(page.getByRole("dialog"), "Generate").click();
  await expect(page.getByRole("alert")).toContainText("refused the key");
  await expect(page.getByRole("alert")).not.toContainText(KEY);
  await expect(page.locator(".blockers")).toContainText("8 of 8 outputs");

  await page.getByLabel("API key").fill(KEY);
  await confirm(page, "Generate");
  await stored(page, 8);
  const calls = read(await download(page, button(page, "Download the model calls")));
  await sealAndReveal(page);
  await evaluate(page);
  await expect(page.locator("[data-chart=pareto] .mark")).toHaveCount(2);
  const results = await verifiedResults(page);
  expect([results.evidence, means(results, "correct")]).toEqual(["preregistered", [0, 1]]);
  expect(means(results, "cost")).toEqual([0.028, 0.022].map((cost) => expect.closeTo(cost, 9)));
  for (const text of [calls, read(await exported(page, "Download a backup")), await everythingStored(page)]) {
    expect(text).toContain("a guess-3");
    expect(text).not.toContain(KEY);
  }
});

test("a tab that closes midway repeats no finished call, and asks for the key again", async ({ page }) => {
  const server = await scriptedServer((call) => (call.number === 3 ? new Promise(() => {}) : usual(call)));
  await frozenAt(page, server);
  await page.getByLabel("API key").fill(KEY);
  await page.getByLabel("Calls at once").fill("1");
  await confirm(page, "Generate");
  await expect(page.getByText("3 of 8").first()).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("API key")).toHaveValue("");
  await confirm(page, "Generate");
  await stored(page, 5);
  const requests = server.seen.map((call) => asked(call.body));
  expect([requests.length, new Set(requests).size, requests[4]]).toEqual([9, 8, requests[3]]);
});

test("Stop starts nothing more, and keeps the reply that was on its way", async ({ page }) => {
  const gate = new EventEmitter();
  const opened = once(gate, "open");
  const server = await scriptedServer((call) => opened.then(() => usual(call)));
  await frozenAt(page, server);
  await page.getByLabel("Calls at once").fill("1");
  await confirm(page, "Generate");
  await button(page, "Stop").click();
  await expect(page.getByText("Stopping.")).toBeVisible();
  gate.emit("open");
  await expect(page.locator(".blockers")).toContainText("7 of 8 outputs");
  await expect(button(page, "Generate")).toBeVisible();
  expect(server.seen).toHaveLength(1);
});

test("a busy server and a hang are tried again, and null content is a failure", async ({ page }) => {
  const faults = [{ status: 429 }, { status: 503 }, new Promise(() => {}), completion(null)];
  const server = await scriptedServer((call) => faults[call.number] ?? usual(call));
  await draftWithCalls(page, server.endpoint);
  await page.getByText("More settings for the calls").click();
  await page.getByLabel("Timeout (s)").fill("3");
  await freeze(page);
  await confirm(page, "Generate");
  await expect(page.getByText("Stored 8 of 8 replies. Retries: 3.")).toBeVisible();
  await expect(page.getByText("protocol failures: no content (1)")).toBeVisible();
});

test("a server that allows no page gets no request, and the message gives the fix", async ({ page, baseURL }) => {
  const server = await scriptedServer(usual, { allowsPages: false });
  await draftWithCalls(page, server.endpoint);
  await freeze(page, { isUntried: true });
  await confirm(page, "Generate");
  await expect(page.getByRole("alert")).toContainText(`OLLAMA_ORIGINS=${new URL(baseURL).origin}`);
  expect(server.seen).toEqual([]);
});

test("Batch requests go out and their results come back; then a model judges them blind", async ({ page }) => {
  const server = await scriptedServer(({ body }) => {
    const { passages, options } = JSON.parse(asked(body));
    const answer = options.at(passages.at(-1).text.startsWith("gold") ? 0 : -1).label;
    return completion(JSON.stringify({ analysis: "Scripted.", answer }));
  });
  await draftWithCalls(page, server.endpoint);
  await addJudge(page, server.endpoint);
  await freeze(page);
  await page.getByText("Use a Batch job instead").click();
  const requests = read(await download(page, button(page, "Download the requests")))
    .trim()
    .split("\n");
  const result = (request) =>
    JSON.stringify({ custom_id: request.custom_id, response: { status_code: 200, body: usual(request).body } });
  await link(page, "Add the results").click();
  await choose(page, file("requests.jsonl", requests.join("\n")));
  await expect(page.getByRole("alert")).toContainText("this is a request");
  await choose(page, file("results.jsonl", requests.reverse().map(JSON.parse).map(result).join("\n")));
  await expect(page.getByText("8 lines read")).toBeVisible();
  await expect(page.getByRole("radio")).toHaveCount(0);
  await button(page, "Add these outputs").click();
  await sealAndReveal(page);
  expect(server.seen).toEqual([]);

  await confirm(page, "Start judging");
  await stored(page, 24);
  expect(JSON.stringify(server.seen)).not.toMatch(/briefly|fully/);
  await evaluate(page);
  await tab(page, "Results");
  await expect(page.getByText("model-labelled, by small")).toBeVisible();
  expect(means(await verifiedResults(page), "good")).toEqual([0, 1]);
});

test("a scorer is tried on a pasted output, and a change of scorer keeps the direction", async ({ page }) => {
  await page.goto("./#/new");
  await button(page, "Write the plan").click();
  const metric = await addMetric(page, "errs", "Contains a text");
  await metric.getByText("Try this scorer").click();
  await metric.getByLabel("An output to try").fill("That is incorrect.");
  await metric.getByLabel("Its right answer").fill("correct");
  await expect(metric.getByText("Score: 0.")).toBeVisible();
  await metric.getByLabel("Strict: compare byte for byte").check();
  await expect(metric.getByText("Score: 1.")).toBeVisible();

  const direction = metric.getByRole("combobox").nth(1);
  await direction.selectOption({ label: "lower is better" });
  await metric.getByLabel("Scored by").selectOption({ label: "Number equals the label" });
  await expect(direction.locator("option:checked")).toHaveText("lower is better");
});

test("a provider's fault is tried again, and the default budget decides no verdict", async ({ page }) => {
  const ended = (reason) => {
    const reply = completion("gol");
    reply.body.choices[0].finish_reason = reason;
    return reply;
  };
  const faults = [ended("error"), ended("length")];
  await frozenAt(page, await scriptedServer((call) => faults[call.number] ?? usual(call)));
  await confirm(page, "Generate");
  await expect(page.getByText("Stored 8 of 8 replies. Retries: 1.")).toBeVisible();
  await sealAndReveal(page);
  await evaluate(page);
  await expect(page.getByText("The default output budget of 1024 tokens").first()).toBeVisible();
});

test("the form follows the address to Anthropic's API, and a call of its tool is an output", async ({ page }) => {
  const server = await scriptedServer(() => message({ type: "tool_use", id: "t", name: "look_up", input: {} }));
  await draftWithCalls(page, `${server.endpoint}/messages`);
  const calls = card(page, "Model calls");
  await expect(calls.getByLabel("Request format").locator(":checked")).toHaveText("Anthropic's Messages API");
  await calls.getByText("More settings for the calls").click();
  await calls.getByLabel("Tools (optional)").fill('[{"name": "look_up"}]');
  await freeze(page);

  await page.getByLabel("API key").fill(KEY);
  await confirm(page, "Generate");
  await stored(page, 8);
  expect(server.seen[0]).toMatchObject({ path: "/v1/messages", key: KEY, body: { tools: [{ name: "look_up" }] } });
  await expect(button(page, "Ask for them again")).toHaveCount(0);
  await sealAndReveal(page);
  await evaluate(page);
  await verifiedResults(page);
  expect(await everythingStored(page)).not.toContain(KEY);
});
