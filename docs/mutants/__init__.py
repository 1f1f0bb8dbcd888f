"""Measure the suite on mutants of right implementations: `cd docs && python -m mutants`."""
