"""The derivation of AdaBoost, proved with sympy on the formulas that run."""
