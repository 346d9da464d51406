// What the tests of model calls share: a scripted server, and the way to a plan that calls it.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { button, card, choose, confirm, expect, file, link, modelServers, step, tab } from "./lab.js";

export const completion = (content) => ({
  status: 200,
  body: {
    model: "scripted-1",
    choices: [{ finish_reason: "stop", message: { role: "assistant", content } }],
    usage: { prompt_tokens: 10, completion_tokens: content?.length ?? 0 },
  },
});

// A reply of Anthropic's Messages API, with one block.
export const message = (block) => ({ status: 200, body: { content: [block], stop_reason: "end_turn" } });

// The try before a freeze is kept from the script. Every model passes it but this one.
export const UNKNOWN_MODEL = "mistyped";
const isTry = (body) => body.messages[0].content === "Reply with OK.";
function answerTry({ body, path }) {
  if (body.model === UNKNOWN_MODEL) return { status: 404, body: { error: { message: "No such model" } } };
  return path.endsWith("/messages") ? message({ type: "text", text: "OK" }) : completion("OK");
}

// `script` gets each request, and gives a status and a body, at once or later. With `drops`, the connection is cut.
export async function scriptedServer(script, { allowsPages = true } = {}) {
  const seen = [];
  const server = createServer(async (request, response) => {
    if (allowsPages) {
      response.setHeader("Access-Control-Allow-Origin", "*");
      response.setHeader("Access-Control-Allow-Headers", "Authorization, Content-Type, anthropic-version, x-api-key");
    }
    if (request.method === "OPTIONS") return response.end();
    const call = {
      body: await json(request),
      key: request.headers.authorization ?? request.headers["x-api-key"],
      path: request.url,
      number: seen.length,
    };
    if (!isTry(call.body)) seen.push(call);
    const { status, body = {}, drops } = await (isTry(call.body) ? answerTry : script)(call);
    if (drops) return request.socket.destroy();
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  modelServers.add(origin);
  return { endpoint: `${origin}/v1`, seen };
}

const FOUR_CASES = `case,input,label\n${[0, 1, 2, 3].map((id) => `c${id},Question ${id}?,gold-${id}\n`).join("")}`;

export async function draftWithCalls(page, endpoint, cases = FOUR_CASES) {
  await page.goto("./#/new");
  await button(page, "Write the plan").click();
  await expect(step(page)).toHaveText("Draft");
  await link(page, "Add cases").click();
  await choose(page, file("cases.csv", cases));
  await button(page, "Add these cases").click();
  const prompts = page.getByRole("textbox", { name: "Prompt" });
  await prompts.nth(0).fill("Answer fully: {{input}}");
  await prompts.nth(1).fill("Answer briefly: {{input}}");
  await page.getByLabel("Sealbook calls the model").check();
  await fillCaller(card(page, "Model calls"), endpoint);
}

async function fillCaller(scope, endpoint) {
  await scope.getByLabel("Endpoint").fill(endpoint);
  await scope.getByLabel("Model", { exact: true }).fill("small");
}

export async function addMetric(page, name, scorer) {
  await button(page, "Add a metric").click();
  const metric = page.getByRole("group", { name: /^Metric \d/ }).last();
  await metric.getByLabel("Name", { exact: true }).fill(name);
  await metric.getByLabel("Scored by").selectOption({ label: scorer });
  return metric;
}

export async function addJudge(page, endpoint) {
  const metric = await addMetric(page, "good", "Rated blind by a model");
  await fillCaller(metric, endpoint);
  return metric;
}

export async function freeze(page, { isUntried = false } = {}) {
  await button(page, "Save and continue").click();
  await confirm(page, "Freeze");
  if (isUntried) await button(page, "Go on without").click();
  await expect(step(page)).toHaveText("Frozen");
}

export async function sealAndReveal(page) {
  await confirm(page, "Seal");
  await confirm(page, "Reveal");
  await expect(step(page)).toHaveText("Revealed");
}

export async function evaluate(page) {
  await tab(page, "Run");
  await confirm(page, "Evaluate");
  await expect(step(page)).toHaveText("Evaluated");
}
