"""Judging other implementations of AdaBoost."""

from .checking import check
from .report.model import Finding, Report
from .suite.protocol import GlueError
from .suite.runner import SuiteReport, assert_conforms, case_ids
from .trace.adapters import from_sklearn
from .trace.record import from_model

__all__ = [
    "Finding",
    "GlueError",
    "Report",
    "SuiteReport",
    "assert_conforms",
    "case_ids",
    "check",
    "from_model",
    "from_sklearn",
]
