"""`adaboost-ref fit TABLE`: boost a user's table and show the working."""

import argparse
import json
import sys
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_args

import numpy as np

from ..fitting.model import Model
from ..fitting.task import ArithmeticName
from ..outputs import check_outputs
from ..page.markdown import markdown
from ..page.terminal import terminal
from ..page.text import printable
from ..resampling import Form
from ..stopping import Stop
from ..stumps import CRITERIA
from ..tables import Unseen, read_training, read_unseen
from ..variants import VARIANTS
from ..worked.pictures import FORMATS, check_plot, save_plot
from ..worked.solution import FULL_ROUNDS, Detail
from ..worked.solving import ROUNDS, Request, page, solve
from .table_arguments import add_table_arguments, table_options

MAX_ROUNDS = 100_000  # a line for each is already more than anyone reads


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "table", type=Path, metavar="TABLE", help="CSV, TSV, spaced text, ARFF or xlsx"
    )
    _add_exercise(parser)
    _add_boosting(parser)
    _add_output(parser)
    add_table_arguments(parser)


def _add_exercise(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("what an exercise may give").add_argument
    add(
        "--classifier",
        action="append",
        default=[],
        metavar="RULE",
        help='where a classifier gives the positive label, as "x < 2.5"; repeat it for each one',
    )
    add("--in-order", action="store_true", help="take the classifiers in turn, not by least error")
    add("--positive", metavar="LABEL", help="counts as +1 (default: the label that sorts last)")


def _add_boosting(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("boosting").add_argument
    add(
        "--rounds",
        type=int,
        metavar="N",
        help=f"default: {ROUNDS}; for small tables, to no error or round {FULL_ROUNDS}",
    )
    add("--criterion", choices=CRITERIA, help="what a stump minimises (default: error)")
    add(
        "--arithmetic",
        choices=get_args(ArithmeticName),
        help="default: exact for small runs, else float",
    )
    add("--learning-rate", type=float, default=1.0, metavar="RATE", help="multiplies each α")
    add(
        "--variant",
        choices=VARIANTS,
        default="samme",
        help="samme (the default) and m1 are both the book's AdaBoost when there are two classes",
    )
    add(
        "--resample",
        choices=get_args(Form),
        help="drawn rows replace the data, or only train the stump",
    )
    add(
        "--seed",
        type=_seed,
        metavar="N",
        help="for the draws (default: 0), or 'copies' for ⌊n·w⌋ + 1 of each row",
    )


def _add_output(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    add = group.add_argument
    add("--predict", type=Path, metavar="TABLE", help="a second table, to be classified")
    add(
        "--detail", choices=get_args(Detail), default="auto", help="every step, or one line a round"
    )
    add("--plot", type=Path, metavar="FILE", help="draw the run as " + ", ".join(FORMATS))
    add = group.add_mutually_exclusive_group().add_argument
    add("--markdown", action="store_true", help="write Markdown with mathematics")
    add("--json", action="store_true", help="write a trace that `check` reads")


def _seed(text: str) -> int | str:
    if text != "copies" and not text.isdecimal():
        raise argparse.ArgumentTypeError("give a whole number, 0 or more, or 'copies'")
    return text if text == "copies" else int(text)


def run(args: argparse.Namespace) -> int:
    _check(args)
    options = table_options(args)
    table = read_training(args.table, options)
    unseen = read_unseen(args.predict, options, table) if args.predict else None
    request = Request(**{field.name: getattr(args, field.name) for field in fields(Request)})
    if args.json:  # a trace holds floats, so fractions would be worked out for nothing
        request = replace(request, arithmetic=args.arithmetic or "float")
    words, defaults = solve(table, request)
    notes = [*table.notes, *(unseen.notes if unseen else []), *defaults]
    trace = _trace(words.model, unseen) if args.json else None
    if args.plot:
        from ..worked.plot import draw

        figure = draw(words)
        save_plot(figure, args.plot)
        notes += [figure.note] if figure.note else []
    if trace:
        print(printable("\n".join(notes)), file=sys.stderr)
        print(trace)
    else:
        blocks = page(f"AdaBoost on {args.table.name}", notes, words, args.detail, unseen)
        sys.stdout.write(markdown(blocks) if args.markdown else terminal(blocks))
    return 0


def _check(args: argparse.Namespace) -> None:
    """Refuse a bad call before any work is done."""
    if args.rounds is not None and not 1 <= args.rounds <= MAX_ROUNDS:
        raise ValueError(f"--rounds must be from 1 to {MAX_ROUNDS:,}")
    if args.seed is not None and not args.resample:
        raise ValueError("--seed has no effect without --resample")
    if args.in_order and not args.classifier:
        raise ValueError("--in-order has no effect without --classifier")
    if args.classifier and args.criterion not in (None, "error"):
        raise ValueError("--criterion chooses stumps, so it has no effect with --classifier")
    chooses_otherwise = args.classifier or args.criterion in ("gini", "entropy")
    if args.variant in ("real", "gentle") and chooses_otherwise:
        raise ValueError(
            f"--variant {args.variant} chooses its own stumps: give no --criterion or --classifier"
        )
    if args.plot:
        check_outputs([args.plot], inputs=[args.table, args.predict])
        check_plot(args.plot)


def _trace(model: Model[Any], unseen: Unseen | None) -> str:
    from ..oracle.trace.record import from_model

    all_stumps_tried = model.settings.choice == "stumps" and not model.settings.resample
    hopeless = all_stumps_tried and model.stop_reason is Stop.CHANCE  # which `check` can confirm
    if not model.rounds and not hopeless:
        raise ValueError(f"there is no round to put in a trace: {model.stop_reason}")
    rows = np.concatenate([model.X, unseen.X]) if unseen else model.X
    return json.dumps(from_model(model, rows), allow_nan=False)
