"""Raschka, Liu and Mirjalili, "Machine Learning with PyTorch and Scikit-Learn", chapter 7."""

from collections.abc import Iterator

from ..fitting.boosting import boost
from ..page.blocks import Check, Heading, Text
from ..worked.round import worked_rounds
from ..worked.words import Words
from .lihang import Y
from .parts import Cause, Part, Working, compare, line
from .runs import by_hand, signed

X = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)

PRINTED = {
    "D₂, wrong rows": "0.167",
    "D₂, right rows": "0.072",
    "right rows, before normalising": "0.066",
    "the total, Z₁": "0.914",
}


def compute() -> Iterator[Part]:
    model = boost(X, Y, 1, arithmetic="exact")
    (step,) = model.steps()
    yield line(X, signed(Y))
    yield Working(worked_rounds(Words(model, ["x"])))
    yield Heading("Beside the book")

    a, z = float(step.round.alpha), step.round.normalizer
    three, four = by_hand(step, a, 3), by_hand(step, a, 4)
    right, total = float(PRINTED["right rows, before normalising"]), float(PRINTED["the total, Z₁"])
    half_up = (round(four[0] * 10_000) + 5) // 10 / 1000
    causes = {
        "D₂, right rows": Cause("carried", f"{right} / {total}", right / total),
        "right rows, before normalising": Cause(
            "wrong", f"{four[0]}, rounded a second time", half_up
        ),
        "the total, Z₁": Cause("carried", f"7 × {three[0]} + 3 × {three[6]}", three.sum()),
    }
    yield compare(PRINTED, [*step.weights[[6, 0]], step.weights[0] * z, z], causes)
    yield Text(
        "The last two printed numbers are from readers' notes on the earlier text. "
        "How they arose is a reconstruction."
    )
    said = model.predict(X).tolist()
    yield Check("The stump is the book's, x ≤ 3.", said == [1 if x <= 3 else -1 for x in X])
