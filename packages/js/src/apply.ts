import { runCommand } from "#host";
import { checkOptions, checkText, encode, entriesOf, fileText, joinPaths, optionsFor, replyText } from "./arguments.js";
import { engine, type Entry, type Source } from "./engine.js";
import { engineError } from "./error.js";
import type { Report } from "./report.js";

/** A model's text, a response object of a provider's SDK, or the array of a stream's events. */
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
}

/** The report of a reply that was applied in memory. */
export type MemoryReport = Report & Required<Pick<Report, "result">>;

/** What `editblock batch` prints for a job that it cannot run. */
interface JobError {
  status: "error";
  error: string;
  invalid?: boolean;
}

/**
 * Applies a reply in memory. `files` is left as it is, and `result` has the new text of each changed file.
 * A refusal is a report, whose `feedback` is for the model's next try.
 */
export async function apply(reply: Reply, files: Files, options: MemoryOptions = {}): Promise<MemoryReport> {
  checkOptions(options);
  const { paths, ...jobOptions } = options;
  const [text, request] = [replyText(reply), encode(optionsFor(reply, jobOptions))];
  const source = sourceOf(files, paths);
  return (await engine()).call("apply", request, text, source);
}

function sourceOf(files: Files, paths: unknown): Source {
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
  return runIn(folder, ["batch"], encode({ reply: replyText(reply), options: optionsFor(reply, options), root: "." }));
}

/** Reverts the last transaction on a folder; again for the one before. It needs Node. */
export async function undo(folder: string): Promise<Report> {
  return runIn(folder, ["undo", "--json"], "");
}

async function runIn(folder: string, args: string[], input: string): Promise<Report> {
  checkText("folder", folder);
  if (folder === "") {
    throw new TypeError('folder must not be empty; the working directory is "."');
  }
  const answer = JSON.parse(await runCommand([...args, `--directory=${folder}`], input)) as Report | JobError;
  if (answer.status === "error") {
    throw engineError(answer.error.replace(/^line 1: /, ""), answer.invalid ?? false);
  }
  return answer;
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
