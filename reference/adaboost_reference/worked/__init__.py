"""Worked solutions and plots of a fitted model."""
