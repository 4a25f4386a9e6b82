/** All that the package needs from Node. */

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { EditblockError } from "./error.js";

export const hasProgram: boolean = true;

export async function loadProgram(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(new URL("./editblock.wasm", import.meta.url)));
}

/** Returns the path of the native program, which is in a package of its own for each platform. */
export function binaryPath(): string {
  const name = `@editblock/${process.platform}-${process.arch}`;
  const file = process.platform === "win32" ? "editblock.exe" : "editblock";
  try {
    return process.env.EDITBLOCK_BINARY || createRequire(import.meta.url).resolve(`${name}/${file}`);
  } catch (cause) {
    const advice = "install editblock with its optional dependencies, or set EDITBLOCK_BINARY";
    throw new EditblockError(`the package ${name} is missing; ${advice}`, { cause });
  }
}

interface Run {
  child: ChildProcessWithoutNullStreams;
  /** When the program has ended, this is the error for an output that ends too soon. */
  failure: Promise<EditblockError>;
}

function start(args: string[]): Run {
  const child = spawn(binaryPath(), args, { windowsHide: true });
  child.stdin.on("error", () => {}); // A program that stops early says why on its standard error.
  const failure = Promise.all([text(child.stderr), once(child, "close")]).then(
    ([complaint]) => new EditblockError(complaint.trim() || `the program ended with ${child.signalCode ?? child.exitCode}`),
    (cause: unknown) => new EditblockError(`the program could not be run: ${String(cause)}`, { cause }),
  );
  return { child, failure };
}

/** Runs a command that prints one report, and returns its output whatever the exit code. */
export async function runCommand(args: string[], input: string): Promise<string> {
  const { child, failure } = start(args);
  child.stdin.end(input);
  const [output, error] = await Promise.all([text(child.stdout), failure]);
  if (!output.endsWith("}\n")) {
    throw error;
  }
  return output;
}

/** Runs a command that answers each line, and the end of its input, with one line. */
export async function* converse(args: string[], lines: AsyncIterable<string>): AsyncGenerator<string, void> {
  const { child, failure } = start(args);
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const answer = async (): Promise<string> => {
    const next = await answers.next();
    if (next.done) {
      throw await failure;
    }
    return next.value;
  };
  try {
    for await (const line of lines) {
      child.stdin.write(`${line}\n`);
      yield await answer();
    }
    child.stdin.end();
    yield await answer();
  } finally {
    child.kill();
  }
}
