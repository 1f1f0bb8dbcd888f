"""Running the trials in parallel, and printing what they show."""

import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from . import wording
from .mutation import Mutant
from .score import Result, misses, score
from .terms import Subject
from .trial import Trial, try_out


def measure(mutants: Sequence[Mutant], seed: int, own_tests: bool, jobs: int) -> bool:
    """Print each miss as it is found, and then the figures. True if every target is met."""
    attempt = partial(try_out, seed=seed, own_tests=own_tests)
    subjects = list({mutant.subject.name: mutant.subject for mutant in mutants}.values())
    results: list[Result] = []
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork")) as pool:
        originals = pool.map(attempt, subjects, [subject.source for subject in subjects])
        usable = [
            subject
            for subject, trial in zip(subjects, originals, strict=True)
            if _passes_unchanged(subject, trial)
        ]
        mutants = [mutant for mutant in mutants if mutant.subject in usable]
        trials = pool.map(attempt, [m.subject for m in mutants], [m.source() for m in mutants])
        for mutant, trial in zip(mutants, trials, strict=True):
            results.append((mutant, trial))
            if misses(mutant, trial):
                print(describe(mutant, trial), end="\n\n", flush=True)
    scores = {
        subject.name: score([(m, trial) for m, trial in results if m.subject is subject])
        for subject in usable
    }
    total = score(results)
    print(f"Seed {seed}, {len(results)} mutants", wording.table(scores | {"all": total}), sep="\n")
    if total.own_caught.total or total.own_false_alarms.total:
        print(wording.own_tests(total))
    missed = total.missed_targets()
    if usable != subjects:
        missed.append("every subject passes unchanged")
    for target in missed:
        print(f"Target missed: {target}.")
    return not missed


def rerun(mutant: Mutant, seed: int, own_tests: bool) -> bool:
    """Print all that is known of one mutant. True if the suite got it right."""
    trial = try_out(mutant.subject, mutant.source(), seed, own_tests)
    print(describe(mutant, trial, whole=True))
    return not misses(mutant, trial)


def describe(mutant: Mutant, trial: Trial, whole: bool = False) -> str:
    heading = f"{mutant.id}: {', '.join(misses(mutant, trial)) or 'judged rightly'}"
    return "\n".join([heading, wording.change(mutant), wording.evidence(trial, whole)])


def _passes_unchanged(subject: Subject, trial: Trial) -> bool:
    if trial.faults or trial.verdict.outcome != "pass" or trial.passes_own_tests is False:
        print(f"{subject.name} fails unchanged, so its mutants are left out")
        print(wording.evidence(trial, whole=True), end="\n\n", flush=True)
        return False
    return True
