/** Runs the WebAssembly program of internal/engine, and replaces it after a fault. */

import { loadProgram } from "#host";
import { EditblockError, engineError } from "./error.js";
import { newGoRuntime } from "./go.js";

export type Operation = "apply" | "parse" | "prompt" | "tools" | "open" | "preview" | "feed" | "close";

/** What is at a path: a file's text, true for a folder, or null. */
export type Entry = string | true | null;

/** The paths of all the files, each followed by a NUL, if they are known. */
interface Listing {
  paths?: string;
}

type Reader = ((path: string, receive: (entry: Entry) => void) => void) & Listing;
type Answer = (json: string | null, message: string, invalid: boolean) => void;
type Call = (operation: Operation, request: string, text: string, files: Reader | string[], answer: Answer) => void;

/** A reader, or an array in which each path is followed by its text. */
export type Source = ({ read: (path: string) => Promise<Entry> } & Listing) | string[];

/** WebAssembly memory never shrinks, so an instance that has grown past this takes no new work. */
const maxKeptBytes = 256 << 20;
const maxLogLength = 2000;

/** One instance of the program. It serves any number of calls at once. */
export class Engine {
  #call: Call | undefined;
  #memory: WebAssembly.Memory | undefined;
  #fault: EditblockError | undefined;
  /** What the Go runtime has printed, which says why it stopped. */
  #log = "";
  /** The reject function of each call under way. */
  readonly #waiting = new Set<(error: Error) => void>();

  static async start(program: WebAssembly.Module): Promise<Engine> {
    const engine = new Engine();
    await engine.#run(program);
    return engine;
  }

  get reusable(): boolean {
    return !this.#fault && (this.#memory?.buffer.byteLength ?? 0) <= maxKeptBytes;
  }

  /** `request` is JSON, and `text` a reply or a chunk of one. If a reader rejects, so does the call. */
  call<T>(operation: Operation, request: string, text = "", source: Source = []): Promise<T> {
    let reject: (error: Error) => void;
    const answer = new Promise<string>((resolve, rejectCall) => {
      reject = rejectCall;
      this.#waiting.add(reject);
      const files = Array.isArray(source)
        ? source
        : Object.assign(this.#reader(source.read, reject), { paths: source.paths });
      this.#enter(() => {
        this.#call?.(operation, request, text, files, (json, message, invalid) => {
          if (json === null) {
            reject(engineError(message, invalid));
          } else {
            resolve(json);
          }
        });
      });
    });
    return answer.finally(() => this.#waiting.delete(reject)).then((json) => JSON.parse(json) as T);
  }

  /** After a failed read the call is rejected, and the program is told of no files so that it comes to an end. */
  #reader(read: (path: string) => Promise<Entry>, reject: (error: Error) => void): Reader {
    let failed = false;
    const fail = (error: Error): null => {
      failed = true;
      reject(error);
      return null;
    };
    return (path, receive) => {
      // The caller's code must not run on the program's stack, where it could call back in.
      void Promise.resolve()
        .then(() => (failed ? null : read(path)))
        .catch(fail)
        .then((entry) => this.#enter(() => receive(entry)));
    };
  }

  async #run(program: WebAssembly.Module): Promise<void> {
    const fs = {
      constants: { O_WRONLY: -1, O_RDWR: -1, O_CREAT: -1, O_TRUNC: -1, O_APPEND: -1, O_EXCL: -1, O_DIRECTORY: -1 },
      writeSync: (_descriptor: number, bytes: Uint8Array) => {
        this.#log = (this.#log + new TextDecoder().decode(bytes)).slice(0, maxLogLength);
      },
    };
    const ready = (call: Call): void => {
      this.#call = call;
    };
    const go = newGoRuntime({
      globalThis: { Array, Date, Object, TextDecoder, TextEncoder, Uint8Array, crypto, performance, fs, ready },
      fs,
      setTimeout: (callback, milliseconds) => {
        const timer = setTimeout(() => this.#enter(callback), milliseconds);
        // The runtime's housekeeping must not keep Node from exiting. A browser's timer is a number.
        return typeof timer === "object" ? timer.unref() : timer;
      },
    });
    go.exit = (code) => this.#fail(`it exited with code ${code}`);
    const instance = await WebAssembly.instantiate(program, go.importObject);
    this.#memory = instance.exports.mem as WebAssembly.Memory;
    go.run(instance).catch((error: unknown) => this.#fail(String(error)));
  }

  /** Every way into the program leads through here. An exception leaves its stack broken, so it is a fault. */
  #enter(step: () => void): void {
    if (this.#fault) {
      this.#rejectAll(this.#fault);
      return;
    }
    try {
      step();
    } catch (error) {
      this.#fail(String(error));
    }
  }

  #fail(cause: string): void {
    this.#fault ??= new EditblockError(`the engine failed: ${cause}\n${this.#log}`.trimEnd());
    this.#rejectAll(this.#fault);
  }

  #rejectAll(fault: Error): void {
    for (const reject of this.#waiting) {
      reject(fault);
    }
  }
}

let program: WebAssembly.Module | undefined;
let shared: Engine | undefined;
let starting: Promise<Engine> | undefined;

async function start(): Promise<Engine> {
  try {
    program ??= await loadProgram();
    shared = await Engine.start(program);
    return shared;
  } catch (cause) {
    throw new EditblockError(`the engine could not be loaded: ${String(cause)}`, { cause });
  }
}

/** Returns the shared instance, which is started at first use. */
export async function engine(): Promise<Engine> {
  if (shared?.reusable) {
    return shared;
  }
  starting ??= start().finally(() => {
    starting = undefined;
  });
  return starting;
}
