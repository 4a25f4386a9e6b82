/** Checks of what JSON would lose or change in silence. The engine checks the rest. */

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  const kind = typeof value === "object" ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
  return new TypeError(`${name} must be ${wanted}, not ${kind}`);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function checkText(name: string, value: unknown): asserts value is string {
  if (typeof value !== "string") {
    throw wrongType(name, "a string", value);
  }
  if (!value.isWellFormed()) {
    throw new TypeError(`${name} holds a lone surrogate, which UTF-8 cannot store`);
  }
}

export function checkOptions(options: unknown): void {
  if (!isRecord(options)) {
    throw wrongType("options", "an object", options);
  }
}

/** JSON.stringify for requests to the engine. */
export function encode(request: unknown): string {
  return JSON.stringify(request, (key, value: unknown) => {
    checkText("a name", key);
    if (typeof value === "string") {
      checkText(JSON.stringify(key), value);
    }
    return value instanceof Error ? { message: value.message } : value; // a stream's event may hold one
  });
}

/** Returns a reply as the engine reads it: a response is JSON. */
export function replyText(reply: unknown): string {
  if (isRecord(reply) || Array.isArray(reply)) {
    return encode(reply);
  }
  if (typeof reply !== "string") {
    throw wrongType("reply", "a string or a provider's response", reply);
  }
  checkText("reply", reply);
  return reply;
}

/** The options that no job can give, since they widen what it may do. Each is a flag of the program. */
const grants = new Map([
  ["allowPrivate", { type: "boolean", inMemory: true }],
  ["maxReplyBytes", { type: "number", inMemory: true }],
  ["maxFileBytes", { type: "number", inMemory: true }],
  ["maxEdits", { type: "number", inMemory: true }],
  ["noSync", { type: "boolean", inMemory: false }],
  ["verify", { type: "string", inMemory: false }],
  ["verifyTimeout", { type: "string", inMemory: false }],
]);

/** Returns a job with no files yet, and the flags for the program that runs it. */
export function jobOf(reply: unknown, options: object, onDisk: boolean): { job: object; flags: string[] } {
  checkOptions(options);
  // A string is what a model wrote, which may be any JSON; an object must be a response.
  const own: Record<string, unknown> = { allowAnyJSON: typeof reply === "string" };
  const granted: Record<string, unknown> = {};
  const flags: string[] = [];
  for (const [name, value] of Object.entries(options).filter(([, value]) => value !== undefined)) {
    if (typeof value === "function") {
      throw wrongType(name, "plain data", value);
    }
    const grant = grants.get(name);
    if (!grant) {
      own[name] = value;
      continue;
    }
    if (typeof value !== grant.type) {
      throw wrongType(name, `a ${grant.type}`, value);
    }
    if (typeof value === "number" && !(Number.isSafeInteger(value) && value > 0)) {
      throw new TypeError(`${name} must be a whole number above 0`);
    }
    if (!onDisk && !grant.inMemory) {
      throw new TypeError(`${name} is only for a folder`);
    }
    granted[name] = value;
    flags.push(`--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}=${String(value)}`);
  }
  return { job: { ...granted, reply: "", options: own }, flags };
}

export function directoryFlag(folder: unknown): string {
  checkText("folder", folder);
  if (folder === "") {
    throw new TypeError('folder must not be empty; the working directory is "."');
  }
  return `--directory=${folder}`;
}

/** Returns what a reader gave as text, or null if there is no file. */
export function fileText(path: string, content: unknown): string | null {
  if (content === null || content === undefined) {
    return null;
  }
  if (!(content instanceof Uint8Array)) {
    checkText(`the text of ${path}`, content);
    return content;
  }
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(content);
  } catch (cause) {
    throw new TypeError(`${path} is not UTF-8; applyToFolder keeps the bytes of other encodings`, { cause });
  }
}

/** Returns each path with its text. */
export function entriesOf(files: unknown): [string, string][] {
  if (!(files instanceof Map) && !isRecord(files)) {
    throw wrongType("files", "an object of paths and texts, or a function", files);
  }
  const entries: [unknown, unknown][] = files instanceof Map ? [...files] : Object.entries(files);
  return entries.map(([path, text]) => {
    checkPath(path);
    checkText(`the text of ${path}`, text);
    return [path, text];
  });
}

function checkPath(path: unknown): asserts path is string {
  checkText("a path", path);
  if (path.includes("\\")) {
    throw new TypeError(`the path ${path} has a backslash; separate the folders in files with "/"`);
  }
}

/** Returns paths as the engine reads them: one text, since each value that it is handed costs a call. */
export function joinPaths(paths: unknown): string {
  if (!Array.isArray(paths)) {
    throw wrongType("paths", "an array", paths);
  }
  return [...new Set<unknown>(paths)].map((path) => {
    checkPath(path);
    if (/^\/|^[A-Za-z]:\/|^\.\.\//.test(path)) {
      throw new TypeError(`the path ${path} is not below the root`);
    }
    return `${path}\0`;
  }).join("");
}
