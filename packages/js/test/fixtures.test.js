import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { apply, applyEdits } from "editblock";
import { command, folderWith, treeOf } from "./samples.js";

const fixtures = JSON.parse(readFileSync(process.env.FIXTURES, "utf8"));
const bytes = (base64) => Buffer.from(base64, "base64");
const text = (base64) => bytes(base64).toString();
const mapValues = (tree, change) => Object.fromEntries(Object.entries(tree).map(([k, v]) => [k, change(v)]));
const isText = (f) => [f.reply, ...Object.values(f.before), ...Object.values(f.after)].map(bytes).every(isUtf8);

function changed(before, result) {
  return Object.fromEntries(Object.entries({ ...before, ...result }).filter(([, data]) => data !== null));
}

/** With questions, `after` is what `answers` leave. */
const unanswered = (f) => (f.asks.length > 0 && !f.options.partial ? f.before : f.after);

function checkReport({ name, refuse, asks, says }, report) {
  assert.deepEqual(report.questions.map((question) => question.rule), asks, name);
  const outcomes = [report.status, ...report.conflicts.map((conflict) => conflict.kind)];
  const wanted = refuse.length > 0 ? refuse : ["applied", "unchanged"];
  assert.ok(wanted.some((outcome) => outcomes.includes(outcome)), `${name}: ${outcomes}`);
  const said = [report.feedback, ...report.corrected, ...report.advisories, ...report.ignored.map((i) => i.reason)];
  said.push(...report.questions.map((question) => question.text));
  for (const words of says) {
    assert.ok(said.join("\n").includes(words), `${name} does not say ${words}`);
  }
}

test("each fixture of text gives its outcome in WebAssembly", async () => {
  assert.ok(fixtures.filter(isText).length > 100);
  for (const fixture of fixtures.filter(isText)) {
    const before = mapValues(fixture.before, text);
    const report = await apply(text(fixture.reply), before, fixture.options);
    checkReport(fixture, report);
    assert.deepEqual(changed(before, report.result), mapValues(unanswered(fixture), text), fixture.name);
  }
});

test("each fixture that asks gives its files with its answers", async () => {
  const asking = fixtures.filter((f) => isText(f) && f.asks.length > 0);
  assert.ok(asking.length > 10);
  for (const { name, reply, options, ...fixture } of asking) {
    const before = mapValues(fixture.before, text);
    const report = await apply(text(reply), before, { ...options, answers: [...(options.answers ?? []), ...fixture.answers] });
    assert.deepEqual(changed(before, report.result), mapValues(fixture.after, text), name);
  }
});

test("applyEdits gives the same files, or is ok for none", async () => {
  for (const fixture of fixtures.filter((f) => isText(f) && f.flags.length === 0)) {
    const before = mapValues(fixture.before, text);
    const results = await applyEdits(text(fixture.reply), before);
    assert.ok(results.every((r) => r.ok === (fixture.refuse.length === 0)), fixture.name);
    const isRefused = fixture.refuse.length > 0 && !fixture.refuse.includes("no-edits");
    assert.ok(results.length > 0 || !isRefused, fixture.name);
    const written = results.filter((r) => r.ok).map((r) => [r.path, r.deleted ? null : r.after]);
    assert.deepEqual(changed(before, Object.fromEntries(written)), mapValues(unanswered(fixture), text), fixture.name);
  }
});

test("the other fixtures give their bytes through the command", () => {
  for (const fixture of fixtures.filter((f) => !isText(f))) {
    const folder = folderWith(mapValues(fixture.before, bytes));
    const args = ["apply", "--json", "-C", folder, ...fixture.flags];
    const run = spawnSync(command, args, { input: bytes(fixture.reply) });
    checkReport(fixture, JSON.parse(run.stdout));
    assert.deepEqual(treeOf(folder, "base64"), unanswered(fixture), fixture.name);
  }
});
