"""Apply the edits in a language model's reply to files, all or none."""

from ._api import MemoryReport, apply, apply_many, prompt, tools, undo
from ._errors import EditblockError, JobError
from ._process import binary_path
from ._report import Answer, Conflict, Diagnostic, FileChange, Ignored, Meta, PlacedEdit, Question, Report, Risk

__all__ = [
    "Answer",
    "Conflict",
    "Diagnostic",
    "EditblockError",
    "FileChange",
    "Ignored",
    "JobError",
    "MemoryReport",
    "Meta",
    "PlacedEdit",
    "Question",
    "Report",
    "Risk",
    "apply",
    "apply_many",
    "binary_path",
    "prompt",
    "tools",
    "undo",
]
