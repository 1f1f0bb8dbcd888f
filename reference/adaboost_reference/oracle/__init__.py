"""Judging other implementations of AdaBoost."""

from importlib import import_module
from typing import TYPE_CHECKING

from .checking import check
from .report.model import Finding, Report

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

# Checking one trace needs none of these, so each is imported when it is first asked for.
_MODULES = {
    "Difference": ".report.regression",
    "GlueError": ".suite.protocol",
    "SuiteReport": ".suite.summary",
    "assert_conforms": ".suite.runner",
    "case_ids": ".suite.runner",
    "diff": ".regression.diff",
    "from_model": ".trace.record",
    "from_sklearn": ".trace.adapters",
}

if TYPE_CHECKING:
    from .regression.diff import diff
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
