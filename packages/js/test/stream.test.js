import assert from "node:assert/strict";
import { test } from "node:test";
import { stream } from "editblock";
import { block, collect, diff, right } from "./samples.js";

test("an edit is yielded before the rest of the reply is read", async () => {
  const log = [];
  async function* chunks() {
    yield `${right}\nAnd then:\n\n`;
    log.push("read on");
    yield block("b.txt", "", "made\n");
  }
  for await (const event of stream(chunks())) {
    log.push(event.edit.file);
  }
  assert.deepEqual(log, ["a.txt", "read on", "b.txt"]);
});

test("chunks may end inside a character", async () => {
  const reply = block("a.txt", "é\n", "🦉\n");
  const bytes = Array.from(new TextEncoder().encode(reply), (byte) => Uint8Array.of(byte));
  for (const chunks of [reply.split(""), ReadableStream.from(bytes)]) {
    const events = await collect(stream(chunks));
    assert.deepEqual(events.map((e) => [e.type, e.edit.old, e.edit.new]), [["edit", "é\n", "🦉\n"]]);
  }
});

test("drafts are withdrawn, and other formats are ignored", async () => {
  const types = async (...args) => (await collect(stream(...args))).map((event) => event.type);
  assert.deepEqual((await types([right, "</think>\n"])).slice(0, 2), ["edit", "withdraw"]);
  assert.deepEqual(await types([diff], { formats: ["search-replace"] }), ["ignored"]);
});

test("an edit to a notebook says which cell it is for", async () => {
  const call = { name: "NotebookEdit", arguments: { notebook_path: "a.ipynb", cell_id: "c", new_source: "1", cell_type: "code", edit_mode: "insert" } };
  const [{ edit }] = await collect(stream([JSON.stringify(call)]));
  assert.deepEqual(edit.cell, { id: "c", kind: "code", insert: true });
});

test("a caller that stops early closes the source", async () => {
  const chunks = [`${right}\nAnd then:\n\n`, right][Symbol.iterator]();
  let closed = false;
  chunks.return = () => ({ done: (closed = true) });
  const events = stream(chunks);
  await events.next();
  await events.return();
  assert.ok(closed);
});

test("what is no text is a TypeError", async () => {
  for (const chunks of [42, [42], ["\ud83e"], ["\ud83e", "x"], [Uint8Array.of(0xff)], [Uint8Array.of(0xc3)]]) {
    await assert.rejects(collect(stream(chunks)), TypeError);
  }
});
