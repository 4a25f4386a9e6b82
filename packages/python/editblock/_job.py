"""Arguments as a line of `editblock batch`. The checks here are of types; the engine judges the values."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias


class Response(Protocol):
    """A response object of a provider's SDK. Those of OpenAI, Anthropic and Google are Pydantic models."""

    def model_dump(self) -> dict[str, Any]: ...


Reply: TypeAlias = str | Response | Mapping[str, Any] | Sequence[Response | Mapping[str, Any]]
Folder: TypeAlias = str | os.PathLike[str]


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def check(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise wrong_type(name, kind.__name__, value)


def check_reply(reply: object) -> None:
    if not isinstance(reply, (str, Mapping, list, tuple)) and not hasattr(reply, "model_dump"):
        raise wrong_type("reply", "str or a provider's response", reply)


def check_files(files: object) -> None:
    if not isinstance(files, Mapping):
        raise wrong_type("files", "a mapping of paths to text", files)
    for path, text in files.items():
        check("a path in files", path, str)
        if "\\" in path:
            raise ValueError(f'the path {path} has a backslash; separate the folders in files with "/"')
        if not isinstance(text, str):
            raise wrong_type(f"the text of {path}", "str", text)


def check_names(name: str, names: object) -> None:
    if isinstance(names, str) or not isinstance(names, Sequence):
        raise wrong_type(name, "a list of str", names)
    for item in names:
        check(f"each of {name}", item, str)


def directory_flag(root: Folder) -> str:
    folder = os.fsdecode(root)
    if not folder:
        raise ValueError('root must not be empty; the working directory is "."')
    return f"--directory={folder}"


def _plain(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        # The aliases are the names that the provider's API sent.
        return value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, (bytes, bytearray)):
        return list(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    raise TypeError(f"a job cannot hold {type(value).__name__}")


_encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain)


def encode(job: object) -> bytes:
    if not isinstance(job, Mapping):
        raise wrong_type("a job", "a mapping", job)
    if job.get("files") is not None:
        check_files(job["files"])
    options = {} if job.get("options") is None else job["options"]
    if isinstance(job.get("reply", job.get("model_patch")), str) and isinstance(options, Mapping):
        # A string is what a model wrote, which may be any JSON; an object must be a response.
        job = {**job, "options": {"allowAnyJSON": True, **options}}
    return to_json(job)


def to_json(value: object) -> bytes:
    try:
        return (_encoder.encode(value) + "\n").encode()
    except UnicodeEncodeError as error:
        context = error.object[max(error.start - 30, 0) : error.end]
        raise ValueError(f"the text holds a lone surrogate, which UTF-8 cannot store: {context!a}") from None
