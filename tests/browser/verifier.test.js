import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { expect, read, repository, sealbook, test } from "./lab.js";
import { firstFailure } from "./verifier.js";

function exampleText() {
  const path = test.info().outputPath("example.json");
  const done = sealbook("example", "--out", path);
  expect(done.status, done.stderr).toBe(0);
  return read(path);
}

// A bundle's keys come sorted, so an event with a flat body stringifies to its canonical JSON.
function rehash(event) {
  const hashed = JSON.stringify({ ...event, hash: undefined });
  event.hash = createHash("sha256").update(hashed).digest("hex");
}

test("the second verifier accepts the example, in any spacing and after a byte-order mark", () => {
  const text = exampleText();
  expect(firstFailure(text)).toBeNull();
  expect(firstFailure(`\uFEFF${JSON.stringify(JSON.parse(text), null, 2)}`)).toBeNull();
});

test("the second verifier accepts every sample bundle and backup, and no other sample", () => {
  const names = readdirSync(repository("tests/fixtures"), { recursive: true }).filter((name) =>
    /^v\d.*\.json$/.test(name),
  );
  expect(names).toEqual(expect.arrayContaining(["v1/bundle.json", "v1/states/frozen/backup.json", "v2/bundle.json"]));
  for (const name of names) {
    const text = read(repository(`tests/fixtures/${name}`));
    const isLedger = ["sealbook-bundle", "sealbook-backup"].includes(JSON.parse(text).format);
    expect(firstFailure(text), name).toEqual(isLedger ? null : { seq: null, reason: "not a bundle or a backup" });
  }
});

test("the second verifier accepts a bundle without a private blob", () => {
  const bundle = JSON.parse(exampleText());
  delete bundle.blobs[bundle.events.find(({ type }) => type === "cases_added").body.cases];
  expect(firstFailure(JSON.stringify(bundle))).toBeNull();
});

// Each tampers at the first `run_frozen` event, which must then be named as the failure.
const TAMPERINGS = [
  ["an edited event body", "wrong hash", (_, { body }) => body.run++],
  ["an edited blob", "altered blob", ({ blobs }, { body }) => Object.assign(blobs, { [body.roster]: "{}" })],
  ["a removed blob", "missing blob", ({ blobs }, { body }) => delete blobs[body.roster]],
  ["a removed event", "wrong seq", ({ events }, { seq }) => events.splice(seq, 1)],
  ["two swapped events", "wrong seq", ({ events }, { seq }) => events.splice(seq, 2, events[seq + 1], events[seq])],
  ["events cut from the end", "unnamed blob", ({ events }, { seq }) => events.splice(seq)],
  ["a rehashed event with another prev", "wrong prev", (_, event) => rehash(Object.assign(event, { prev: null }))],
  ["a rehashed event with a bare date", "wrong time", (_, event) => rehash(Object.assign(event, { at: "2027-01-05" }))],
  [
    "a rehashed event with another protocol",
    "wrong protocol",
    (_, event) => rehash(Object.assign(event, { body: { ...event.body, protocol: event.prev } })),
  ],
];

test("the second verifier rejects a frozen run that changes its version, and a file that hides its own", () => {
  const bundle = JSON.parse(exampleText());
  expect(firstFailure(JSON.stringify({ ...bundle, version: 1 }))).toEqual({ seq: 0, reason: "unknown rules" });
  const sealed = bundle.events.find(({ type }) => type === "run_sealed");
  rehash(Object.assign(sealed, { body: { ...sealed.body, method: undefined, rules: 1 } }));
  expect(firstFailure(JSON.stringify(bundle))).toEqual({ seq: sealed.seq, reason: "wrong rules" });
});

for (const [tampering, reason, tamper] of TAMPERINGS) {
  test(`the second verifier rejects ${tampering}`, () => {
    const bundle = JSON.parse(exampleText());
    const frozen = bundle.events.find(({ type }) => type === "run_frozen");
    tamper(bundle, frozen);
    expect(firstFailure(JSON.stringify(bundle))).toEqual({ seq: frozen.seq, reason: expect.stringContaining(reason) });
  });
}

test("the second verifier rejects changed, missing and added media", () => {
  const failureAfter = (tamper) => {
    const bundle = JSON.parse(read(repository("tests/fixtures/v2/media-bundle.json")));
    tamper(bundle.media, Object.keys(bundle.media)[0]);
    return firstFailure(JSON.stringify(bundle)).reason;
  };
  expect(failureAfter((media, hash) => Object.assign(media, { [hash]: "AAAA" }))).toContain("altered media");
  expect(failureAfter((media, hash) => delete media[hash])).toContain("missing media");
  expect(failureAfter((media) => Object.assign(media, { ["0".repeat(64)]: "AAAA" }))).toContain("unnamed blob");
});
