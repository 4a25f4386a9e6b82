import itertools
import pickle
import subprocess
import sys
import unittest
from importlib import metadata
from pathlib import Path

import editblock

from .samples import FILES, RIGHT, WRONG, block, folder_with, tree_of


class Apply(unittest.TestCase):
    def test_a_report_has_the_result_and_the_diff(self):
        report = editblock.apply(RIGHT, files=FILES, diff=True)
        self.assertEqual((report.status, report.result, report.feedback), ("applied", {"a.txt": "new\n"}, ""))
        self.assertIn("-old\n+new\n", report.diff)
        self.assertEqual((report.edits[0].reply_line, report.files[0].from_), (2, None))
        self.assertEqual(report.json["edits"][0]["replyLine"], 2)
        self.assertEqual(pickle.loads(pickle.dumps(report)), report)

    def test_a_refusal_is_a_report(self):
        report = editblock.apply(WRONG, FILES)
        self.assertEqual((report.status, report.result, report.conflicts[0].kind), ("conflicts", {}, "find-not-found"))

    def test_a_question_is_answered(self):
        twice = {"a.txt": "old\nold\n"}
        (question,) = editblock.apply(RIGHT, twice).questions
        self.assertEqual([(a.key, a.file) for a in question.answers], [("1", "a.txt"), ("2", "a.txt"), ("skip", None)])
        answers = [f"{question.reply_line}=2"]
        self.assertEqual(editblock.apply(RIGHT, twice, answers=answers).result, {"a.txt": "old\nnew\n"})
        folder = folder_with(twice)
        editblock.apply(RIGHT, root=folder, answers=answers)
        self.assertEqual(tree_of(folder), {"a.txt": b"old\nnew\n"})

    def test_a_folder_is_edited_and_undone(self):
        folder = folder_with(FILES)
        self.assertEqual(editblock.apply(RIGHT, root=folder, dry_run=True).status, "ready")
        self.assertEqual(editblock.apply(RIGHT, root=folder.name).status, "applied")
        self.assertEqual(tree_of(folder), {"a.txt": b"new\n"})
        editblock.undo(folder)
        self.assertEqual(tree_of(folder), {"a.txt": b"old\n"})
        self.assertFalse(editblock.undo(folder).written)
        self.assertRaisesRegex(editblock.EditblockError, "missing", editblock.apply, RIGHT, root=folder / "missing")

    def test_paths_are_protected_and_results_are_checked(self):
        tree = {**FILES, ".env": "KEY=hunter2\nDEBUG=1\n"}
        near_miss = block(".env", "KEY=hunter3\nDEBUG=1\n", "DEBUG=0\n")
        for target in ({"files": tree}, {"root": folder_with(tree)}):
            for options in ({"deny": ["*.txt"]}, {"allow": ["src/**"]}):
                self.assertEqual(editblock.apply(RIGHT, **target, **options).conflicts[0].kind, "path-not-allowed")
            self.assertEqual(editblock.apply(block("a.py", "", "def\n"), **target, check=True).status, "would-fail")
            self.assertIn("a.txt was not checked", editblock.apply(RIGHT, **target, check=True).advisories[0])
            self.assertNotIn("hunter2", editblock.apply(near_miss, **target).feedback)
            self.assertIn("hunter2", editblock.apply(near_miss, **target, allow_private=True).feedback)

    def test_a_folder_takes_verify_and_an_encoding(self):
        folder, reply = folder_with({"a.txt": b"\xe9\nold\n"}), block("a.txt", "old\n", "ü\n")
        for command, status in (("exit 1", "would-fail"), ("exit 0", "applied")):
            report = editblock.apply(reply, root=folder, encoding="windows-1252", verify=command, verify_timeout="1m")
            self.assertEqual(report.status, status)
        self.assertEqual(tree_of(folder), {"a.txt": b"\xe9\n\xfc\n"})

    def test_a_tool_is_run(self):
        folder = folder_with(FILES)
        answer = editblock.run_tool(folder, "str_replace", '{"path": "a.txt", "old_str": "old", "new_str": "new"}')
        self.assertEqual((answer, tree_of(folder)), ({"content": "edited a.txt"}, {"a.txt": b"new\n"}))
        self.assertTrue(editblock.run_tool(folder, "view", {"path": "a.txt"}, deny=["a.txt"])["is_error"])
        self.assertRaisesRegex(ValueError, "nope", editblock.run_tool, folder, "nope", {})

    def test_a_providers_error_is_no_report(self):
        response = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
        self.assertRaisesRegex(editblock.EditblockError, "Overloaded", editblock.apply, response, FILES)

    def test_a_models_text_that_is_json_has_no_edits(self):
        for reply in ('{"answer": 42}', "[1, 2]"):
            jobs = [{"reply": reply, "files": FILES, "options": {"diff": True}}, {"model_patch": reply, "files": FILES}]
            reports = [editblock.apply(reply, FILES), editblock.apply(reply, root=folder_with(FILES))]
            self.assertEqual([r.status for r in (*reports, *editblock.apply_many(jobs))], ["no-edits"] * 4)

    def test_a_wrong_argument_is_named(self):
        for error, words, arguments in [
            (TypeError, "reply must be", {"reply": None}),
            (TypeError, "not bytes", {"reply": RIGHT.encode()}),
            (TypeError, "cannot hold set", {"reply": [set()]}),
            (TypeError, "files must be", {"files": ["a.txt"]}),
            (TypeError, "a.txt must be str", {"files": {"a.txt": b""}}),
            (TypeError, "path in files", {"files": {1: ""}}),
            (TypeError, "either files or root", {"files": None}),
            (TypeError, "either files or root", {"root": "."}),
            (TypeError, "PathLike", {"files": None, "root": 1}),
            (TypeError, "formats must be", {"formats": "snippet"}),
            (TypeError, "dry_run must be bool", {"dry_run": "yes"}),
            (TypeError, "answers must be", {"answers": "best"}),
            (TypeError, "unknown option denny", {"denny": []}),
            (TypeError, "deny must be", {"deny": ".env"}),
            (TypeError, "allow_private must be bool", {"allow_private": "no"}),
            (TypeError, "only for a root", {"verify": "exit 0"}),
            (ValueError, "outside the root", {"deny": ["../a"]}),
            (ValueError, "klingon", {"encoding": "klingon"}),
            (ValueError, 'bad answer "9=1"', {"answers": ["9=1"]}),
            (ValueError, "root must not", {"files": None, "root": ""}),
            (ValueError, "needs a git repository", {"base": "HEAD"}),
            (ValueError, "backslash", {"files": {"src\\a.txt": ""}}),
            (ValueError, "no known shape", {"reply": {"answer": 42}}),
            (ValueError, "xml", {"formats": ["xml"]}),
            (ValueError, "fuzzy", {"match": "fuzzy"}),
            (ValueError, "surrogate", {"reply": RIGHT + "\ud800"}),
            (ValueError, "surrogate", {"files": {"a.txt": "old\n\udc80"}}),
        ]:
            with self.subTest(words), self.assertRaisesRegex(error, words):
                editblock.apply(**{"reply": RIGHT, "files": FILES, **arguments})

    def test_text_comes_through_whole(self):
        text = "naïve 日本語 🦉 \u2028 <&> \ufffd\n"
        report = editblock.apply(block("é/🦉.txt", "old\n", text), {"é/🦉.txt": f"\ufeff{text}old\n"})
        self.assertEqual(report.result, {"é/🦉.txt": f"\ufeff{text}{text}"})

    def test_a_reply_of_50_mb_comes_through_whole(self):
        text = ("x" * 997 + "é\n") * 50_000
        report = editblock.apply(block("big.txt", "", text), {})
        self.assertTrue(report.result == {"big.txt": text}, report.summary)


class ApplyMany(unittest.TestCase):
    def test_reports_come_in_order_and_a_bad_job_stops_nothing(self):
        jobs = [{"id": i, "reply": block("a.txt", "old\n", f"{i}\n"), "files": FILES} for i in range(2000)]
        jobs[7] = {"id": 7, "reply": RIGHT}
        answers = list(editblock.apply_many(jobs, workers=3))
        self.assertEqual([answer.id for answer in answers], list(range(2000)))
        self.assertIsInstance(answers[7], editblock.JobError)
        self.assertEqual(answers[-1].result, {"a.txt": "1999\n"})

    def test_a_job_that_cannot_be_sent_stops_nothing(self):
        good, circle = {"id": 1, "reply": RIGHT, "files": FILES}, []
        circle.append(circle)
        for words, fields in [
            ("surrogate", {"reply": "\ud83d"}),
            ("cannot hold set", {"tags": set()}),
            ("float", {"score": float("nan")}),
            ("Circular", {"more": circle}),
            ("a.txt must be str", {"files": {"a.txt": None}}),
            ("backslash", {"files": {"src\\a.txt": ""}}),
            ("must be an object", {"options": []}),
        ]:
            with self.subTest(words):
                answers = list(editblock.apply_many([good, {**good, "id": 2, **fields}, None, good]))
                outcomes = [(answer.id, answer.status) for answer in answers]
                self.assertEqual(outcomes, [(1, "applied"), (2, "error"), (None, "error"), (1, "applied")])
                self.assertIn(words, answers[1].error)

    def test_roots_are_below_the_given_folder(self):
        folder = folder_with({"one/a.txt": "old\n"})
        answers = editblock.apply_many([{"reply": RIGHT, "root": root} for root in (Path("one"), "..")], root=folder)
        self.assertEqual([answer.status for answer in answers], ["applied", "error"])
        self.assertEqual(tree_of(folder), {"one/a.txt": b"new\n"})

    def test_endless_jobs_are_read_as_needed(self):
        answers = editblock.apply_many(itertools.repeat({"reply": RIGHT, "files": FILES}))
        self.assertEqual([answer.status for answer in itertools.islice(answers, 3)], ["applied"] * 3)
        answers.close()

    def test_an_error_in_the_jobs_comes_after_the_reports_before_it(self):
        answers = editblock.apply_many({"reply": RIGHT, "files": row["files"]} for row in ({"files": FILES}, {}))
        self.assertEqual(next(answers).status, "applied")
        self.assertRaises(KeyError, next, answers)


class Teaching(unittest.TestCase):
    def test_prompts(self):
        self.assertIn("<<<<<<< SEARCH", editblock.prompt())
        self.assertIn("@@", editblock.prompt("unified-diff"))
        self.assertRaisesRegex(ValueError, "--help", editblock.prompt, "--help")

    def test_tool_definitions(self):
        name = editblock.tools("mcp")[0]["name"]
        (tool,) = editblock.tools("anthropic", [name])
        self.assertEqual((tool["name"], tool["input_schema"]["type"]), (name, "object"))
        self.assertRaisesRegex(ValueError, "nobody", editblock.tools, "nobody")


class Installation(unittest.TestCase):
    def test_the_command_is_installed_beside_python(self):
        for command in ([Path(sys.executable).with_name("editblock")], [sys.executable, "-m", "editblock"]):
            run = subprocess.run([*command, "apply", "-C", folder_with(FILES)], input=b"Hello", capture_output=True)
            self.assertEqual(run.returncode, 3)

    def test_the_package_is_typed_and_needs_nothing(self):
        self.assertTrue(Path(editblock.__file__).with_name("py.typed").exists())
        self.assertIsNone(metadata.requires("editblock"))
