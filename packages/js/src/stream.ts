import { checkText, encode, encodeOptions, wrongType } from "./arguments.js";
import type { Options } from "./apply.js";
import { engine } from "./engine.js";
import type { Conflict, Ignored, PlacedEdit } from "./report.js";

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

export type StreamOptions = Pick<Options, "formats" | "file">;

type Chunk = string | Uint8Array;

/** Parses a reply's text, or its UTF-8 bytes, and yields each edit as its end arrives. It applies nothing. */
export async function* stream(
  chunks: AsyncIterable<Chunk> | Iterable<Chunk>,
  options: StreamOptions = {},
): AsyncGenerator<StreamEvent, void> {
  const parser = await engine();
  const handle = encode(await parser.call("open", encodeOptions(options)));
  let last: StreamEvent[];
  try {
    for await (const chunk of wholeCharacters(chunks)) {
      checkText("a chunk", chunk);
      yield* await parser.call<StreamEvent[]>("feed", handle, chunk);
    }
  } finally {
    last = await parser.call("close", handle);
  }
  yield* last;
}

/** Holds back the start of a character that the end of a chunk has cut in two. */
async function* wholeCharacters(chunks: AsyncIterable<Chunk> | Iterable<Chunk>): AsyncGenerator<string, void> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let held = "";
  for await (const chunk of chunks) {
    if (typeof chunk !== "string" && !(chunk instanceof Uint8Array)) {
      throw wrongType("a chunk", "a string or a Uint8Array", chunk);
    }
    const text = held + (typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true }));
    held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
    yield text.slice(0, text.length - held.length);
  }
  yield held + decoder.decode();
}
