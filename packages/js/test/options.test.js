import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { apply, applyToFolder, preview, runTool, tools } from "editblock";
import { block, collect, files, folderWith, right, treeOf, wrong } from "./samples.js";

/** The three ways to give files. */
function sourcesOf(tree) {
  const folder = folderWith(tree);
  return [tree, (path) => readFile(join(folder, path)), folder];
}
const applyTo = (source, reply, options) => (typeof source === "string" ? applyToFolder(source, reply, options) : apply(reply, source, options));

test("paths are protected and syntax is checked, wherever the files are", async () => {
  for (const source of sourcesOf(files)) {
    for (const options of [{ deny: ["*.txt"] }, { allow: ["src/**"] }]) {
      assert.equal((await applyTo(source, right, options)).conflicts[0].kind, "path-not-allowed");
    }
    assert.equal((await applyTo(source, block("a.json", "", "{\n"), { check: true })).status, "would-fail");
    const yaml = await applyTo(source, block("a.yml", "", "a: [\n"), { check: true });
    assert.match(yaml.status + yaml.advisories, typeof source === "function" ? /^applieda.yml was not checked/ : /^would-fail$/);
  }
});

test("each limit can be set, wherever the files are", async () => {
  const reply = right + block("b.txt", "", "made\n");
  for (const source of sourcesOf(files)) {
    for (const options of [{ maxReplyBytes: 9 }, { maxFileBytes: 1 }, { maxEdits: 1 }]) {
      assert.equal((await applyTo(source, reply, options)).conflicts[0].kind, "limit-exceeded");
      assert.equal((await collect(preview([reply], source, options))).at(-1).conflict.kind, "limit-exceeded");
    }
  }
});

test("a private file opens only with allowPrivate", async () => {
  const tree = { ".env": "KEY=hunter2\nDEBUG=1\n" };
  const reply = block(".env", "KEY=hunter3\nDEBUG=1\n", "DEBUG=0\n");
  for (const source of sourcesOf(tree)) {
    assert.doesNotMatch((await applyTo(source, reply, {})).feedback, /hunter2/);
    assert.match((await applyTo(source, reply, { allowPrivate: true })).feedback, /hunter2/);
  }
});

test("a folder takes verify and an encoding", async () => {
  const folder = folderWith({ "a.txt": Buffer.from("é\nold\n", "latin1") });
  const reply = block("a.txt", "old\n", "ü\n");
  assert.equal((await applyToFolder(folder, reply, { encoding: "windows-1252", verify: "exit 1" })).status, "would-fail");
  await applyToFolder(folder, reply, { encoding: "windows-1252", verify: "exit 0", verifyTimeout: "1m", noSync: true });
  assert.deepEqual(treeOf(folder, "latin1"), { "a.txt": "é\nü\n" });
});

test("a wrong option is a TypeError that names it", async () => {
  for (const source of sourcesOf(files)) {
    for (const options of [{ denny: [] }, { deny: ".env" }, { allow: [] }, { check: () => true }, { allowPrivate: "no" }, { verify: 1 }, { maxEdits: -1 }, { encoding: "encoding" }]) {
      const error = { name: "TypeError", message: new RegExp(Object.keys(options)[0]) };
      await assert.rejects(applyTo(source, right, options), error);
      await assert.rejects(collect(preview([right], source, options)), error);
    }
  }
  await assert.rejects(apply(right, files, { verify: "exit 0" }), { name: "TypeError", message: /only for a folder/ });
});

test("a preview tells each edit before it reads on, and closes a source that is left", async () => {
  for (const source of sourcesOf({ ...files, "src/b.txt": "x\nx\n" })) {
    const log = [];
    function* chunks() {
      try {
        for (const edit of [right, block("src/b.txt", "x\n", "y\n"), wrong, right]) {
          yield `${edit}\nAnd then:\n\n`;
          log.push("read on");
        }
      } finally {
        log.push("closed");
      }
    }
    for await (const event of preview(chunks(), source)) {
      log.push(event.diff?.slice(-10) ?? event.question?.answers.length ?? event.conflict.kind);
      if (event.type === "conflict") break;
    }
    assert.deepEqual(log, ["-old\n+new\n", "read on", 3, "read on", "find-not-found", "closed"]);
  }
});

test("a preview misses nothing of a stream that does not wait to be read", async () => {
  for (const source of sourcesOf(files)) {
    const waiting = [right];
    const events = collect(preview({ [Symbol.asyncIterator]: () => ReadableStream.from([...waiting]).values() }, source));
    waiting.pop();
    assert.deepEqual((await events).map((event) => event.file), ["a.txt"]);
  }
});

test("a preview fails with its reader or its folder", async () => {
  await assert.rejects(collect(preview([`${right}\nDone.\n\n`], () => Promise.reject(new Error("offline")))), /offline/);
  await assert.rejects(collect(preview([right], join(folderWith({}), "missing"))), { name: "EditblockError", message: /missing/ });
});

test("runTool answers each tool's call", async () => {
  const folder = folderWith(files);
  assert.deepEqual(await runTool(folder, "str_replace", '{"path": "a.txt", "old_str": "old", "new_str": "new"}'), { content: "edited a.txt" });
  assert.match((await runTool(folder, "view", { path: "a.txt" })).content, /^1\tnew/);
  assert.equal((await runTool(folder, "view", { path: "a.txt" }, { deny: ["a.txt"] })).is_error, true);
  for (const { name } of await tools("mcp")) {
    assert.ok(await runTool(folder, name, '{"path": '));
  }
  await assert.rejects(runTool(folder, "nope", {}), { name: "TypeError", message: /nope/ });
});
