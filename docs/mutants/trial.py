"""Putting one module to the checker, to the suite and to scikit-learn's own tests."""

from dataclasses import dataclass

from .checker import Faults, faults_of
from .own_tests import own_tests_pass
from .subjects import installed
from .terms import Subject
from .verdict import Verdict, verdict_on


@dataclass(frozen=True)
class Trial:
    faults: Faults
    verdict: Verdict
    passes_own_tests: bool | None = None  # None if they were not run

    @property
    def failed(self) -> bool:
        return self.verdict.outcome in ("fail", "refused")


def try_out(subject: Subject, source: str, seed: int, own_tests: bool) -> Trial:
    has_tests = own_tests and subject.name == installed.NAME
    return Trial(
        faults_of(source, subject.declarations, seed),
        verdict_on(source, subject.declarations, seed),
        own_tests_pass(source) if has_tests else None,
    )
