"""The four formulas of AdaBoost, numbered as in 李航, 《统计学习方法》, algorithm 8.1.

A vector has one number for each row i: `w` holds the weights w_{m,i}, `y` the labels y_i = ±1,
and `g` the weak classifier's answers G_m(x_i) = ±1. The type N is that of the numbers, and
`numbers` supplies their exp and log. So these same lines run on floats, on exact numbers, on
certified balls and, in the proofs, on symbols.
"""

from .arithmetic import Arithmetic, N, Vector


def weighted_error(w: Vector[N], y: Vector[N], g: Vector[N], numbers: Arithmetic[N]) -> N:
    """(8.1)  e_m = Σ w_{m,i} I(G_m(x_i) ≠ y_i)"""
    return (w * numbers.vector(g != y)).sum()


def alpha(e: N, numbers: Arithmetic[N]) -> N:
    """(8.2)  α_m = ½ ln((1 − e_m) / e_m)"""
    return numbers.log((1 - e) / e) / 2


def normalizer(w: Vector[N], a: N, y: Vector[N], g: Vector[N], numbers: Arithmetic[N]) -> N:
    """(8.5)  Z_m = Σ w_{m,i} exp(−α_m y_i G_m(x_i))"""
    return (w * numbers.exp(-a * y * g)).sum()


def next_weights(
    w: Vector[N], a: N, z: N, y: Vector[N], g: Vector[N], numbers: Arithmetic[N]
) -> Vector[N]:
    """(8.4)  w_{m+1,i} = (w_{m,i} / Z_m) exp(−α_m y_i G_m(x_i))"""
    return w / z * numbers.exp(-a * y * g)
