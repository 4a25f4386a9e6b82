import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import OpenAI from "openai";
import { agent } from "../examples/agent.js";
import { block, files, folderWith, right, treeOf } from "./samples.js";

/** Returns a client of a server that streams the replies in turn. One with no reason to end never does. */
async function standIn(t, replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const [text, reason] = replies[requests.push(await json(request)) - 1];
    const send = (delta, finish_reason) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    response.setHeader("Content-Type", "text/event-stream");
    text.match(/[^]{1,7}/g).forEach((content) => send({ role: "assistant", content }, null));
    if (reason) {
      send({}, reason);
      response.end("data: [DONE]\n\n");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { client: new OpenAI({ baseURL: `http://127.0.0.1:${server.address().port}`, apiKey: "none" }), requests };
}

test("the agent stops a reply that touches a protected path, and shows each diff", { timeout: 60_000 }, async (t) => {
  const log = t.mock.method(console, "log", () => {});
  const forbidden = `${block("tests/t.txt", "old\n", "new\n")}\nAnd then:\n\n`;
  const { client, requests } = await standIn(t, [[forbidden], [right, "length"], [right, "stop"]]);
  const folder = folderWith({ ...files, "tests/t.txt": "old\n" });
  assert.equal((await agent(client, "stand-in", folder, "Renew a.txt")).status, "applied");
  assert.deepEqual(treeOf(folder), { "a.txt": "new\n", "tests/t.txt": "old\n" });
  assert.match(requests[1].messages.at(-1).content, /tests\/t.txt: the path is denied/);
  assert.match(requests[2].messages.at(-1).content, /token limit/);
  assert.match(log.mock.calls.at(-1).arguments[0], /-old\n\+new\n/);
});
