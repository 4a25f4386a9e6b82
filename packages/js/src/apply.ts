import { hasProgram, runCommand } from "#host";
import { checkOptions, checkText, directoryFlag, encode, entriesOf, fileText, jobOf, joinPaths, replyText } from "./arguments.js";
import { gather } from "./chunks.js";
import { engine, type Entry, type Source } from "./engine.js";
import { answerOf } from "./error.js";
import type { Report } from "./report.js";

/** A model's text, a response of a provider's SDK or of the AI SDK, or a stream's events, which are read to their end. */
export type Reply = string | object;

type FileContent = string | Uint8Array | null | undefined;

/** Returns the text of a file, or its UTF-8 bytes. Null, undefined or an ENOENT error says that there is none. */
export type FileReader = (path: string) => FileContent | Promise<FileContent>;

/** The text of each file by its path, or a reader that is asked for the files that the reply needs. */
export type Files = Readonly<Record<string, string>> | ReadonlyMap<string, string> | FileReader;

export interface Options {
  /** Accept only these formats, such as "search-replace". Edits in others are listed as ignored. */
  formats?: readonly string[];
  /** How old text must match. The default is "repair". */
  match?: "exact" | "repair";
  /** Refuse if a code block that is no command or output would be ignored. */
  strict?: boolean;
  /** The path for edits that name none. */
  file?: string;
  /** Accept new text that looks abridged. */
  allowOmissions?: boolean;
  /** Change the files whose edits all fit, and leave the others whole. */
  partial?: boolean;
  /**
   * Answers to the `questions` of an earlier report on the same reply. Each is "LINE=KEY", "LINE=skip",
   * "LINE=PATH:FIRST-LAST", "LINE=PATH:N+", or "best" for the first answer of each question.
   */
  answers?: readonly string[];
  /** Touch only the paths that match these globs, which read from the root. */
  allow?: readonly string[];
  /** Never touch the paths that match these lines of a .gitignore. It wins over `allow`. */
  deny?: readonly string[];
  /** Treat files that hold credentials, such as .env, as any other. */
  allowPrivate?: boolean;
  /** The encoding of the files on disk that are not UTF-8, such as "windows-1252". */
  encoding?: string;
  /** Refuse a result with new syntax errors. `advisories` names each file that could not be checked. */
  check?: boolean;
  /** The SHA-256 that each of these files must have. */
  expect?: Readonly<Record<string, string>>;
  /** Which of a response's alternatives to take, from 0. */
  choice?: number;
  /** Refuse a longer reply. */
  maxReplyBytes?: number;
  /** Refuse to edit a larger file. */
  maxFileBytes?: number;
  /** Refuse a reply with more edits. */
  maxEdits?: number;
  /** Plan, but write nothing. */
  dryRun?: boolean;
  /** Add `diff` to the report. */
  diff?: boolean;
}

export interface MemoryOptions extends Options {
  /**
   * For a reader: the paths of all its files, as `git ls-files` lists them. Without them, a whole
   * file at a path that does not exist is refused, since the path may be the ending of another.
   */
  paths?: readonly string[];
}

export interface FolderOptions extends Options {
  /** The git revision that the model saw. The reply is merged with what has changed since. */
  base?: string;
  /** Your own shell command, which runs in the edited folder. If it fails, the edit is rolled back. */
  verify?: string;
  /** How long that may take, such as "30s". The default is ten minutes. */
  verifyTimeout?: string;
  /** Skip flushes: safe against a killed process, but not against power loss. */
  noSync?: boolean;
}

/** The report of a reply that was applied in memory. */
export type MemoryReport = Report & Required<Pick<Report, "result">>;

/** A tool's answer, in the form of its contract. Those of the default tools are `content` or a report. */
export type ToolAnswer = { content?: string; is_error?: true; [member: string]: unknown };

/**
 * Applies a reply in memory. `files` is left as it is, and `result` has the new text of each changed file.
 * A refusal is a report, whose `feedback` is for the model's next try.
 */
export async function apply(reply: Reply, files: Files, options: MemoryOptions = {}): Promise<MemoryReport> {
  checkOptions(options);
  const { paths, ...jobOptions } = options;
  const whole = await gather(reply);
  const { job, flags } = jobOf(reply, jobOptions, false);
  const [text, source] = [replyText(whole), sourceOf(files, paths)];
  if (options.check && hasProgram && typeof files !== "function") {
    // It has checkers that WebAssembly lacks.
    return runJob(flags, { ...job, reply: text, files: Object.fromEntries(entriesOf(files)) });
  }
  return (await engine()).call("apply", encode(job), text, source);
}

export function sourceOf(files: Files, paths: unknown): Source {
  if (typeof files === "function") {
    return { read: (path) => readEntry(files, path), paths: paths === undefined ? undefined : joinPaths(paths) };
  }
  if (paths !== undefined) {
    throw new TypeError("paths is only for files that come from a reader");
  }
  return entriesOf(files).flat();
}

/** Applies a reply to a folder on disk, as one journaled transaction. It needs Node. */
export async function applyToFolder(folder: string, reply: Reply, options: FolderOptions = {}): Promise<Report> {
  const [directory, whole] = [directoryFlag(folder), await gather(reply)];
  const { job, flags } = jobOf(reply, options, true);
  return runJob([directory, ...flags], { ...job, reply: replyText(whole), root: "." });
}

/**
 * Answers a model's call of a tool that `tools` defines, on a folder. It needs Node.
 * `input` is the call's arguments, or their JSON. A refusal is an answer, for the model to read.
 */
export async function runTool(folder: string, name: string, input: unknown, options: FolderOptions = {}): Promise<ToolAnswer> {
  checkText("name", name);
  const { job, flags } = jobOf(input, options, true);
  const call = { ...job, reply: undefined, tool: name, arguments: input, root: "." };
  return (await runJob<{ answer: ToolAnswer }>([directoryFlag(folder), ...flags], call)).answer;
}

/** Reverts the last transaction on a folder; again for the one before. It needs Node. */
export async function undo(folder: string): Promise<Report> {
  return answerOf(await runCommand(["undo", "--json", directoryFlag(folder)], ""));
}

async function runJob<T>(flags: string[], job: object): Promise<T> {
  return answerOf(await runCommand(["batch", ...flags], encode(job)));
}

async function readEntry(read: FileReader, path: string): Promise<Entry> {
  try {
    return fileText(path, await read(path));
  } catch (error) {
    switch ((error as { code?: unknown } | null)?.code) {
      case "ENOENT":
      case "ENOTDIR":
        return null;
      case "EISDIR":
        return true;
      default:
        throw error;
    }
  }
}
