"""One round of a run, looked at closely: its weights, its classifier, and how good that is."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from ...stumps import Cut
from ...typedefs import Floats, Mask
from ..declarations import Criterion, Declarations
from ..report import regression as words
from ..report.statements import Statement
from ..rules.best import NEXT_TO_NOTHING, Stumps, criteria_for
from ..rules.choices import SURVEYED_ROUNDS
from ..rules.compare import Reported
from ..rules.conventions import best_replay
from ..rules.replay import Hypothesis, Replayer, balanced, real_margins
from ..rules.splits import is_constant, is_stump, splits
from ..trace.answers import NO_LABEL, Answers
from ..trace.run import Run
from .voters import Voter

# Errors or costs this close are equal. It covers weights in float32, and it is a tenth of what
# one row in 100,000 weighs, which the tolerance of `check` on such data would not tell from 0.
EQUALLY_GOOD = 1e-6


@dataclass(frozen=True)
class Choice:
    """The classifier that a run chose in one round."""

    run: Run
    voter: Voter
    declared: Declarations

    @cached_property
    def w(self) -> Floats:
        """The weights that it was chosen under."""
        for played in islice(self._replayer.rounds(), self.voter.m + 1):
            w = played.w  # after a perfect classifier the replay ends, and the weights stay
        return w

    @property
    def _start(self) -> Floats:
        return balanced(self.run) if self.declared.balanced else self.run.start

    @cached_property
    def _replayer(self) -> Replayer:
        hypothesis = Hypothesis(self.run.rule, self._start)
        if not self.run.real_valued:
            reported = Reported(self.run, restarts=self.declared.restarts)
            hypothesis = best_replay(reported, hypothesis).hypothesis
        return Replayer(self.run, hypothesis)

    @property
    def _turned(self) -> bool:
        """With two classes, a classifier with a negative alpha stands for its opposite."""
        return len(self.run.classes) == 2 and bool(self.run.alphas[self.voter.m] < 0)

    @cached_property
    def answers(self) -> Answers:
        answers = self.run.answers[self.voter.m]
        if self._turned:
            return np.where(answers == NO_LABEL, answers, 1 - answers)
        return answers

    @cached_property
    def draw(self) -> list[int] | None:
        rows = self.run.rows[self.voter.m]
        return None if rows is None else sorted(rows.tolist())

    @cached_property
    def all_groups(self) -> Answers:
        """A number for each row of X_eval, which is equal for the rows that it treats alike."""
        return np.asarray(self.voter.answers)

    @property
    def groups(self) -> Answers:
        return self.all_groups[: len(self.run.y)]

    def error(self, w: Floats) -> float:
        return float(w[self.answers[: len(w)] != self.run.y].sum())

    def loss(self, w: Floats) -> float:
        """The weighted error or, of a real-valued classifier, Z."""
        if self.run.real_valued:
            return float(w @ np.exp(-real_margins(self.run, self.voter.m)))
        return self.error(w)

    def best_by(self, w: Floats) -> list[Criterion]:
        """The criteria by which no stump is better."""
        run = replace(self.run, tolerance=equally_good(self.declared))
        stumps = Stumps(run, w)
        if not is_stump(run.X[stumps.rows], self.groups[stumps.rows]):
            return []
        answers = self.groups if run.real_valued else self.answers
        best = [name for name in criteria_for(run) if stumps.is_best(answers, w, name)]
        if run.real_valued:
            return best
        if is_constant(self.groups):
            return self._followed_before(best)
        return ["error"] if "error" in best and not self.names_majorities(w) else best

    def _followed_before(self, criteria: list[Criterion]) -> list[Criterion]:
        """A constant shows no cut, so it fits many criteria by accident. Earlier rounds tell."""
        for played in islice(self._replayer.rounds(), min(self.voter.m, SURVEYED_ROUNDS)):
            stumps, answers = Stumps(self.run, played.w), self.run.answers[played.m]
            criteria = [name for name in criteria if stumps.is_best(answers, played.w, name)]
            if not criteria:
                break
        return criteria

    def names_majorities(self, w: Floats) -> bool:
        """Whether each side of this stump names its heaviest class, as purity criteria have it."""
        like_first = self.groups == self.groups[0]
        right = sum(max(self._class_weights(w, side)) for side in (like_first, ~like_first))
        return self.error(w) <= 1 - right + equally_good(self.declared)

    def _class_weights(self, w: Floats, side: Mask) -> list[float]:
        weights = np.bincount(self.run.y, w * side, len(self.run.classes))
        return [float(weight) + NEXT_TO_NOTHING for weight in weights]

    def shown(self) -> words.Chosen:
        run, m = self.run, self.voter.m
        alpha = float(-run.alphas[m] if self._turned else run.alphas[m])
        return words.Chosen(
            m + 1, self._classifier(), self.error(self.w), None if run.real_valued else alpha
        )

    def _classifier(self) -> Statement:
        """The stump that the trace gives, or else one that gives the same answers."""
        run, groups = self.run, self.all_groups
        X = run.X_eval[: len(groups)]
        if is_constant(groups):
            return words.Constant(self._said(0))
        given = run.trace.rounds[self.voter.m].stump
        if given is not None and np.array_equal(run.stump_answers(given)[: len(X)], groups):
            cut = Cut(given.feature, given.threshold, given.category)
            return words.GivenStump(cut, *self._sides(cut.goes_left(X)))
        for feature, left in splits(X, groups):
            x = X[:, feature]
            if isinstance(x[0], str):
                return words.LikeCategories(feature, sorted(set(x[left])), *self._sides(left))
            low, high = float(x[left].max()), float(x[~left].min())
            return words.LikeStump(feature, low, high, *self._sides(left))
        return words.NotAStump()

    def _sides(self, left: Mask) -> tuple[words.Said, words.Said]:
        return self._said(int(left.argmax())), self._said(int(left.argmin()))

    def _said(self, row: int) -> words.Said:
        if self.run.real_valued:
            return [size.value for size in self.voter.sizes[self.voter.answers[row]]]
        answer = self.answers[row]
        return None if answer == NO_LABEL else self.run.classes[answer]


def equally_good(declared: Declarations) -> float:
    return declared.tolerance or EQUALLY_GOOD
