// What the tests of Persona Lab share: a scripted model that knows the made-up chat, and the way through a lab.

import { button, choose, expect, link, read, repository } from "./lab.js";
import { completion, scriptedServer } from "./models.js";

const CHAT = repository("core/example/persona/chat.en.csv");
export const WEEKEND = "On a work night she proposes the weekend";
export const LATER = "She says she will check and tell him later";
export const HOME = "She stays home";

// Only a row's last texts are ever quoted, so the cells before them are plain.
const rows = (name) =>
  read(repository(`core/example/persona/${name}`))
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.match(/"[^"]*"|[^,]+/g).map((cell) => cell.replaceAll('"', "")));
const labelled = ([action, purpose, mode, move]) => ({ action, function: purpose, mode, move });

const times = rows("chat.en.csv").map((row) => row[1]);
const starts = times.filter((time, index) => !(Date.parse(time) - Date.parse(times[index - 1]) <= 1_800_000));
const scenes = rows("labels.csv").map(([, situation, tag, ...rest]) => ({ situation, tag, labels: labelled(rest) }));
const replies = rows("replies.csv").map(([situation, kind, ...rest]) => ({
  situation,
  kind,
  labels: labelled(rest),
  text: rest[4],
}));

function sceneOf(text) {
  const time = text.match(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/g).at(-1);
  return scenes[starts.findLastIndex((start) => start <= time)];
}

function draft(schema) {
  const evidence = schema.rules.items.properties.evidence.items.enum.slice(0, 2);
  const blank = { exceptions: "", counterpart: "", stage: "", cue: "", thread: "" };
  const rule = (condition, reaction) => ({ ...blank, component: "e", condition, reaction, evidence });
  return { rules: [rule("Joon invites her", "She settles on a time"), rule("Joon is upset", "She asks <b>why</b>")] };
}

// The starting rules mend some situations, and each candidate of the tests mends or spoils one more.
function predict(request) {
  const { situation } = sceneOf(request);
  const needs = { worknight: WEEKEND, favour: LATER, food: "no rule helps" }[situation] ?? "Joon is upset";
  const kind =
    situation === "weekend" && request.includes(HOME) ? "overdone" : request.includes(needs) ? "ruled" : "naive";
  const { labels, text } = replies.find((own) => own.situation === situation && own.kind === kind);
  const notes = ["reply_target", "active_topic", "expected_move", "explicit_constraints", "context_hypothesis"];
  return {
    context: Object.fromEntries(notes.map((name) => [name, ""])),
    primary_action: labels.action,
    secondary_function: labels.function,
    affective_mode: labels.mode,
    relational_move: labels.move,
    action_confidence: 0.7,
    move_confidence: 0.7,
    plan: {
      content_points: [labels.action],
      style: labels.mode,
      expected_characters: text.length,
      expected_messages: 1,
      answer_predicted: [text],
    },
  };
}

function label(schema, { conversation, message, predicted_reply }) {
  const scene = sceneOf(conversation);
  if (schema.tag) return { tag: scene.tag };
  const { labels } = replies.find(({ text }) => [text, `▸ ${text}`].includes(message ?? predicted_reply)) ?? scene;
  const fit = (field, otherwise) => (labels[field] === scene.labels[field] ? "1" : otherwise);
  return schema.action
    ? labels
    : { relational: fit("move", "0.5"), context: fit("action", "0"), style: fit("mode", "0.5") };
}

export function personaScript({ body: { messages, response_format } }) {
  const schema = response_format.json_schema.schema.properties;
  if (schema.rules) return completion(JSON.stringify(draft(schema)));
  if (schema.plan) return completion(JSON.stringify(predict(messages.map((own) => own.content).join("\n"))));
  return completion(JSON.stringify(label(schema, JSON.parse(messages.at(-1).content))));
}

export const personaServer = () => scriptedServer(personaScript);

export const next = (page) => page.locator(".next .primary");

// Takes the guide's next step, which must be this one, and confirms it.
export async function take(page, label) {
  await expect(next(page)).toHaveText(label, { timeout: 90_000 });
  await next(page).click();
  await button(page.getByRole("dialog"), label).click();
}

export async function openForm(page, label) {
  await expect(next(page)).toBeVisible();
  if (!(await link(page.locator(".next"), label).isVisible()))
    await page.getByText("Other things that you can do").click();
  await link(page.locator(".next"), label).click();
}

export async function describeChat(page, endpoint) {
  await page.goto("./");
  await link(page, "Start from a chat").click();
  await choose(page, CHAT);
  await page.getByRole("radio", { name: /^Mina/ }).check();
  await page.getByLabel("Endpoint").fill(endpoint);
  await page.getByLabel("Model", { exact: true }).fill("small");
}

export async function startLab(page) {
  await button(page, "Start the lab").click();
  await button(page, "Allocate in time order").click();
}

export async function openLabExample(page) {
  await page.goto("./");
  await button(page, "Open the worked lab").click();
  await expect(page.locator(".next")).toBeVisible({ timeout: 90_000 });
}
