"""`adaboost-ref fit TABLE`: boost a user's table and show the working."""

import argparse
import gc
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ..first_core.algorithm import Stop
from ..first_core.boosting import boost
from ..first_core.model import Model
from ..first_core.stumps import CRITERIA
from ..oracle.trace.record import record
from ..outputs import write_file
from ..page import render
from ..page.blocks import Block, Heading, Text
from ..page.text import printable
from ..tables import (
    Training,
    add_table_arguments,
    read_training,
    read_unseen,
    row_names,
    table_options,
)
from ..worked.predictions import predictions
from ..worked.solution import FULL_ROUNDS, FULL_ROWS, worked
from ..worked.stages import stages
from ..worked.words import Words, counted

ROUNDS, MAX_ROUNDS = 50, 100_000
PICTURES = ".png", ".svg", ".pdf"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE", help="CSV, TSV, spaced text or xlsx")
    add = parser.add_argument_group("boosting").add_argument
    add(
        "--rounds",
        type=int,
        metavar="N",
        help=f"default: {ROUNDS}; for small tables, to no error or round {FULL_ROUNDS}",
    )
    add(
        "--criterion",
        choices=CRITERIA,
        default="error",
        help="what a stump minimises (default: error)",
    )
    add(
        "--arithmetic",
        choices=["float", "exact", "certified"],
        help="default: exact for small runs, else float",
    )
    add("--learning-rate", type=float, default=1.0, metavar="RATE", help="multiplies each α")
    add(
        "--variant",
        choices=["samme", "m1"],
        default="samme",
        help="for many classes (default: samme)",
    )
    add(
        "--resample",
        choices=["replace", "train"],
        help="drawn rows replace the data, or only train the stump",
    )
    add(
        "--seed",
        type=_seed,
        metavar="N",
        help="for the draws (default: 0), or 'copies' for ⌊n·w⌋ + 1 of each row",
    )
    group = parser.add_argument_group("output")
    add = group.add_argument
    add("--predict", type=Path, metavar="TABLE", help="a second table, to be classified")
    add(
        "--detail",
        choices=["auto", "full", "compact"],
        default="auto",
        help="every step, or one line a round",
    )
    add("--plot", type=Path, metavar="FILE", help="draw the run as " + ", ".join(PICTURES))
    add = group.add_mutually_exclusive_group().add_argument
    add("--markdown", action="store_true", help="write Markdown with mathematics")
    add("--json", action="store_true", help="write a trace that `check` reads")
    add_table_arguments(parser)


def _seed(text: str) -> int | str:
    if text != "copies" and not text.isdecimal():
        raise argparse.ArgumentTypeError("give a whole number, 0 or more, or 'copies'")
    return text if text == "copies" else int(text)


def run(args: argparse.Namespace) -> int:
    _check(args)
    options, unseen = table_options(args), None
    with _reading(args.table):
        table = read_training(args.table, options)
    if args.predict:
        with _reading(args.predict):
            unseen = read_unseen(args.predict, options, table)
    model, notes = _fit(table, args)
    if args.json and not model.rounds and (args.resample or model.stop_reason is not Stop.CHANCE):
        raise ValueError(f"there is no round to put in a trace: {model.stop_reason}")
    notes = table.notes + (unseen.notes if unseen else []) + notes
    names = [column.name for column in table.features]
    if args.plot:
        from ..worked.plot import plot

        picture, swaps = plot(model, names, table.label.name, args.plot.suffix[1:].lower())
        write_file(args.plot, picture)
        notes += swaps
    if args.json:
        trace = record(model, np.concatenate([table.X, unseen.X]) if unseen else table.X)
        print(printable("\n".join(notes)), file=sys.stderr)
        print(json.dumps(trace, allow_nan=False))
        return 0
    blocks: list[Block] = [Heading(f"AdaBoost on {args.table.name}", 1), Text(" ".join(notes))]
    blocks += worked(
        model, names, table.label.name, args.criterion, row_names(table.ids), args.detail
    )
    if unseen:
        blocks += predictions(Words(model, names, unseen.row_names), unseen, table.label.name)
    sys.stdout.write(render.markdown(blocks) if args.markdown else render.terminal(blocks))
    return 0


def _check(args: argparse.Namespace) -> None:
    """Refuse a bad call before any work is done."""
    if args.rounds is not None and not 1 <= args.rounds <= MAX_ROUNDS:
        raise ValueError(f"--rounds must be from 1 to {MAX_ROUNDS:,}")
    if args.seed is not None and not args.resample:
        raise ValueError("--seed has no effect without --resample")
    if not args.plot:
        return
    inputs = [path for path in (args.table, args.predict) if path and path.exists()]
    if args.plot.exists() and any(map(args.plot.samefile, inputs)):
        raise ValueError(f"--plot {args.plot} would overwrite the table")
    if args.plot.suffix.lower() not in PICTURES:
        raise ValueError(f"the name after --plot must end in one of {', '.join(PICTURES)}")
    if not args.plot.parent.is_dir():
        raise ValueError(f"cannot write {args.plot}: there is no such folder")
    if not find_spec("matplotlib"):
        raise ValueError('--plot needs an extra: pip install ".[plot]"')


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    gc.disable()  # it would walk over millions of cells again and again
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    except OSError as error:
        raise OSError(f"cannot read {path}: {error.strerror}") from error
    except MemoryError as error:
        raise ValueError(f"{path}: it does not fit in the memory that is free") from error
    finally:
        gc.enable()


def _fit(table: Training, args: argparse.Namespace) -> tuple[Model, list[str]]:
    fit = partial(
        boost,
        table.X,
        table.y,
        criterion=args.criterion,
        learning_rate=args.learning_rate,
        variant=args.variant,
        resample=args.resample,
        draws=args.seed or 0,
    )
    small, rounds, notes = len(table.y) <= FULL_ROWS, args.rounds or ROUNDS, []
    if small and not args.rounds:
        rounds = next((s.m for s in stages(fit(FULL_ROUNDS)) if not len(s.wrong)), FULL_ROUNDS)
        notes = [f"Without --rounds, boosting ends at no error or round {FULL_ROUNDS}."]
    in_full = args.detail == "full" or (args.detail == "auto" and rounds <= FULL_ROUNDS)
    if small and in_full and not (args.arithmetic or args.json):
        with suppress(ValueError):  # the weights are irrational, or their fractions too long
            return fit(rounds, arithmetic="exact"), notes
    with _progress(rounds) as on_round:
        return fit(rounds, arithmetic=args.arithmetic or "float", on_round=on_round), notes


@contextmanager
def _progress(rounds: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda m: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(counted(rounds, "round"), total=rounds)
        yield lambda m: progress.update(task, completed=m)
