"""What a report says was seen, was checked, and could not be checked."""

from ..report.account import (
    Agreement,
    AlphaScale,
    Checked,
    FlooredWeights,
    LearningRate,
    ManyClasses,
    NegativeAlpha,
    NotChecked,
    Part,
    PerfectAlpha,
    Rescales,
    RoundsAfterPerfect,
    UpdatesWithReportedAlphas,
)
from ..report.model import Report
from ..report.real import NoLeaves
from ..report.statements import Convention, Note
from ..trace.run import Run
from .compare import Replay

NEAR_CHANCE = 1e-4  # an alpha this near to 0, or an error to chance, shows neither scale nor sign


def describe(run: Run, replay: Replay, report: Report) -> None:
    report.seen[:0] = _conventions(run, replay)
    report.noted += _oddities(run, replay)


def _conventions(run: Run, replay: Replay) -> list[Convention]:
    seen: list[Convention] = []
    sized = replay.alphas[:-1] if replay.perfect else replay.alphas
    shows_a_scale = any(abs(alpha) > NEAR_CHANCE for alpha in sized)
    if shows_a_scale:
        seen.append(AlphaScale(replay.hypothesis.scale))
        seen.append(Agreement(replay.worst_gap, len(replay.errors), run.tolerance))
    if run.rule.n_classes > 2:
        seen.append(ManyClasses(run.rule.variant, run.rule.n_classes))
    if run.rule.learning_rate != 1:
        seen.append(LearningRate(run.rule.learning_rate))
    if replay.hypothesis.feedback:
        seen.append(UpdatesWithReportedAlphas())
    if replay.hypothesis.floor:
        seen.append(FlooredWeights())
    if shows_a_scale and run.trace.rounds[0].normalizer is not None:
        seen.append(Rescales(replay.rescaled[0].rows))
    if replay.perfect:
        seen.append(PerfectAlpha(run.alphas[len(replay.errors) - 1]))
    return seen


def _oddities(run: Run, replay: Replay) -> list[Note]:
    """What is unusual, but right."""
    notes: list[Note] = []
    for m, error in enumerate(replay.errors):
        if error > run.rule.chance + NEAR_CHANCE and run.alphas[m] < 0:
            notes.append(NegativeAlpha(m + 1, error, flips=run.rule.n_classes == 2))
            break
    if replay.perfect and len(replay.errors) < len(run.alphas):
        notes.append(RoundsAfterPerfect(len(replay.errors)))
    return notes


def coverage(run: Run, report: Report) -> list[Note]:
    rounds, n_rows = run.trace.rounds, len(run.y)
    predicted = 0 if run.predictions is None else len(run.predictions)
    shown = {
        Part.OUTPUTS if run.real_valued else Part.ALPHAS: bool(rounds),
        Part.ERRORS: any(given.error is not None for given in rounds),
        Part.NORMALIZERS: any(given.normalizer is not None for given in rounds),
        Part.WEIGHTS: any(given.weights is not None for given in rounds),
        Part.SCORES: run.written.scores is not None,
        Part.PROBABILITIES: run.written.probabilities is not None,
        Part.VOTE: run.predictions is not None,
        Part.NEW_ROWS: min([predicted, *map(len, run.answers)]) > n_rows,
        Part.N_ROUNDS: run.n_rounds is not None,
    }
    if len(rounds) < 2 and not shown[Part.WEIGHTS]:
        shown[Part.UPDATE] = False
    if NoLeaves() in report.noted:
        del shown[Part.OUTPUTS]
    checked = tuple(part for part in shown if shown[part])
    missing = tuple(part for part in shown if not shown[part])
    notes: list[Note] = [Checked(n_rows, len(rounds), checked)]
    if missing:
        notes.append(NotChecked(missing))
    return notes
