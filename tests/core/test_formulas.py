"""The four formulas on labels of both signs."""

import math

import numpy as np
import pytest

from adaboost_reference import formulas
from adaboost_reference.arithmetic import FLOAT


@pytest.mark.parametrize("sign", [1, -1])
def test_the_first_round_of_example_8_1(sign):
    """李航's rows and G₁. By hand: α = ½ ln(7/3), Z = 2√(0.3 × 0.7), and w/(2e) or w/(2(1 − e))."""
    y = sign * np.array([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
    g, w = sign * np.array([1] * 3 + [-1] * 7), np.full(10, 0.1)
    e = formulas.weighted_error(w, y, g, FLOAT)
    a = formulas.alpha(e, FLOAT)
    z = formulas.normalizer(w, a, y, g, FLOAT)
    assert (e, a, z) == pytest.approx((0.3, math.log(7 / 3) / 2, 2 * math.sqrt(0.21)), rel=1e-14)
    expected = [1 / 14] * 6 + [1 / 6] * 3 + [1 / 14]
    assert formulas.next_weights(w, a, z, y, g, FLOAT) == pytest.approx(expected, rel=1e-14)
