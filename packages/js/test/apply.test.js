import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { apply, applyEdits, applyToFolder, EditblockError, undo } from "editblock";
import { block, files, folderWith, right, treeOf, wrong } from "./samples.js";

test("a report has the result and the diff, and a refusal has feedback", async () => {
  const report = await apply(right, files, { diff: true });
  assert.deepEqual([report.status, report.result, report.feedback], ["applied", { "a.txt": "new\n" }, ""]);
  assert.match(report.diff, /^-old\n\+new$/m);
  const refusal = await apply(wrong, new Map(Object.entries(files)));
  assert.deepEqual([refusal.status, refusal.result], ["conflicts", {}]);
  assert.match(refusal.feedback, /a\.txt/);
});

test("a reader is asked once for each file that the reply needs, and for nothing else", async () => {
  const tree = { "src/deep/a.txt": "1\n2\n", "src/b.txt": "old\n", "unused.txt": "" };
  const reply = [
    block("src/deep/a.txt", "1\n", "one\n"),
    block("src/deep/a.txt", "2\n", "two\n"),
    block("lib/new/c.txt", "", "made\n"),
  ].join("\n");
  const asked = [];
  const report = await apply(reply, async (path) => (asked.push(path), tree[path]));
  assert.deepEqual(report.result, { "src/deep/a.txt": "one\ntwo\n", "lib/new/c.txt": "made\n" });
  assert.deepEqual(asked.sort(), ["lib/new/c.txt", "src/deep/a.txt"]);
});

test("with a reader, a path's ending is sought among the paths, or the file is not made", async () => {
  const tree = { "src/ui/tab.py": "one = 1\ntwo = 2\n", "src/other.py": "" };
  const whole = (path) => `${path}\n\`\`\`python\none = 1\ntwo = 2\nthree = 3\n\`\`\`\n`;
  const text = "one = 1\ntwo = 2\nthree = 3\n";
  const asked = [];
  const reader = (path) => (asked.push(path), tree[path]);

  const refusal = await apply(whole("ui/tab.py"), reader);
  assert.deepEqual([refusal.conflicts[0].kind, refusal.result], ["file-not-found", {}]);
  assert.match(refusal.feedback, /cannot be listed/);
  assert.deepEqual((await apply(whole("new.py"), reader, { answers: ["2=new.py:0+"] })).result, { "new.py": text });

  const paths = [...Object.keys(tree), ...Array.from({ length: 200_000 }, (_, i) => `gen/${i % 400}/${i}.o`)];
  assert.deepEqual((await apply(whole("ui/tab.py"), reader, { paths })).result, { "src/ui/tab.py": text });
  assert.deepEqual((await apply(whole("new.py"), reader, { paths: [] })).result, { "new.py": text });
  assert.equal((await applyEdits(whole("ui/tab.py"), reader, { paths: Object.keys(tree) }))[0].after, text);
  assert.ok(!asked.includes("src/other.py") && !asked.includes("src"), String(asked));
  for (const [source, wrong] of [[reader, "a"], [reader, [1]], [reader, ["/a"]], [tree, []]]) {
    await assert.rejects(apply(right, source, { paths: wrong }), { name: "TypeError", message: /path/ });
  }
});

test("a reader on a disk may throw for what is no file, and is not asked for a path outside", async () => {
  const folder = folderWith({ "src/a.txt": "old\n" });
  const kinds = { "gone.txt": "file-not-found", "src": "path-not-allowed", "../a.txt": "path-not-allowed" };
  for (const [path, kind] of Object.entries(kinds)) {
    const report = await apply(block("", "old\n", "new\n"), (name) => {
      assert.doesNotMatch(name, /\.\./);
      return readFile(join(folder, name), "utf8");
    }, { file: path });
    assert.equal(report.conflicts[0].kind, kind);
  }
});

test("a reader's bytes come through whole, or are refused", async () => {
  const folder = folderWith({ "a.txt": "\ufeffé\nold\n", "latin.txt": Buffer.from("é\nold\n", "latin1") });
  const reader = (path) => readFile(join(folder, path));
  assert.deepEqual((await apply(right, reader)).result, { "a.txt": "\ufeffé\nnew\n" });
  assert.equal((await applyEdits(right, reader))[0].before, "\ufeffé\nold\n");
  for (const call of [apply, applyEdits]) {
    const refused = call(block("latin.txt", "old\n", "new\n"), reader);
    await assert.rejects(refused, { name: "TypeError", message: /latin\.txt is not UTF-8/ });
  }
});

test("a model's text that is JSON has no edits", async () => {
  for (const reply of ['{"answer": 42}', "[1, 2]", "[]", "{}", 'data: {"answer": 42}\n\n']) {
    assert.equal((await apply(reply, files)).status, "no-edits");
    assert.equal((await apply(reply, () => null)).status, "no-edits");
    assert.equal((await applyToFolder(folderWith(files), reply)).status, "no-edits");
    assert.deepEqual(await applyEdits(reply, files), []);
  }
});

test("a reader's other errors reject the call", async () => {
  const error = new Error("the network is down");
  await assert.rejects(apply(block("b.txt", "", "made\n"), () => Promise.reject(error)), error);
});

test("a slow reader holds up no other call, and may call apply itself", async () => {
  const report = await apply(right, async () => (await apply(block("a.txt", "", "old\n"), {})).result["a.txt"]);
  assert.deepEqual(report.result, { "a.txt": "new\n" });
  const texts = Array.from({ length: 50 }, (_, i) => `${i}\n`);
  const reports = await Promise.all(texts.map((text) => apply(block("a.txt", "old\n", text), async () => "old\n")));
  assert.deepEqual(reports.map((r) => r.result["a.txt"]), texts);
});

test("a folder is edited, and undone", async () => {
  const folder = folderWith(files);
  assert.equal((await applyToFolder(folder, right, { dryRun: true })).status, "ready");
  assert.equal((await applyToFolder(folder, wrong)).status, "conflicts");
  assert.deepEqual(treeOf(folder), files);
  assert.equal((await applyToFolder(folder, right)).status, "applied");
  assert.deepEqual(treeOf(folder), { "a.txt": "new\n" });
  await undo(folder);
  assert.deepEqual(treeOf(folder), files);
  assert.equal((await undo(folder)).written, false);
  await assert.rejects(undo(join(folder, "missing")), EditblockError);
  await assert.rejects(applyToFolder(join(folder, "missing"), right), { name: "EditblockError", message: /missing/ });
});

test("a question is answered, in memory and in a folder", async () => {
  const twice = { "a.txt": "old\nold\n" };
  const { status, questions: [question] } = await apply(right, twice);
  assert.deepEqual([status, question.answers.map((a) => a.key)], ["conflicts", ["1", "2", "skip"]]);
  const answers = [`${question.replyLine}=2`];
  assert.deepEqual((await apply(right, twice, { answers })).result, { "a.txt": "old\nnew\n" });
  const folder = folderWith(twice);
  await applyToFolder(folder, right, { answers });
  assert.deepEqual(treeOf(folder), { "a.txt": "old\nnew\n" });
});

test("a reader is not asked for the folders of a file that an answer names", async () => {
  const asked = [];
  const reader = (path) => (asked.push(path), path === "src/b.txt" ? "top\n" : null);
  const report = await apply(right, reader, { answers: ["2=src/b.txt:1+"] });
  assert.deepEqual(report.result, { "src/b.txt": "top\nnew\n" });
  assert.ok(!asked.includes("src"), String(asked));
});

test("a provider's error is no report", async () => {
  const response = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
  await assert.rejects(apply(response, files), { name: "EditblockError", message: /Overloaded/ });
  await assert.rejects(applyToFolder(folderWith(files), response), { name: "EditblockError", message: /Overloaded/ });
});

test("a wrong argument is a TypeError that names it", async () => {
  const folder = folderWith(files);
  for (const [call, message] of [
    [() => apply(undefined, files), /reply must be/],
    [() => apply(Promise.resolve(right), files), /reply must be .* not Promise/],
    [() => apply({ some: "object" }, files), /no known shape/],
    [() => apply(right), /files must be/],
    [() => apply(right, ["a.txt"]), /files must be/],
    [() => apply(right, { "a.txt": undefined }), /a\.txt must be a string/],
    [() => apply(right, { "../a.txt": "" }), /\.\.\/a\.txt/],
    [() => apply(right, () => 1), /a\.txt must be a string/],
    [() => apply(right, { "src\\a.txt": "" }), /src\\a\.txt has a backslash/],
    [() => applyToFolder(folder, [1, 2]), /no known shape/],
    [() => apply(right, files, null), /options must be/],
    [() => apply(right, files, { dif: true }), /dif/],
    [() => apply(right, files, { diff: "yes" }), /diff/],
    [() => apply(right, files, { formats: ["xml"] }), /xml/],
    [() => apply(right, files, { answers: "best" }), /answers/],
    [() => apply(right, files, { answers: ["9=1"] }), /bad answer "9=1"/],
    [() => applyToFolder(folder, right, { answers: ["yes"] }), /bad answer "yes"/],
    [() => apply(`${right}\ud800`, files), /surrogate/],
    [() => apply(right, { "a.txt": "old\n\udc00" }), /surrogate/],
    [() => apply(right, () => "old\n\udc00"), /surrogate/],
    [() => applyToFolder(1, right), /folder must be/],
    [() => applyToFolder("", right), /folder must/],
    [() => applyToFolder(folder, right, { dif: true }), /dif/],
    [() => applyToFolder(folder, right, { formats: ["xml"] }), /xml/],
  ]) {
    await assert.rejects(call, { name: "TypeError", message }, String(call));
  }
});

test("text comes through whole", async () => {
  const text = "naïve 日本語 🦉 \u2028 <&> \ufffd\n";
  const before = `\ufeff${text}old\n`;
  for (const source of [{ "é/🦉.txt": before }, () => before]) {
    const report = await apply(block("é/🦉.txt", "old\n", text), source);
    assert.deepEqual(report.result, { "é/🦉.txt": `\ufeff${text}${text}` });
  }
  const made = await apply(block("", "", "made\n"), {}, { file: "__proto__" });
  assert.deepEqual(Object.entries(made.result), [["__proto__", "made\n"]]);
});

test("a reply of 50 MB comes through whole", async () => {
  const text = `${"x".repeat(997)}é\n`.repeat(50_000);
  const report = await apply(block("big.txt", "", text), {});
  assert.ok(report.result["big.txt"] === text, report.summary);
  assert.equal((await apply(right, files)).status, "applied");
});

test("a runaway pattern is refused, as it is by the command", async () => {
  const edits = [{ mode: "regex-replace", find: "(a+)+b", replace: "" }];
  const call = { name: "ek9_edit_file", arguments: { path: "a.txt", edits } };
  const report = await apply(JSON.stringify(call), { "a.txt": "a".repeat(100) });
  assert.equal(report.conflicts[0].kind, "regex-invalid");
});
