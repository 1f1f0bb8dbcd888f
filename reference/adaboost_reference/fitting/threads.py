"""Doing two jobs at a time. The results come in order, and so do not depend on the threads."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
Result = TypeVar("Result")


def second_thread() -> "Executor | None":
    """A thread that ends once it is no longer referred to; none where it is not to be had."""
    if os.cpu_count() == 1 or os.environ.get("OMP_NUM_THREADS") == "1":
        return None
    from concurrent.futures import ThreadPoolExecutor  # which small jobs need not load

    thread = ThreadPoolExecutor(1)
    try:
        thread.submit(lambda: None)
    except RuntimeError:  # the system allows no further thread
        return None
    return thread


def in_pairs(
    job: Callable[[Item], Result], items: Sequence[Item], thread: "Executor | None"
) -> Iterator[Result]:
    """Like `map`, but the thread takes every second item. At most two results are waiting."""
    if thread is None:
        yield from map(job, items)
        return
    for first, second in zip(items[::2], items[1::2], strict=False):
        pending = thread.submit(job, second)
        yield job(first)
        yield pending.result()
    if len(items) % 2:
        yield job(items[-1])


def one_ahead(
    job: Callable[[Item], Result], items: Sequence[Item], thread: "Executor | None"
) -> Iterator[Result]:
    """Like `map`, but the thread does the next job while the last one's result is in use."""
    if thread is None:
        yield from map(job, items)
        return
    result = job(items[0])
    for item in items[1:]:
        pending = thread.submit(job, item)
        yield result
        result = pending.result()
    yield result
