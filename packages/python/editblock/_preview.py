"""A reply that is still arriving."""

import asyncio
import codecs
from collections.abc import AsyncGenerator, AsyncIterable, Generator, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from ._errors import answer_of
from ._job import Folder, Response, encode, to_json, wrong_type
from ._options import Options, job_of
from ._process import Process
from ._report import Conflict, Question

if TYPE_CHECKING:
    from typing_extensions import Unpack

Chunk: TypeAlias = str | bytes | Response | Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Event:
    """What a preview has found out about one edit. After a "conflict", the reply is refused whatever follows."""

    type: Literal["edit", "question", "conflict", "withdraw"]
    file: str
    reply_line: int
    diff: str
    question: Question | None
    conflict: Conflict | None
    feedback: str
    """With a question or a conflict, text to send back to the model."""


class Decoder:
    """Turns chunks into the text that the engine reads."""

    def __init__(self) -> None:
        self._bytes = codecs.getincrementaldecoder("utf-8")()

    def text(self, chunk: Chunk) -> str:
        if isinstance(chunk, str):
            return chunk
        if isinstance(chunk, bytes):
            return self._bytes.decode(chunk)
        if isinstance(chunk, Mapping) or hasattr(chunk, "model_dump"):
            return f"data: {to_json(chunk).decode()}\n"
        raise wrong_type("a chunk", "str, bytes or a stream's event", chunk)

    def end(self) -> None:
        """Fail if the bytes stop inside a character."""
        self._bytes.decode(b"", final=True)


@overload
def preview(
    chunks: AsyncIterable[Chunk],
    files: Mapping[str, str] | None = None,
    *,
    root: Folder | None = None,
    **options: "Unpack[Options]",
) -> AsyncGenerator[Event, None]: ...


@overload
def preview(
    chunks: Iterable[Chunk],
    files: Mapping[str, str] | None = None,
    *,
    root: Folder | None = None,
    **options: "Unpack[Options]",
) -> Generator[Event, None, None]: ...


def preview(
    chunks: AsyncIterable[Chunk] | Iterable[Chunk],
    files: Mapping[str, str] | None = None,
    *,
    root: Folder | None = None,
    **options: "Unpack[Options]",
) -> AsyncGenerator[Event, None] | Generator[Event, None, None]:
    """Try each edit as its end arrives, against `files` or the folder `root`, and write nothing.

    `chunks` has a reply's text, its UTF-8 bytes, or the events of a provider's stream.
    If it is asynchronous, so is the result.
    """
    job, flags = job_of(files, root, options)
    args, line = ["preview", *flags], encode({**job, "reply": ""})
    if isinstance(chunks, AsyncIterable):
        return _asynchronous(args, line, chunks)
    if isinstance(chunks, Iterable):
        return _plain(args, line, chunks)
    raise wrong_type("chunks", "an iterable", chunks)


def _plain(args: list[str], job: bytes, chunks: Iterable[Chunk]) -> Generator[Event, None, None]:
    process, decoder = Process(args), Decoder()
    try:
        _exchange(process, job)
        for chunk in chunks:
            yield from _exchange(process, to_json(decoder.text(chunk)))
        decoder.end()
        yield from _exchange(process, None)
    finally:
        process.close()


async def _asynchronous(args: list[str], job: bytes, chunks: AsyncIterable[Chunk]) -> AsyncGenerator[Event, None]:
    process, decoder = Process(args), Decoder()
    try:
        await asyncio.to_thread(_exchange, process, job)
        async for chunk in chunks:
            for event in await asyncio.to_thread(_exchange, process, to_json(decoder.text(chunk))):
                yield event
        decoder.end()
        for event in await asyncio.to_thread(_exchange, process, None):
            yield event
    finally:
        process.close()


def _exchange(process: Process, line: bytes | None) -> list[Event]:
    """Send a line, or with None the end of the input, and return the events that it brings."""
    if line is None:
        process.end_input()
    else:
        process.send(line)
    return [
        Event(
            type=event["type"],
            file=event["file"],
            reply_line=event["replyLine"],
            diff=event.get("diff", ""),
            question=Question.from_json(event["question"]) if "question" in event else None,
            conflict=Conflict.from_json(event["conflict"]) if "conflict" in event else None,
            feedback=event.get("feedback", ""),
        )
        for event in answer_of(process.read_line())["events"]
    ]
