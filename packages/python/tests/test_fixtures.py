import json
import os
import re
import subprocess
import unittest
from base64 import b64decode
from pathlib import Path

import editblock

from .samples import folder_with, tree_of


class Fixtures(unittest.TestCase):
    def test_each_gives_its_outcome(self):
        fixtures = json.loads(Path(os.environ["FIXTURES"]).read_bytes())
        self.assertGreater(len(fixtures), 100)
        for fixture in fixtures:
            with self.subTest(fixture["name"]):
                reply = b64decode(fixture["reply"])
                before, after = ({p: b64decode(d) for p, d in fixture[key].items()} for key in ("before", "after"))
                options, flags = fixture["options"], fixture["flags"]
                report, tree = run(reply, before, options, flags)
                self.assertEqual([question.rule for question in report.questions], fixture["asks"])
                if fixture["asks"]:
                    self.assertEqual(tree, after if options.get("partial") else before)
                    answered = {**options, "answers": [*options.get("answers", []), *fixture["answers"]]}
                    _, tree = run(reply, before, answered, [*flags, *(f"--answer={a}" for a in fixture["answers"])])
                self.assertEqual(tree, after)
                outcomes = {report.status, *(conflict.kind for conflict in report.conflicts)}
                self.assertTrue(outcomes.intersection(fixture["refuse"] or ["applied", "unchanged"]), outcomes)
                said = [report.feedback, *report.corrected, *report.advisories, *(i.reason for i in report.ignored)]
                said += [question.text for question in report.questions]
                for words in fixture["says"]:
                    self.assertIn(words, "\n".join(said))


def run(reply, before, options, flags):
    try:
        return in_memory(reply, before, options)
    except UnicodeDecodeError:
        return by_command(reply, before, flags)


def in_memory(reply, before, options):
    files = {path: data.decode() for path, data in before.items()}
    keywords = {re.sub("[A-Z]", r"_\g<0>", name).lower(): value for name, value in options.items()}
    report = editblock.apply(reply.decode(), files, **keywords)
    return report, {path: text.encode() for path, text in (files | report.result).items() if text is not None}


def by_command(reply, before, flags):
    folder = folder_with(before)
    command = [editblock.binary_path(), "apply", "--json", "-C", folder, *flags]
    printed = subprocess.run(command, input=reply, stdout=subprocess.PIPE, check=False).stdout
    return editblock.Report.from_json(json.loads(printed)), tree_of(folder)
