import asyncio
import json
import os
import queue
import threading
from collections.abc import AsyncIterable, Generator, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from ._errors import EditblockError, JobError, answer_of, message_of
from ._job import Folder, Reply, check, check_names, check_reply, directory_flag, encode, wrong_type
from ._options import Options, job_of
from ._preview import Chunk, Decoder
from ._process import Process, run, server
from ._report import Report

if TYPE_CHECKING:
    from typing_extensions import Unpack


class MemoryReport(Report):
    """The report of a reply that was applied in memory, which always has a result."""

    __slots__ = ()
    result: dict[str, str | None]


@overload
def apply(
    reply: Reply | Iterator[Chunk], files: Mapping[str, str], *, root: None = None, **options: "Unpack[Options]"
) -> MemoryReport: ...


@overload
def apply(
    reply: Reply | Iterator[Chunk],
    files: Mapping[str, str] | None = None,
    *,
    root: Folder | None = None,
    **options: "Unpack[Options]",
) -> Report: ...


def apply(
    reply: Reply | Iterator[Chunk],
    files: Mapping[str, str] | None = None,
    *,
    root: Folder | None = None,
    **options: "Unpack[Options]",
) -> Report:
    """Apply a reply to `files` in memory, or to the folder `root` as one journaled transaction.

    A refusal is a report, whose `feedback` is for the model's next try.

    Args:
        reply: A model's text, a response object of a provider's SDK, or a stream's events or chunks.
        files: The text of each file by its path. It is left as it is; the report's `result` has the new texts.
        root: A folder on disk, in place of `files`.
    """
    job, flags = job_of(files, root, options)
    if isinstance(reply, Iterator):
        decoder = Decoder()
        reply = "".join(map(decoder.text, reply))
        decoder.end()
        job["options"]["allowAnyJSON"] = False  # events of no known shape are an error
    check_reply(reply)
    line = encode({**job, "reply": reply})
    # A process of its own has these flags, and sees today's environment and working directory.
    answer = run(["batch", *flags], line) if flags else server.ask(line)
    return (MemoryReport if root is None else Report).from_json(answer_of(answer))


async def apply_async(
    reply: Reply | Iterator[Chunk] | AsyncIterable[Chunk],
    files: Mapping[str, str] | None = None,
    *,
    root: Folder | None = None,
    **options: "Unpack[Options]",
) -> Report:
    """Do as `apply` does, in a thread. Once the whole reply is there, cancelling no longer stops it."""
    whole = iter([chunk async for chunk in reply]) if isinstance(reply, AsyncIterable) else reply
    return await asyncio.to_thread(lambda: apply(whole, files, root=root, **options))


def run_tool(root: Folder, name: str, arguments: object, **options: "Unpack[Options]") -> dict[str, Any]:
    """Answer a model's call of a tool that `tools` defines, on a folder.

    `arguments` is a mapping, or its JSON. A refusal is an answer, for the model to read.
    """
    check("name", name, str)
    job, flags = job_of(None, root, options)
    return dict(answer_of(run(["batch", *flags], encode({**job, "tool": name, "arguments": arguments})))["answer"])


def undo(root: Folder) -> Report:
    """Revert the last transaction on a folder; again for the one before."""
    return Report.from_json(answer_of(run(["undo", "--json", directory_flag(root)])))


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
                    if "reply" not in job and "model_patch" not in job:
                        raise ValueError('a job needs a "reply"; run_tool answers a call')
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
                yield JobError(id=answer["id"], error=message_of(answer))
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
