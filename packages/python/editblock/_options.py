"""Keyword arguments as the options of a job. The checks here are of types; the engine judges the values."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, get_origin

from ._job import Folder, check, check_names, directory_flag


class Options(TypedDict, total=False):
    """The keyword arguments of apply, apply_async, preview and run_tool."""

    formats: Sequence[str]
    """Accept only these formats, such as "search-replace". Edits in others are listed as ignored."""
    match: Literal["exact", "repair"]
    """How old text must match. The default is "repair"."""
    file: str
    """The path for edits that name none."""
    choice: int
    """Which of a response's alternatives to take, from 0."""
    strict: bool
    """Refuse if a code block that is no command or output would be ignored."""
    allow_omissions: bool
    """Accept new text that looks abridged."""
    partial: bool
    """Change the files whose edits all fit, and leave the others whole."""
    answers: Sequence[str]
    """Answers to the `questions` of an earlier report on the same reply. Each is "LINE=KEY", "LINE=skip",
    "LINE=PATH:FIRST-LAST", "LINE=PATH:N+", or "best" for the first answer of each question."""
    allow: Sequence[str]
    """Touch only the paths that match these globs, which read from the root."""
    deny: Sequence[str]
    """Never touch the paths that match these lines of a .gitignore. It wins over `allow`."""
    allow_private: bool
    """Treat files that hold credentials, such as .env, as any other."""
    encoding: str
    """The encoding of the files on disk that are not UTF-8, such as "windows-1252"."""
    check: bool
    """Refuse a result with new syntax errors. `advisories` names each file that could not be checked."""
    verify: str
    """Your own shell command, which runs in the edited `root`. If it fails, the edit is rolled back."""
    verify_timeout: str
    """How long that may take, such as "30s". The default is ten minutes."""
    base: str
    """The git revision of `root` that the model saw. The reply is merged with what has changed since."""
    expect: Mapping[str, str]
    """The SHA-256 that each of these files must have."""
    max_reply_bytes: int
    """Refuse a longer reply."""
    max_file_bytes: int
    """Refuse to edit a larger file."""
    max_edits: int
    """Refuse a reply with more edits."""
    no_sync: bool
    """Skip flushes: safe against a killed process, but not against power loss."""
    dry_run: bool
    """Plan, but write nothing."""
    diff: bool
    """Add `diff` to the report."""


# No job can give these, since they widen what it may do.
_FLAGS = ("allow_private", "verify", "verify_timeout", "max_reply_bytes", "max_file_bytes", "max_edits", "no_sync")


def job_of(files: Mapping[str, str] | None, root: Folder | None, options: Options) -> tuple[dict[str, Any], list[str]]:
    """Return a job with no reply yet, and the flags for the program that runs it."""
    if (files is None) == (root is None):
        raise TypeError("give either files or root")
    if root is None and options.get("verify"):
        raise TypeError("verify is only for a root")
    own, flags = {}, []
    for name, value in options.items():
        _check_type(name, value)
        if name in _FLAGS:
            flags.append(f"--{name.replace('_', '-')}={value}")
        else:
            own[re.sub("_(.)", lambda letter: letter[1].upper(), name)] = value
    if root is None:
        return {"options": own, "files": files}, flags
    return {"options": own, "root": "."}, [*flags, directory_flag(root)]


def _check_type(name: str, value: object) -> None:
    kind = Options.__annotations__.get(name)
    if kind is None:
        raise TypeError(f"unknown option {name}; the options are {', '.join(Options.__annotations__)}")
    origin: Any = get_origin(kind)
    if origin is Sequence:
        check_names(name, value)
    else:
        check(name, value, str if origin is Literal else origin or kind)
