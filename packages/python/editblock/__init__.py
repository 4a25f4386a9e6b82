"""Apply the edits in a language model's reply to files, all or none."""

from ._api import MemoryReport, apply, apply_async, apply_many, prompt, run_tool, tools, undo
from ._errors import EditblockError, JobError
from ._options import Options
from ._preview import Event, preview
from ._process import binary_path
from ._report import Answer, Conflict, Diagnostic, FileChange, Ignored, Meta, PlacedEdit, Question, Repair, Report, Risk

__all__ = [
    "Answer",
    "Conflict",
    "Diagnostic",
    "EditblockError",
    "Event",
    "FileChange",
    "Ignored",
    "JobError",
    "MemoryReport",
    "Meta",
    "Options",
    "PlacedEdit",
    "Question",
    "Repair",
    "Report",
    "Risk",
    "apply",
    "apply_async",
    "apply_many",
    "binary_path",
    "preview",
    "prompt",
    "run_tool",
    "tools",
    "undo",
]
