/** What host-node.ts does, where there is no Node. */

import { EditblockError } from "./error.js";

export const hasProgram = false;

export async function loadProgram(): Promise<WebAssembly.Module> {
  // Bundlers know this form, and copy the file.
  const response = await fetch(new URL("./editblock.wasm", import.meta.url));
  if (!response.ok) {
    throw new Error(`${response.url} answered ${response.status}`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

function needsNode(): never {
  throw new EditblockError("folders can only be edited in Node; use apply here");
}

export { needsNode as converse, needsNode as runCommand };
