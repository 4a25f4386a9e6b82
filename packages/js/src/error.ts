/**
 * The work could not be done: a folder cannot be used, a response holds a provider's error, or the engine
 * failed. A refused reply is a report, and a wrong argument is a TypeError.
 */
export class EditblockError extends Error {
  override name = "EditblockError";
}

/** Makes an error of the engine's message. `invalid` says that the arguments are to blame. */
export function engineError(message: string, invalid: boolean): Error {
  return invalid ? new TypeError(message) : new EditblockError(message);
}

/** What the native program prints for a job that it cannot run. */
interface JobError {
  status?: "error";
  error: string;
  invalid?: boolean;
}

/** Parses a line of the native program, and throws if it is an error. */
export function answerOf<T>(line: string): T {
  const answer = JSON.parse(line) as JobError;
  if (answer.status === "error") {
    throw engineError(answer.error.replace(/^line \d+: /, ""), answer.invalid ?? false);
  }
  return answer as T;
}
