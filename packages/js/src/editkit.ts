/** The entry point of the editkit package, for programs that were written for it. */

import { apply, type FileReader, type Files, type MemoryReport, type Options, type Reply } from "./apply.js";
import { checkOptions, encode, entriesOf, fileText, replyText, wrongType } from "./arguments.js";
import { gather } from "./chunks.js";
import { engine } from "./engine.js";
import type { Conflict } from "./report.js";

export type EditFormat = "search-replace" | "unified-diff" | "whole-file" | "apply-patch" | "tool-call" | "snippet";

export type FileMap = Record<string, string>;

export interface ApplyOptions {
  /** Accept only these formats. */
  formats?: readonly EditFormat[];
  /** False asks for exact matches. */
  fuzzyWhitespace?: boolean;
  /** False refuses a reply that makes a file, also by a rename or a copy. */
  allowCreate?: boolean;
  /** For a reader: the paths of all its files, as for `apply`. */
  paths?: readonly string[];
}

export type ApplyFailureReason =
  | "search-not-found"
  | "ambiguous-match"
  | "missing-original"
  | "hunk-context-mismatch"
  | "invalid-format"
  | "io-error";

/** The format and the path of an edit. */
interface Target {
  format: EditFormat;
  path: string;
}

/** What became of one file. A new file's `before` is "", as is the `after` of one that is `deleted`. */
export type ApplyResult =
  | { ok: true; path: string; before: string; after: string; deleted?: true; edit: Target }
  | { ok: false; path: string; reason: ApplyFailureReason; message: string; edit: Target };

interface Failure {
  path: string;
  reason: ApplyFailureReason;
  message: string;
}

/** Every other kind of conflict is "invalid-format". */
const reasons: Partial<Record<Conflict["kind"], ApplyFailureReason>> = {
  "find-not-found": "search-not-found",
  "cascading-edit-conflict": "search-not-found",
  "edit-position-out-of-range": "search-not-found",
  "ambiguous-match": "ambiguous-match",
  "expected-occurrences-mismatch": "ambiguous-match",
  "hunk-context-mismatch": "hunk-context-mismatch",
  "file-not-found": "missing-original",
  "file-exists": "io-error",
  "not-text": "io-error",
  "path-not-allowed": "io-error",
  "stale-content": "io-error",
};

/** Applies a reply in memory, and returns one result for each file. If any edit is refused, none is ok. */
export async function applyEdits(reply: Reply, files: Files, options: ApplyOptions = {}): Promise<ApplyResult[]> {
  const jobOptions = toJobOptions(options);
  const { source, before } = track(files);
  const whole = await gather(reply);
  const report = await apply(whole, source, { ...jobOptions, paths: options.paths });
  if (report.status === "no-edits" || options.formats?.length === 0) {
    return [];
  }
  const targets = await (await engine()).call<Target[]>("parse", encode({ reply: "", options: jobOptions }), replyText(whole));
  const formats = formatsByPath(report, targets);
  const existed = (path: string): boolean => typeof before.get(path) === "string";
  const failures = failuresOf(report, (path) => options.allowCreate !== false || existed(path));
  const [firstFailure] = failures.values();

  // A file that the reply both makes and removes has no result, which a caller would write as an empty file.
  const isListed = (path: string): boolean => failures.size > 0 || Object.hasOwn(report.result, path) || existed(path);
  return [...formats].filter(([path]) => isListed(path)).map(([path, format]): ApplyResult => {
    const edit = { format, path };
    if (firstFailure) {
      const message = `${path} was not changed, since another edit was refused: ${firstFailure.message}`;
      return { ok: false, ...(failures.get(path) ?? { path, reason: firstFailure.reason, message }), edit };
    }
    const old = before.get(path) ?? "";
    const after = Object.hasOwn(report.result, path) ? report.result[path] : old;
    return { ok: true, path, before: old, after: after ?? "", ...(after === null && { deleted: true }), edit };
  });
}

function toJobOptions(options: ApplyOptions): Options {
  checkOptions(options);
  const { formats, fuzzyWhitespace = true, allowCreate = true, ...others } = options;
  const [unknown] = Object.keys(others).filter((name) => name !== "paths");
  if (unknown !== undefined) {
    throw new TypeError(`unknown option ${unknown}; the options are formats, fuzzyWhitespace, allowCreate and paths`);
  }
  for (const [name, value] of Object.entries({ fuzzyWhitespace, allowCreate })) {
    if (typeof value !== "boolean") {
      throw wrongType(name, "a boolean", value);
    }
  }
  return { formats, match: fuzzyWhitespace ? "repair" : "exact" };
}

/** Keeps the text that the engine is given. As in editkit, a reader that throws says that there is no file. */
function track(files: Files): { source: Files; before: Map<string, string | null> } {
  if (typeof files !== "function") {
    // Reports spell "./a.txt" as "a.txt".
    return { source: files, before: new Map(entriesOf(files).map(([path, text]) => [cleanPath(path), text])) };
  }
  const before = new Map<string, string | null>();
  const source: FileReader = async (path) => {
    let content: unknown;
    try {
      content = await files(path);
    } catch {
      return null;
    }
    before.set(path, fileText(path, content));
    return before.get(path);
  };
  return { source, before };
}

function cleanPath(path: string): string {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") {
      names.pop();
    } else if (name !== "" && name !== ".") {
      names.push(name);
    }
  }
  return names.join("/");
}

/** Lists each file that the reply concerns, in the reply's order, with the format of its first edit. */
function formatsByPath(report: MemoryReport, targets: Target[]): Map<string, EditFormat> {
  const fallback = targets[0]?.format ?? "search-replace";
  const mentions = [
    ...report.edits.map((e) => ({ line: e.replyLine, path: e.file, format: e.format as EditFormat })),
    ...report.conflicts.map((c) => ({ line: c.replyLine, path: c.file, format: targets[c.edit]?.format })),
  ].sort((a, b) => a.line - b.line);
  const changed = report.files.flatMap((file) => (file.from ? [file.from, file.path] : [file.path]));
  const others = report.status === "unchanged" ? targets.map((target) => cleanPath(target.path)) : changed;

  const formats = new Map<string, EditFormat>();
  for (const { path, format } of [...mentions, ...others.map((path) => ({ path, format: fallback }))]) {
    formats.set(path, formats.get(path) ?? (format || fallback));
  }
  return formats;
}

/** Returns why each file is refused: the reason of its first conflict, and the messages of all. */
function failuresOf(report: MemoryReport, mayWrite: (path: string) => boolean): Map<string, Failure> {
  const failures = new Map<string, Failure>();
  for (const { file: path, kind, message, hint } of report.conflicts) {
    const failure = failures.get(path) ?? { path, reason: reasons[kind] ?? "invalid-format", message: "" };
    failure.message += `${failure.message && "\n"}${message}; ${hint}`;
    failures.set(path, failure);
  }
  for (const { path, action } of report.files) {
    if (action !== "delete" && !mayWrite(path)) {
      failures.set(path, { path, reason: "missing-original", message: `${path} does not exist, and may not be made` });
    }
  }
  return failures;
}
