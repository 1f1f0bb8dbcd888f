"""What a reader needs before the first step."""

from adaboost_reference.page.blocks import Block, Formula, Heading, Prose

COMMAND = "adaboost-ref derive --markdown derivations/README.md"

INTRODUCTION: list[Block] = [
    Heading("The derivation of AdaBoost", level=1),
    Prose(
        "These steps lead from the exponential loss to AdaBoost's formulas and to the bound on "
        "its training error, and then to its variants. sympy reads each displayed formula as it "
        "is shown, and proves it for any number of rows. A name such as `weighted_error` calls "
        "the very function that `boost` runs, from "
        "[formulas.py](../reference/adaboost_reference/formulas.py) or a file beside it."
    ),
    Prose(
        "`adaboost-ref derive` checks and shows every step, and exits with 1 if one fails. "
        f"`adaboost-ref derive 4` shows step 4 alone. `{COMMAND}` writes this page."
    ),
    Heading("Axioms"),
    Prose("Besides algebra, the proofs use three facts. First, a finite sum is linear."),
    Formula("Σ (a u_i + b v_i) = a Σ u_i + b Σ v_i"),
    Prose(
        "Second, a sum is monotone. If $u_i ≤ v_i$ on every row then $Σ u_i ≤ Σ v_i$, and a sum "
        "of positive terms is positive, since a table has at least one row."
    ),
    Prose(
        "Third, induction is valid. A statement holds for every $m$ if it holds for $m = 0$ and "
        "passes from $m − 1$ to $m$. Both of those parts are checked."
    ),
    Heading("Notation"),
    Prose(
        "Row $i$ has the label $y_i = ±1$, and the weak classifier answers $G(x_i) = ±1$. A sum "
        "runs over all the rows, unless its subscript picks some of them. $I(…)$ is 1 where its "
        "condition holds and 0 elsewhere. The score after $m$ rounds is $f_m$. A plain $α$ is any "
        "step length, and $α_m$ is the one that AdaBoost takes. The sign $:=$ gives a name, and "
        "every other relation in a displayed formula is proved."
    ),
    Prose(
        "Numbers such as (8.2) are those of 李航, 《统计学习方法》, chapter 8. Numbers such as "
        "(1.9) are those of the Chinese tutorial that retells StatQuest's heart-disease example. "
        "Its code is in whisperH/AlgorithmsAndMeachineLearning, and it writes $w_i$ for our $u_i$."
    ),
    Prose(
        "Some steps end with their values in the first round of 李航's example 8.1. That round "
        "has ten rows of equal weight, and its classifier is wrong on three of them."
    ),
    Heading("What the proofs cover"),
    Prose(
        "The code is given vectors that tell neither their length nor any single row, so it has "
        "to treat all tables alike. Code that counts the rows, loops over them, changes its "
        "arguments or branches on an unknown value fails the step that calls it. A path that "
        "the code takes only for floats would not be seen."
    ),
    Prose(
        "Weights are positive, and $0 < e_m < 1$: a perfect classifier has no finite $α_m$. A row "
        "of weight 0 adds nothing to any sum, and can be left out of the table. The proofs say "
        "nothing about rounding, resampling, the search for stumps, the smoothing of pure leaves "
        "or SAMME.R. They trust sympy and the checker in "
        "[adaboost_derivations](adaboost_derivations)."
    ),
]
