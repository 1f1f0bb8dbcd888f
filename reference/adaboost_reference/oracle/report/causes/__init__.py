"""Every cause that the oracle can name, by id."""

from . import numbers, regression, rules, suite
from .cause import Cause, Step

CAUSES = {cause.id: cause for part in (numbers, rules, suite, regression) for cause in part.TABLE}

__all__ = ["CAUSES", "Cause", "Step"]
