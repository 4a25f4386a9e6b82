import { converse } from "#host";
import { type Files, type FolderOptions, type MemoryOptions, type Options, sourceOf } from "./apply.js";
import { checkOptions, directoryFlag, encode, jobOf } from "./arguments.js";
import { type Chunks, textsOf } from "./chunks.js";
import { engine, type Source } from "./engine.js";
import { answerOf } from "./error.js";
import type { Conflict, Ignored, PlacedEdit, Question } from "./report.js";

/** One change to one file, as the reply states it. No file has been read for it. */
export interface Edit {
  /** A "broken" edit could not be read, and has a `conflict`. A "told" one is an order in words, with no code. */
  type: PlacedEdit["type"] | "told" | "broken";
  format: string;
  replyLine: number;
  /** The path, or "" if the reply names none. */
  file: string;
  /** Where a rename or a copy leads. */
  newFile?: string;
  old?: string;
  new?: string;
  /** The lines of a hunk. */
  lines?: { op: " " | "-" | "+"; text: string }[];
  startLine?: number;
  endLine?: number;
  /** The cell of a notebook that `new` is for. With `insert`, a new one goes below it, or at the top if `id` is "". */
  cell?: { id: string; kind?: "code" | "markdown" | "raw"; insert?: boolean; delete?: boolean };
  /** What the reply says about the edit, and what is understood of that. */
  prose?: string;
  claim?: Claim;
  conflict?: Conflict;
}

type Position = "before" | "after" | "start" | "end" | "instead";

/** What the words around an edit say about it. The Go type edit.Claim explains each field. */
export interface Claim {
  stance?: "orders" | "shows" | "offers" | "reports";
  adds?: boolean;
  changes?: boolean;
  replaces?: boolean;
  removes?: boolean;
  moves?: boolean;
  creates?: boolean;
  imports?: boolean;
  files?: string[];
  names?: string[];
  position?: Position;
  anchor?: string;
  link?: Position;
  words?: string[];
}

/** "withdraw" takes back every edit so far: they were drafts in the model's reasoning, or the reply is too large. */
export type StreamEvent = { type: "edit"; edit: Edit } | { type: "ignored"; ignored: Ignored } | { type: "withdraw" };

export type StreamOptions = Pick<Options, "formats" | "file" | "choice">;

/** What a preview has found out about one edit. After a "conflict", the reply is refused whatever follows. */
export type PreviewEvent = {
  file: string;
  replyLine: number;
  diff?: string;
  question?: Question;
  conflict?: Conflict;
  /** Text to send back to the model. */
  feedback?: string;
} & (
  | { type: "edit"; diff: string }
  | { type: "question"; question: Question; conflict: Conflict; feedback: string }
  | { type: "conflict"; conflict: Conflict; feedback: string }
  | { type: "withdraw" }
);

/** Parses a reply, and yields each edit as its end arrives. It reads no files. */
export async function* stream(chunks: Chunks, options: StreamOptions = {}): AsyncGenerator<StreamEvent, void> {
  yield* inEngine<StreamEvent>("open", jobOf("", options, false).job, chunks, []);
}

/**
 * Tries each edit as its end arrives, against files or the folder with that path, and writes nothing.
 * A folder needs Node. Leave the loop to stop the reply early.
 */
export async function* preview(
  chunks: Chunks,
  files: Files | string,
  options: MemoryOptions & FolderOptions = {},
): AsyncGenerator<PreviewEvent, void> {
  checkOptions(options);
  if (typeof files !== "string") {
    const { paths, ...jobOptions } = options;
    yield* inEngine<PreviewEvent>("preview", jobOf("", jobOptions, false).job, chunks, sourceOf(files, paths));
    return;
  }
  const { job, flags } = jobOf("", options, true);
  const texts = textsOf(chunks);
  async function* lines(): AsyncGenerator<string, void> {
    yield encode({ ...job, root: "." });
    for await (const text of texts) {
      yield encode(text);
    }
  }
  for await (const line of converse(["preview", directoryFlag(files), ...flags], lines())) {
    yield* answerOf<{ events: PreviewEvent[] }>(line).events;
  }
}

async function* inEngine<T>(open: "open" | "preview", job: object, chunks: Chunks, source: Source): AsyncGenerator<T, void> {
  const texts = textsOf(chunks);
  const program = await engine();
  const handle = encode(await program.call(open, encode(job), "", source));
  const reader = Array.isArray(source) ? [] : source; // the engine keeps files that it was given whole
  let last: T[];
  try {
    for await (const text of texts) {
      yield* await program.call<T[]>("feed", handle, text, reader);
    }
  } finally {
    last = await program.call("close", handle, "", reader);
  }
  yield* last;
}
