import json
import os
import queue
import threading
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, overload

from ._errors import EditblockError, JobError
from ._job import Folder, Reply, check, check_names, check_reply, directory_flag, encode, wrong_type
from ._process import Process, run, server
from ._report import Report


class MemoryReport(Report):
    """The report of a reply that was applied in memory, which always has a result."""

    __slots__ = ()
    result: dict[str, str | None]


@overload
def apply(
    reply: Reply,
    files: Mapping[str, str],
    *,
    root: None = None,
    base: str = "",
    formats: Sequence[str] = (),
    match: Literal["exact", "repair"] = "repair",
    file: str = "",
    strict: bool = False,
    allow_omissions: bool = False,
    partial: bool = False,
    answers: Sequence[str] = (),
    dry_run: bool = False,
    diff: bool = False,
) -> MemoryReport: ...


@overload
def apply(
    reply: Reply,
    files: Mapping[str, str] | None = None,
    *,
    root: Folder | None = None,
    base: str = "",
    formats: Sequence[str] = (),
    match: Literal["exact", "repair"] = "repair",
    file: str = "",
    strict: bool = False,
    allow_omissions: bool = False,
    partial: bool = False,
    answers: Sequence[str] = (),
    dry_run: bool = False,
    diff: bool = False,
) -> Report: ...


def apply(
    reply: Reply,
    files: Mapping[str, str] | None = None,
    *,
    root: Folder | None = None,
    base: str = "",
    formats: Sequence[str] = (),
    match: Literal["exact", "repair"] = "repair",
    file: str = "",
    strict: bool = False,
    allow_omissions: bool = False,
    partial: bool = False,
    answers: Sequence[str] = (),
    dry_run: bool = False,
    diff: bool = False,
) -> Report:
    """Apply a reply to `files` in memory, or to the folder `root` as one journaled transaction.

    A refusal is a report, whose `feedback` is for the model's next try.

    Args:
        reply: A model's text, a response object of a provider's SDK, or the list of a stream's events.
        files: The text of each file by its path. It is left as it is; the report's `result` has the new texts.
        root: A folder on disk, in place of `files`.
        base: The git revision of `root` that the model saw. The reply is merged with what has changed since.
        formats: Accept only these formats, such as "search-replace". Edits in others are listed as ignored.
        match: How old text must match.
        file: The path for edits that name none.
        strict: Refuse if a code block that is no command or output would be ignored.
        allow_omissions: Accept new text that looks abridged.
        partial: Change the files whose edits all fit, and leave the others whole.
        answers: Answers to the `questions` of an earlier report on the same reply. Each is "LINE=KEY", "LINE=skip",
            "LINE=PATH:FIRST-LAST", "LINE=PATH:N+", or "best" for the first answer of each question.
        dry_run: Plan, but write nothing.
        diff: Add `diff` to the report.
    """
    check_reply(reply)
    check_names("formats", formats)
    check("base", base, str)
    check("match", match, str)
    check("file", file, str)
    check("strict", strict, bool)
    check("allow_omissions", allow_omissions, bool)
    check("partial", partial, bool)
    check_names("answers", answers)
    check("dry_run", dry_run, bool)
    check("diff", diff, bool)
    options = {
        "formats": list(formats),
        "base": base,
        "match": match,
        "file": file,
        "strict": strict,
        "allowOmissions": allow_omissions,
        "partial": partial,
        "answers": list(answers),
        "dryRun": dry_run,
        "diff": diff,
    }
    job = {"reply": reply, "options": options}
    if (files is None) == (root is None):
        raise TypeError("apply() needs either files or root")
    if root is not None:
        # A process of its own is confined to this folder, and sees today's environment and working directory.
        return _report(run(["batch", directory_flag(root)], encode({**job, "root": "."})))
    return _report(server.ask(encode({**job, "files": files})), MemoryReport)


def undo(root: Folder) -> Report:
    """Revert the last transaction on a folder; again for the one before."""
    return _report(run(["undo", "--json", directory_flag(root)]))


def _report(line: bytes, kind: type[Report] = Report) -> Report:
    answer = json.loads(line)
    if answer["status"] == "error":
        message = _message(answer)
        raise ValueError(message) if answer.get("invalid") else EditblockError(message)
    return kind.from_json(answer)


def _message(answer: Mapping[str, Any]) -> str:
    """Return a job's error without its line number, which means nothing to a caller who wrote no lines."""
    return str(answer["error"]).removeprefix(f"line {answer['line']}: ")


def apply_many(
    jobs: Iterable[Mapping[str, Any]], *, root: Folder = ".", workers: int | None = None
) -> Generator[Report | JobError, None, None]:
    """Run jobs on all cores, and yield a Report or a JobError for each, in order.

    Args:
        jobs: Mappings with the fields of `editblock batch`, such as {"id": 1, "reply": ..., "files": {...}}.
            Another thread reads them, a bounded number ahead.
        root: The folder that holds the jobs' own roots and repositories.
        workers: How many jobs run at once.
    """
    if isinstance(jobs, (str, bytes, Mapping)):
        raise wrong_type("jobs", "an iterable of mappings", jobs)
    args = ["batch", directory_flag(root)]
    if workers is not None:
        check("workers", workers, int)
        args.append(f"--jobs={workers:d}")
    return _answers(args, iter(jobs))


def _answers(args: Sequence[str], jobs: Iterator[Mapping[str, Any]]) -> Generator[Report | JobError, None, None]:
    process = Process(args)
    owner = os.getpid()
    # For each job True or its error, before it is sent; at the end False, or the exception that ended the jobs.
    sent: queue.SimpleQueue[bool | JobError | BaseException] = queue.SimpleQueue()

    def send_all() -> None:
        try:
            for job in jobs:
                try:
                    line = encode(job)
                    sent.put(True)
                except Exception as error:
                    # An empty job goes in its place, so that the pipe still bounds how far this thread reads ahead.
                    line = b"{}\n"
                    sent.put(JobError(id=_id_of(job), error=str(error)))
                if not process.send(line):
                    break
            sent.put(False)
        except BaseException as error:
            sent.put(error)

    try:
        threading.Thread(target=send_all, name="editblock jobs", daemon=True).start()
        while (expected := sent.get()) is not False:
            if isinstance(expected, BaseException):
                raise expected
            answer = json.loads(process.read_line())
            if isinstance(expected, JobError):
                yield expected
            elif answer["status"] == "error":
                yield JobError(id=answer["id"], error=_message(answer))
            else:
                yield Report.from_json(answer)
            if os.getpid() != owner:
                raise EditblockError("this iterator was started before a fork; call apply_many again in the child")
    finally:
        process.close()


def _id_of(job: object) -> Any:
    return job.get("id", job.get("instance_id")) if isinstance(job, Mapping) else None


def prompt(format: str | None = None) -> str:
    """Return the system prompt that teaches a model a format. The default is "search-replace"."""
    if format is None:
        return _print(["prompt"])
    check("format", format, str)
    return _print(["prompt", "--", format])


def tools(
    api: Literal["openai", "openai-responses", "anthropic", "gemini", "mcp"], names: Sequence[str] = ()
) -> list[Any]:
    """Return the definitions of the named tools, or of the default ones, ready for a provider's API."""
    check("api", api, str)
    check_names("names", names)
    return list(json.loads(_print(["tools", f"--for={api}", "--", *names])))


def _print(args: Sequence[str]) -> str:
    """Return what a command prints that reads no files, and so can only object to its arguments."""
    return run(args, usage_error=ValueError).decode()
