"""What only large tables set off changes no result. The plain way gives the expected ones."""

import gc
import os
import threading

import numpy as np
import pytest

from adaboost_reference import boost
from adaboost_reference.fitting import run, threads


def table(n_rows, n_columns, decimals):
    X = np.random.default_rng(n_rows).normal(size=(n_rows, n_columns)).round(decimals)
    return X, (X**2).sum(axis=1) > n_columns


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)


@pytest.mark.parametrize("decimals", [1, 9])
@pytest.mark.parametrize("criterion", ["error", "gini"])
def test_the_rounds_do_not_depend_on_the_threads(decimals, criterion, two_cores, monkeypatch):
    X, y = table(30_000, 9, decimals)
    with_two = boost(X, y, 12, criterion=criterion).rounds
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert threads.second_thread() is None
    assert boost(X, y, 12, criterion=criterion).rounds == with_two


def test_the_second_thread_ends_with_the_fit(two_cores):
    before, during = set(threading.enumerate()), set()
    model = boost(*table(30_000, 9, 1), 2, on_round=lambda m: during.update(threading.enumerate()))
    [second] = during - before
    gc.collect()
    second.join(30)
    assert (second.is_alive(), len(model.rounds)) == (False, 2)


def test_a_system_without_threads_fits_in_one(two_cores, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    X, y = table(30_000, 9, 1)
    expected = boost(X, y, 2).rounds
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert boost(X, y, 2).rounds == expected


@pytest.mark.parametrize("each", [threads.in_pairs, threads.one_ahead])
@pytest.mark.parametrize("count", [1, 2, 5])
def test_results_come_in_order(each, count, two_cores):
    for thread in (threads.second_thread(), None):
        assert list(each(str, range(count), thread)) == list("01234"[:count])


@pytest.mark.parametrize("rate", [1e-305, 1e-9, 1, 2.5])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_two_exponentials_serve_for_all_rows(rate, n_classes, monkeypatch):
    X, _ = table(run.MANY_ROWS + 1, 3, 2)
    y = (X**2).sum(axis=1).argsort().argsort() * n_classes // len(X)
    quick = boost(X, y, 40, learning_rate=rate)
    weights = quick.weights()
    monkeypatch.setattr(run, "MANY_ROWS", len(X))
    plain = boost(X, y, 40, learning_rate=rate)
    assert quick.rounds == plain.rounds
    assert weights.tolist() == plain.weights().tolist()
