"""The four formulas of AdaBoost, numbered as in 李航, 《统计学习方法》, algorithm 8.1.

`w` holds the weights w_{m,i}, `y` the labels y_i = ±1 and `g` the weak classifier's
answers G_m(x_i) = ±1. The caller supplies `exp` and `log`, so these same lines run on
floats, on exact numbers, on certified balls and, in the proofs, on symbols.
"""

from .typedefs import Exp, Log, Number, Signs, Vector


def weighted_error(w: Vector, y: Signs, g: Signs) -> Number:
    """(8.1)  e_m = Σ w_{m,i} I(G_m(x_i) ≠ y_i)"""
    e: Number = (w * (g != y).astype(int)).sum()
    return e


def alpha(e: Number, log: Log) -> Number:
    """(8.2)  α_m = ½ ln((1 − e_m) / e_m)"""
    return log((1 - e) / e) / 2


def normalizer(w: Vector, a: Number, y: Signs, g: Signs, exp: Exp) -> Number:
    """(8.5)  Z_m = Σ w_{m,i} exp(−α_m y_i G_m(x_i))"""
    z: Number = (w * exp(-a * y * g)).sum()
    return z


def next_weights(w: Vector, a: Number, z: Number, y: Signs, g: Signs, exp: Exp) -> Vector:
    """(8.4)  w_{m+1,i} = (w_{m,i} / Z_m) exp(−α_m y_i G_m(x_i))"""
    return w / z * exp(-a * y * g)
