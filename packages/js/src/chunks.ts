/** A reply that is still arriving. */

import { checkText, encode, wrongType } from "./arguments.js";

/** A piece of a reply's text or of its UTF-8 bytes, or one event of a provider's stream. */
export type Chunk = string | Uint8Array | object;

/** The result of the AI SDK's streamText stands for its `fullStream`. */
export type Chunks = AsyncIterable<Chunk> | Iterable<Chunk> | { fullStream: AsyncIterable<Chunk> };

/** Reads a reply that is a stream to its end, and returns any other as it is. */
export async function gather(reply: string | object): Promise<string | object> {
  if (reply instanceof Promise) {
    throw wrongType("reply", "awaited", reply); // returning it would await it, and leave a stream inside it unread
  }
  if (typeof reply !== "object" || reply === null || !("fullStream" in reply || Symbol.asyncIterator in reply)) {
    return reply;
  }
  let whole = "";
  for await (const text of textsOf(reply as Chunks)) {
    whole += text;
  }
  return whole;
}

/**
 * Yields each chunk as the engine reads it. Call it before any await: the stream helpers
 * of OpenAI and Anthropic drop what arrives before they are asked for an iterator.
 */
export function textsOf(chunks: Chunks): AsyncGenerator<string, void> {
  const source = typeof chunks === "object" && "fullStream" in chunks ? chunks.fullStream : chunks;
  if (typeof source !== "object" || !(Symbol.asyncIterator in source)) {
    return decode(source);
  }
  const iterator = source[Symbol.asyncIterator]();
  return decode({ [Symbol.asyncIterator]: () => iterator });
}

/** The start of a character that a chunk cuts in two is held back. */
async function* decode(chunks: AsyncIterable<Chunk> | Iterable<Chunk>): AsyncGenerator<string, void> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let held = "";
  for await (const chunk of chunks) {
    let text = held;
    if (typeof chunk === "string") {
      text += chunk;
    } else if (chunk instanceof Uint8Array) {
      text += decoder.decode(chunk, { stream: true });
    } else if (typeof chunk === "object" && chunk !== null) {
      text += `data: ${encode(chunk)}\n\n`;
    } else {
      throw wrongType("a chunk", "a string, a Uint8Array or a stream's event", chunk);
    }
    held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
    text = text.slice(0, text.length - held.length);
    checkText("a chunk", text);
    yield text;
  }
  checkText("a chunk", held + decoder.decode());
}
