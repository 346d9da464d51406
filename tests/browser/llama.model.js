// Studies from freeze to verified bundle, against llama.cpp's real server. The model is too small to judge well.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { button, card, confirm, expect, exported, modelServers, read, sealbook, step, test } from "./lab.js";
import { addMetric, draftWithCalls, evaluate, sealAndReveal } from "./models.js";

const KEY = "made-up-key-0123456789";
const CASES = `case,input,label
fr,What is the capital of France?,Paris
it,What is the capital of Italy?,Rome
jp,What is the capital of Japan?,Tokyo
`;
// The model runs on, and a reply that is cut off is a failure.
const FIRST_SENTENCE = '{"stop": ["."]}';
const SERVER_FLAGS = [
  `--host 127.0.0.1 --ctx-size 4096 --api-key ${KEY}`,
  // Threads wait for each other by spinning, which wastes minutes when other tests share the cores.
  "--threads 1",
  // One request at a time, from a fixed seed, so that the same request gets the same reply in every run.
  "--parallel 1 --seed 1",
  // On a CPU, this writes three times as fast after a long prompt.
  "--flash-attn off --cache-type-k f32 --cache-type-v f32",
].flatMap((flags) => flags.split(" "));
// Tests that take minutes.
const LONG = { tag: "@long" };
const servers = [];
let endpoint;

// Gives the server's endpoint, once it is ready.
async function startServer(...moreFlags) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const flags = ["--model", process.env.LLAMA_MODEL, "--port", String(port), ...SERVER_FLAGS, ...moreFlags];
  const env = { ...process.env, OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
  servers.push(spawn(process.env.LLAMA_SERVER, flags, { stdio: "ignore", env }));
  const origin = `http://127.0.0.1:${port}`;
  modelServers.add(origin);
  await expect(async () => expect((await fetch(`${origin}/health`)).ok).toBe(true)).toPass({ timeout: 120_000 });
  return `${origin}/v1`;
}

test.beforeAll(async () => {
  endpoint = await startServer();
});

test.afterAll(() => {
  for (const server of servers) server.kill();
});

function checkBundle(path) {
  expect(JSON.parse(sealbook("verify", path, "--json").stdout)).toMatchObject({ ok: true, results_recomputed: 1 });
  expect(read(path)).not.toContain(KEY);
  const { evidence, conditions } = JSON.parse(read(path)).events.at(-1).body.results;
  const means = (metric) => conditions.filter((own) => own.metric === metric).map((own) => own.mean);
  expect(evidence).toBe("preregistered");
  for (const metric of ["correct", "tokens", "latency"]) {
    expect(
      means(metric).map((mean) => mean > 0),
      metric,
    ).toEqual([true, true]);
  }
}

test("from the command line, with a judge that is held to its schema", () => {
  const path = (name) => test.info().outputPath(name);
  const call = `endpoint = '${endpoint}', model = 'small', temperature = 0, max_tokens = 60`;
  const plan = `title = 'Capitals'
    conditions = [{ name = 'plain', prompt = 'Answer fully: {{input}}' }, { name = 'terse', prompt = 'Answer briefly.' }]
    generation = { ${call}, extra = '${FIRST_SENTENCE}' }
    metrics = [
      { name = 'correct', scorer = 'contains', primary = true },
      { name = 'tokens', scorer = 'tokens' },
      { name = 'latency', scorer = 'latency' },
      { name = 'good', scorer = 'judge', judge = { runs = 1, explains = false, call = { ${call} } } },
    ]`;
  writeFileSync(path("plan.toml"), plan);
  writeFileSync(path("cases.csv"), CASES);
  const study = (status, verb, ...words) => {
    const done = sealbook("study", ...verb.split(" "), path("study"), ...words);
    expect(done.status, done.stderr).toBe(status);
    return done.stdout + done.stderr;
  };
  study(0, "init", "--plan", path("plan.toml"));
  study(0, "add cases", path("cases.csv"));
  study(0, "freeze");
  expect(study(2, "generate")).toContain("needs a key");
  process.env.LLAMA_KEY = KEY;
  study(0, "generate", "--key-env", "LLAMA_KEY");
  study(0, "seal");
  study(0, "reveal");
  study(0, "judge", "--key-env", "LLAMA_KEY");
  expect(study(0, "evaluate")).not.toContain("could not be read");
  study(0, "export", "--out", path("bundle.json"));
  checkBundle(path("bundle.json"));
});

test("from Chromium", async ({ page }) => {
  await draftWithCalls(page, endpoint, CASES);
  const calls = card(page, "Model calls");
  await calls.getByLabel("Most output tokens").fill("60");
  await calls.getByText("More settings for the calls").click();
  await calls.getByLabel("Temperature").fill("0");
  await calls.getByLabel("Extra request fields").fill(FIRST_SENTENCE);
  await page.getByLabel("Scored by").selectOption({ label: "Contains a text" });
  await addMetric(page, "tokens", "Tokens, input and output");
  await addMetric(page, "latency", "Latency of the call");
  await button(page, "Save and continue").click();
  await page.getByText("Keys for trying the models").click();
  await page.getByLabel(`Key for ${endpoint}`).fill(KEY);
  await confirm(page, "Freeze");
  await expect(step(page)).toHaveText("Frozen");
  await page.getByLabel("API key").fill(KEY);
  await confirm(page, "Generate");
  await expect(page.getByText("Stored 6 of 6")).toBeVisible({ timeout: 300_000 });
  await sealAndReveal(page);
  await evaluate(page);
  checkBundle(await exported(page));
});

const WEATHER = {
  name: "weather",
  parameters: { type: "object", properties: { city: { enum: ["Paris", "Rome"] } }, required: ["city"] },
};
const ASKED_AGAIN = [
  { role: "user", content: "Weather in Paris?" },
  {
    role: "assistant",
    tool_calls: [{ id: "a", type: "function", function: { name: "weather", arguments: '{"city":"Paris"}' } }],
  },
  { role: "tool", tool_call_id: "a", content: "Sunny" },
  { role: "user", content: "Weather in Rome?" },
];

test("a conversation with tools, by each of the three APIs", async () => {
  const base = await startServer("--chat-template-file", `${import.meta.dirname}/chat-with-tools.jinja`);
  const path = (name) => test.info().outputPath(name);
  const condition = (api, choice) =>
    `{ name = '${api}', prompt = '', generation = { api = '${api}', extra = '{"tool_choice": ${choice}}' } }`;
  const plan = `title = 'Weather'
    varies = ['model', 'settings']
    conditions = [
      ${condition("chat_completions", '"required"')},
      ${condition("messages", '{"type": "any"}')},
      ${condition("responses", '"required"')},
    ]
    generation = { endpoint = '${base}', model = 'small', temperature = 0, max_tokens = 60, tools = '${JSON.stringify([WEATHER])}' }
    metrics = [{ name = 'right', scorer = 'tool_arguments', tool = 'weather', arguments = '{"city": "Rome"}' }]`;
  writeFileSync(path("plan.toml"), plan);
  writeFileSync(path("cases.json"), JSON.stringify([{ case: "rome", input: ASKED_AGAIN }]));
  process.env.LLAMA_KEY = KEY;
  const study = (verb, ...words) => {
    const done = sealbook("study", ...verb.split(" "), path("study"), ...words);
    expect(done.status, done.stderr).toBe(0);
    return done;
  };
  study("init", "--plan", path("plan.toml"));
  study("add cases", path("cases.json"));
  expect(study("freeze", "--key-env", "LLAMA_KEY").stderr).not.toContain("could not be tried");
  study("generate", "--key-env", "LLAMA_KEY");
  study("seal");
  study("reveal");
  const { conditions } = JSON.parse(study("evaluate", "--json").stdout);
  expect(conditions.map(({ mean }) => mean)).toEqual([1, 1, 1]);
  study("export", "--out", path("bundle.json"));
  expect(JSON.parse(sealbook("verify", path("bundle.json"), "--json").stdout).ok).toBe(true);
  expect(read(path("bundle.json"))).not.toContain(KEY);
});

function finishedReplies(bundle) {
  const blobs = Object.values(JSON.parse(read(bundle)).blobs).filter((text) => text.includes("chat.completion"));
  return blobs
    .flatMap((text) => JSON.parse(text.slice(text.indexOf("["))))
    .map(({ reply }) => JSON.parse(reply).choices[0])
    .filter((choice) => choice.finish_reason === "stop")
    .map((choice) => JSON.parse(choice.message.content));
}

// The server's grammar enforces neither rule, so how many predictions keep to them is the model's luck.
const isSound = ({ action_confidence, move_confidence, plan }) =>
  [action_confidence, move_confidence].every((share) => share >= 0 && share <= 1) &&
  plan.answer_predicted[0].trim() !== "";

test("one block of Persona Lab, predicted and labelled by the model", LONG, () => {
  test.setTimeout(1_200_000);
  process.env.LLAMA_KEY = KEY;
  const path = (name) => test.info().outputPath(name);
  const example = (name) => `${process.env.SEALBOOK_ROOT}/core/example/persona/${name}`;
  const persona = (verb, ...words) => {
    const done = sealbook("persona", verb, path("lab"), ...words);
    expect(done.status, done.stderr).toBe(0);
    return done.stdout;
  };
  const callAndGoOn = () => {
    const said = persona("call", "--key-env", "LLAMA_KEY");
    return said.includes("persona accept") ? persona("accept") : said;
  };
  // Without the penalty, so small a model repeats itself inside a text until it is cut off.
  const call = `{ endpoint = '${endpoint}', model = 'small', temperature = 0, max_tokens = 500, timeout_seconds = 500, extra = '{"repeat_penalty": 1.3}' }`;
  writeFileSync(path("protocol.toml"), `made_up = true\nblock_cases = 2\nmodel = ${call}\nlabeller = ${call}`);
  persona("init", example("chat.en.csv"), "--speaker", "Mina", "--protocol", path("protocol.toml"));
  persona("allocate");
  persona("rules", example("rules.en.toml"));
  persona("freeze");
  persona("block");
  expect(callAndGoOn()).toContain("Step 8 of 10");
  persona("reveal");
  callAndGoOn();

  const { results } = JSON.parse(persona("show", "run", "--json"));
  const lengths = results.conditions.filter((own) => own.metric === "length_error" && own.name !== "previous");
  console.log(persona("show", "run"));
  expect(results.evidence).toBe("historical_replay");
  expect(lengths.map((own) => own.n + own.failures)).toEqual([2, 2]);
  expect(sealbook("study", "export", path("lab"), "--out", path("bundle.json")).status).toBe(0);
  expect(JSON.parse(sealbook("verify", path("bundle.json"), "--json").stdout).ok).toBe(true);
  expect(read(path("bundle.json"))).not.toContain(KEY);

  const predictions = finishedReplies(path("bundle.json")).filter((own) => own.plan);
  expect(predictions.length).toBeGreaterThan(0);
  expect(lengths[0].n + lengths[1].n).toBe(predictions.filter(isSound).length);
});

test("a loop of two cycles, with the model as proposer, subject and reviewer", LONG, () => {
  test.setTimeout(1_500_000);
  process.env.LLAMA_KEY = KEY;
  const path = (name) => test.info().outputPath(name);
  const example = (name) => read(`${process.env.SEALBOOK_ROOT}/core/example/goal/${name}`);
  const call = `endpoint = '${endpoint}', model = 'small', timeout_seconds = 500`;
  // Left to itself, the model proposes one prompt four times, or chooses a hypothesis that it did not give, or none.
  const sampling = { repeat_penalty: 1.3, repeat_last_n: 256, logit_bias: [..."034"].map((digit) => [digit, false]) };
  const fields = example("goal.toml").split("caps =")[0];
  writeFileSync(
    path("goal.toml"),
    `${fields}caps = { cycles = 2, confirmations = 1 }\ntext_limit = 30
    proposer = { ${call}, temperature = 1.2, extra = '${JSON.stringify(sampling)}' }\nreviewers = [{ ${call}, temperature = 0 }]`,
  );
  writeFileSync(
    path("plan.toml"),
    example("plan.toml").replace("http://127.0.0.1:8080/v1", endpoint).replace("= 40", "= 16"),
  );
  writeFileSync(path("cases.csv"), example("cases.csv").split("\n").slice(0, 13).join("\n"));
  const files = ["--goal", path("goal.toml"), "--plan", path("plan.toml"), "--cases", path("cases.csv")];
  expect(sealbook("goal", "init", path("study"), ...files).status).toBe(0);

  // So small a model can waste its three tries. Starting the loop again gives it three more.
  let outcome;
  for (let start = 0; start < 12 && (outcome?.ending ?? "blocked") === "blocked"; start++) {
    outcome = JSON.parse(sealbook("loop", path("study"), "--key-env", "LLAMA_KEY", "--json").stdout);
    // It also runs past so short a budget, which is no fault of the server.
    const [, unscored] = outcome.reason?.match(/^Run (\d+) was not scored/) ?? [];
    if (unscored) expect(sealbook("study", "seal", path("study"), "--run", unscored).status).toBe(0);
  }
  console.log(sealbook("goal", "status", path("study")).stdout);
  expect(outcome.cycles.length, outcome.reason).toBe(2);
  expect(outcome.ending).toBe(outcome.best?.is_confirmation && !outcome.cap ? "converged" : "budget_exhausted");
  expect(sealbook("study", "export", path("study"), "--out", path("bundle.json")).status).toBe(0);
  expect(JSON.parse(sealbook("audit", path("bundle.json"), "--json").stdout).ok).toBe(true);
  expect(read(path("bundle.json"))).not.toContain(KEY);
});

// The two tests below steer nothing: no penalty, no bias and no second start. Whatever the model does, it must be told.
const FLAW = /cut off|outside the schema|unsound probabilities|no content|repeating itself|refused/;

// A backup, since a bundle withholds the replies of a lab's run until it is revealed.
function backupOf(folder) {
  const bundle = test.info().outputPath("bundle.json");
  expect(sealbook("study", "export", folder, "--out", bundle, "--backup").status).toBe(0);
  expect(JSON.parse(sealbook("verify", bundle, "--json").stdout).ok).toBe(true);
  expect(read(bundle)).not.toContain(KEY);
  return JSON.parse(read(bundle));
}

// The rows of every stored call, with what Sealbook read of each reply.
const storedCalls = ({ events, blobs }) =>
  events.filter(({ type }) => type === "replies_added").flatMap(({ body }) => JSON.parse(blobs[body.calls]));

test("an unsteered first look shows its predictions, or says what is wrong with them", LONG, () => {
  test.setTimeout(900_000);
  process.env.LLAMA_KEY = KEY;
  const lab = test.info().outputPath("lab");
  const protocol = test.info().outputPath("protocol.toml");
  const example = (name) => `${process.env.SEALBOOK_ROOT}/core/example/persona/${name}`;
  const persona = (verb, ...words) => sealbook("persona", verb, lab, ...words);
  const init = () =>
    persona("init", example("chat.en.csv"), "--speaker", "Mina", "--protocol", protocol, "--key-env", "LLAMA_KEY");
  // The output budget only keeps the test short.
  const model = (address) => `endpoint = '${address}', model = 'small', max_tokens = 400, timeout_seconds = 500`;

  writeFileSync(protocol, `made_up = true\nmodel = { ${model(`${endpoint}/wrong`)} }`);
  expect(init().stderr).toContain("was tried, and does not work");
  writeFileSync(protocol, `made_up = true\nmodel = { ${model(endpoint)} }`);
  const begun = init();
  expect(begun.status, begun.stderr).toBe(0);
  expect(begun.stderr).not.toContain("could not be tried");
  // Two development cases make a look of four calls.
  expect(persona("allocate", "--development", "2").status).toBe(0);
  expect(persona("rules", example("rules.en.toml")).status).toBe(0);

  const looked = persona("look", "--key-env", "LLAMA_KEY", "--concurrency", "1");
  const said = looked.stdout + looked.stderr;
  console.log(said);
  const calls = storedCalls(backupOf(lab));
  const broken = calls.filter(({ reading }) => reading.flaw).length;
  expect(calls.length, said).toBeGreaterThan(0);
  if (said.includes("Mina, really")) {
    expect(said.split("no valid prediction").length - 1).toBe(broken);
    return;
  }
  const status = persona("status").stdout;
  expect(status).toContain(`${broken} of ${calls.length} replies cannot be used`);
  expect(status).toMatch(FLAW);
  expect(status).toContain("sealbook persona retry");
});

test("an unsteered loop ends, and says how", LONG, () => {
  test.setTimeout(900_000);
  process.env.LLAMA_KEY = KEY;
  const path = (name) => test.info().outputPath(name);
  const example = (name) => read(`${process.env.SEALBOOK_ROOT}/core/example/goal/${name}`);
  const call = `endpoint = '${endpoint}', model = 'small', max_tokens = 300, timeout_seconds = 500`;
  const fields = example("goal.toml").split("caps =")[0];
  const models = `proposer = { ${call} }\nreviewers = [{ ${call} }]`;
  writeFileSync(path("goal.toml"), `${fields}caps = { cycles = 1, confirmations = 1 }\n${models}`);
  writeFileSync(path("plan.toml"), example("plan.toml").replace("http://127.0.0.1:8080/v1", endpoint));
  writeFileSync(path("cases.csv"), example("cases.csv").split("\n").slice(0, 13).join("\n"));
  const files = ["--goal", path("goal.toml"), "--plan", path("plan.toml"), "--cases", path("cases.csv")];
  const begun = sealbook("goal", "init", path("study"), ...files, "--key-env", "LLAMA_KEY");
  expect(begun.status, begun.stderr).toBe(0);
  expect(begun.stderr).not.toContain("could not be tried");

  const looped = sealbook("loop", path("study"), "--key-env", "LLAMA_KEY", "--json");
  const outcome = JSON.parse(looped.stdout);
  const status = sealbook("goal", "status", path("study")).stdout;
  console.log(looped.stderr + status);
  const bundle = backupOf(path("study"));
  const answered = bundle.events.filter(({ body }) => body.step === "reply").length;
  expect(outcome.spent.calls).toBe(answered + storedCalls(bundle).length);
  expect(looped.status).toBe(["converged", "no_headroom"].includes(outcome.ending) ? 0 : 1);
  if (outcome.ending === "blocked") {
    expect(outcome.reason).toMatch(/proposer|cannot be used|unusable|cut off|person's review/);
    expect(status.replace(/\s+/g, " ")).toContain(outcome.reason.replace(/\s+/g, " ").slice(0, 40));
  } else {
    expect(outcome.cycles.length).toBe(1);
  }
});
