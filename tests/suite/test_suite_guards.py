"""Signal handlers, timers and warning filters are left as they were found."""

import signal
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from adaboost_reference.oracle.suite.guards import (
    OutOfTime,
    exit_on_signals,
    time_limit,
    without_warnings,
)


@pytest.fixture
def own_handler():
    numbers = (signal.SIGALRM, signal.SIGTERM, signal.SIGHUP)
    timer = signal.getitimer(signal.ITIMER_REAL)
    previous = [signal.signal(number, print) for number in numbers]
    yield print
    signal.setitimer(signal.ITIMER_REAL, *timer)
    for number, handler in zip(numbers, previous, strict=True):
        signal.signal(number, handler)


def test_a_time_limit_rings_again_and_gives_the_callers_timer_back(own_handler):
    signal.setitimer(signal.ITIMER_REAL, 1000)
    with pytest.raises(OutOfTime), time_limit(0.02):
        with suppress(BaseException):
            time.sleep(99)
        time.sleep(99)
    assert signal.getsignal(signal.SIGALRM) is own_handler
    assert 0 < signal.getitimer(signal.ITIMER_REAL)[0] < 1000


def test_a_signal_exits_unless_it_was_ignored(own_handler):
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with exit_on_signals():
        signal.raise_signal(signal.SIGHUP)
        with pytest.raises(SystemExit, match="143"):
            signal.raise_signal(signal.SIGTERM)
    assert signal.getsignal(signal.SIGTERM) is own_handler


def test_other_threads_leave_signals_alone(own_handler):
    def handlers():
        with exit_on_signals(), time_limit(1):
            return signal.getsignal(signal.SIGTERM), signal.getsignal(signal.SIGALRM)

    with ThreadPoolExecutor() as pool:
        assert pool.submit(handlers).result() == (own_handler, own_handler)


@pytest.mark.filterwarnings("error")
def test_the_filters_come_back_though_the_first_thread_in_is_the_first_out():
    before = list(warnings.filters)
    second_is_in, first_is_out = threading.Event(), threading.Event()

    def second():
        with without_warnings():
            second_is_in.set()
            first_is_out.wait()
            warnings.warn("still silenced", stacklevel=1)

    with ThreadPoolExecutor() as pool:
        with without_warnings():
            job = pool.submit(second)
            second_is_in.wait()
        first_is_out.set()
        job.result()
    assert warnings.filters == before
