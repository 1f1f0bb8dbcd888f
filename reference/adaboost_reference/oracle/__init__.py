"""Judging other implementations of AdaBoost."""

from .report.findings import Finding, Report
from .rules.judge import check
from .suite.protocol import GlueError
from .suite.runner import SuiteReport, assert_conforms, case_ids
from .trace.adapters import from_sklearn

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
