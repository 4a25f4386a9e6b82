import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal


class EditblockError(Exception):
    """The work could not be done: a folder cannot be used, a response holds a provider's error, or the engine failed.

    A refused reply is a report, and a wrong argument is a TypeError or a ValueError.
    """


@dataclass(frozen=True, kw_only=True)
class JobError:
    """What apply_many yields for a job that cannot be run, so that the other jobs go on."""

    id: Any
    error: str
    status: Literal["error"] = "error"


def answer_of(line: bytes) -> Any:
    """Parse a line of the program, and raise if it is an error."""
    answer = json.loads(line)
    if answer.get("status") == "error":
        raise (ValueError if answer.get("invalid") else EditblockError)(message_of(answer))
    return answer


def message_of(answer: Mapping[str, Any]) -> str:
    """Return a job's error without its line number, which means nothing to a caller who wrote no lines."""
    return str(answer["error"]).removeprefix(f"line {answer['line']}: ")
