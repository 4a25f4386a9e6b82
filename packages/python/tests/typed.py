"""Uses that the type checker must accept. They are not run."""

from collections.abc import AsyncIterator, Iterator

import editblock


def new_text(reply: str) -> str | None:
    return editblock.apply(reply, files={"a.txt": "old\n"}).result["a.txt"]


def either_target(reply: str, files: dict[str, str] | None, root: str | None) -> editblock.Report:
    return editblock.apply(reply, files, root=root)


async def diffs(plain: Iterator[str], asynchronous: AsyncIterator[bytes]) -> list[str]:
    options: editblock.Options = {"deny": [".env"]}
    first = [event.diff for event in editblock.preview(plain, {}, **options)]
    return first + [event.diff async for event in editblock.preview(asynchronous, root=".")]
