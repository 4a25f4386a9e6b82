import assert from "node:assert/strict";
import { test } from "node:test";
import { generateText, jsonSchema, simulateReadableStream, stepCountIs, streamText, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { apply, preview } from "editblock";
import { change } from "../examples/aisdk.js";
import { block, collect, files, folderWith, right, treeOf, wrong } from "./samples.js";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const text = (text) => ({ type: "text", text });
const call = (toolName, input) => ({ type: "tool-call", toolCallId: "1", toolName, input });
const replace = call("str_replace", JSON.stringify({ path: "a.txt", old_str: "old", new_str: "new" }));

function eventsOf(part) {
  if (part.text === undefined) {
    return [part];
  }
  const deltas = part.text.match(/[^]{1,5}/g).map((delta) => ({ type: `${part.type}-delta`, id: "t", delta }));
  return [{ type: `${part.type}-start`, id: "t" }, ...deltas, { type: `${part.type}-end`, id: "t" }];
}

/** Each step is its parts and its reason to end. */
function modelOf(steps) {
  const results = steps.map(([content, unified]) => ({ content, finishReason: { unified }, usage, warnings: [] }));
  return new MockLanguageModelV3({
    doGenerate: async () => results.shift(),
    doStream: async () => {
      const { content, finishReason } = results.shift();
      return { stream: simulateReadableStream({ chunks: [...content.flatMap(eventsOf), { type: "finish", finishReason, usage }] }) };
    },
  });
}

const inputSchema = jsonSchema({ type: "object" });
const decline = () => Promise.reject(new Error("declined"));
const request = (steps, more = {}) => ({
  model: modelOf(steps), prompt: "Renew a.txt", stopWhen: stepCountIs(steps.length), onError() {},
  tools: { look: tool({ inputSchema, execute: () => "seen" }), str_replace: tool({ inputSchema, ...more }) },
});

const shapes = {
  generateText,
  streamText,
  fullStream: (request) => streamText(request).fullStream,
  parts: (request) => collect(streamText(request).fullStream),
};

test("each shape of result gives the same outcome", async () => {
  const renewed = { "a.txt": "new\n" };
  for (const [want, steps, more] of [
    [renewed, [[[{ type: "reasoning", text: wrong }, text(right)], "stop"]]],
    [renewed, [[[replace], "tool-calls"]]],
    [{ ...renewed, "b.txt": "b\n" }, [[[text(right.trim()), call("look", "{}")], "tool-calls"], [[text(block("b.txt", "", "b\n"))], "stop"]]],
    ["truncated-reply", [[[text(right)], "length"]]],
    ["truncated-reply", [[[text(right), call("look", "{}")], "tool-calls"], [[text("And")], "content-filter"]]],
    ["malformed-edit", [[[text(right), call("str_replace", '{"path": "a.txt", "old_str": }')], "tool-calls"]]],
    [{}, [[[replace], "tool-calls"]], { execute: decline }],
    [{}, [[[replace], "tool-calls"]], { execute: decline, needsApproval: true }],
  ]) {
    for (const [name, shape] of Object.entries(shapes)) {
      const report = await apply(await shape(request(steps, more)), files);
      assert.deepEqual(report.conflicts[0]?.kind ?? report.result, want, `${name}: ${JSON.stringify(steps)}`);
    }
  }
});

test("a step is a reply", async () => {
  for (const [reason, status] of [["stop", "applied"], ["length", "conflicts"]]) {
    const { steps } = await generateText(request([[[text(right)], reason]]));
    assert.equal((await apply(steps[0], files)).status, status);
  }
});

test("an error or an abort in the stream applies nothing", async () => {
  const failing = () => streamText(request([[[text(right), { type: "error", error: new Error("Overloaded") }], "error"]]));
  await assert.rejects(apply(failing(), files), { name: "EditblockError", message: /Overloaded/ });
  assert.match((await collect(preview(failing(), files))).at(-1).conflict.message, /Overloaded/);
  const parts = await shapes.parts(request([[[text(right)], "stop"]]));
  for (const end of [[], [{ type: "abort" }]]) {
    assert.equal((await apply([...parts.slice(0, -2), ...end], files)).conflicts[0].kind, "truncated-reply");
  }
});

test("the recipe previews a result and then applies it", async (t) => {
  const log = t.mock.method(console, "log", () => {});
  const folder = folderWith(files);
  await change(modelOf([[[text(right)], "stop"]]), folder, "Renew a.txt");
  assert.deepEqual([log.mock.calls[0].arguments, treeOf(folder)], [["edit", "a.txt"], { "a.txt": "new\n" }]);
});
