"""Judging other implementations of AdaBoost."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Difference",
    "Finding",
    "GlueError",
    "Report",
    "SuiteReport",
    "assert_conforms",
    "case_ids",
    "check",
    "diff",
    "from_model",
    "from_sklearn",
]

# Each is imported when it is first asked for, so that a command loads only what it needs.
_MODULES = {
    "Difference": ".report.regression",
    "Finding": ".report.model",
    "GlueError": ".suite.protocol",
    "Report": ".report.model",
    "SuiteReport": ".suite.summary",
    "assert_conforms": ".suite.runner",
    "case_ids": ".suite.runner",
    "check": ".checking",
    "diff": ".regression.diff",
    "from_model": ".trace.record",
    "from_sklearn": ".trace.adapters",
}

if TYPE_CHECKING:
    from .checking import check
    from .regression.diff import diff
    from .report.model import Finding, Report
    from .report.regression import Difference
    from .suite.protocol import GlueError
    from .suite.runner import assert_conforms, case_ids
    from .suite.summary import SuiteReport
    from .trace.adapters import from_sklearn
    from .trace.record import from_model
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
