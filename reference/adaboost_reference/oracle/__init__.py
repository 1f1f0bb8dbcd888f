"""Judging other implementations of AdaBoost."""

from .adapters import from_sklearn
from .judge import check
from .report import Finding, Report
from .suite.protocol import GlueError
from .suite.runner import SuiteReport, assert_conforms, case_ids

__all__ = [
    "Finding",
    "GlueError",
    "Report",
    "SuiteReport",
    "assert_conforms",
    "case_ids",
    "check",
    "from_sklearn",
]
