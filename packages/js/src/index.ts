/** Applies the edits in a language model's reply to files, all or none. */

export { apply, applyToFolder, runTool, undo } from "./apply.js";
export type { FileReader, Files, FolderOptions, MemoryOptions, MemoryReport, Options, Reply, ToolAnswer } from "./apply.js";
export type { Chunk, Chunks } from "./chunks.js";
export { applyEdits } from "./editkit.js";
export type { ApplyFailureReason, ApplyOptions, ApplyResult, EditFormat, FileMap } from "./editkit.js";
export { EditblockError } from "./error.js";
export type * from "./report.js";
export { preview, stream } from "./stream.js";
export type { Claim, Edit, PreviewEvent, StreamEvent, StreamOptions } from "./stream.js";
export { prompt, tools } from "./teach.js";
export type { ToolDefinitions } from "./teach.js";
