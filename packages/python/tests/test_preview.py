import unittest

import editblock

from .samples import FILES, RIGHT, WRONG, block, folder_with, tree_of

TREE = {**FILES, "b.txt": "x\nx\n"}
EDITS = [f"{edit}\nAnd then:\n\n" for edit in (RIGHT, block("b.txt", "x\n", "y\n"), WRONG)]
LOG = ["-old\n+new\n", "read on", 3, "read on", "find-not-found", "read on"]


def gist(event):
    return event.diff[-10:] or (len(event.question.answers) if event.question else event.conflict.kind)


def chunks(log):
    for edit in EDITS:
        yield edit
        log.append("read on")


async def asynchronous(items):
    for item in items:
        yield item


def events_of(text, reason):
    yield from ({"choices": [{"delta": {"content": line}}]} for line in text.splitlines(keepends=True))
    yield {"choices": [{"delta": {}, "finish_reason": reason}]}


class Preview(unittest.IsolatedAsyncioTestCase):
    async def test_each_edit_is_told_before_more_is_read(self):
        folder = folder_with(TREE)
        for target in ({"files": TREE}, {"root": folder}):
            log = []
            for event in editblock.preview(chunks(log), **target):
                log.append(gist(event))
            async for event in editblock.preview(asynchronous(chunks(log)), **target):
                log.append(gist(event))
            self.assertEqual(log, LOG * 2)
        self.assertEqual(tree_of(folder)["a.txt"], b"old\n")

    def test_chunks_may_be_bytes_or_events(self):
        pieces = [bytes([byte]) for byte in block("a.txt", "old\n", "🦉\n").encode()]
        self.assertIn("+🦉\n", next(editblock.preview(pieces, FILES)).diff)
        self.assertEqual(gist(list(editblock.preview(events_of(RIGHT, "length"), FILES))[-1]), "truncated-reply")

    def test_bad_input_is_named(self):
        self.assertRaisesRegex(TypeError, "chunks must be", editblock.preview, 1, FILES)
        self.assertRaisesRegex(TypeError, "a chunk must be", list, editblock.preview([1], FILES))
        self.assertRaises(UnicodeDecodeError, list, editblock.preview([b"\xc3"], FILES))
        self.assertRaisesRegex(ValueError, "xml", list, editblock.preview([], FILES, formats=["xml"]))

    async def test_a_reply_is_applied_asynchronously(self):
        for reply in (RIGHT, iter(RIGHT), asynchronous(RIGHT), asynchronous(events_of(RIGHT, "stop"))):
            self.assertEqual((await editblock.apply_async(reply, FILES)).result, {"a.txt": "new\n"})
        self.assertEqual((await editblock.apply_async(events_of(RIGHT, "length"), FILES)).status, "conflicts")

    def test_one_set_of_options_serves_a_preview_and_apply(self):
        reply, root = RIGHT + block("c.txt", "", "made\n"), folder_with(FILES)
        for limit in ({"max_reply_bytes": 9}, {"max_file_bytes": 1}, {"max_edits": 1}):
            options = {"root": root, "no_sync": True, **limit}
            self.assertEqual(gist(list(editblock.preview([reply], **options))[-1]), "limit-exceeded")
            self.assertEqual(editblock.apply(reply, **options).conflicts[0].kind, "limit-exceeded")
