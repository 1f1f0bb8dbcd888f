"""Running code that may loop for ever or eat all memory."""

import multiprocessing
import resource
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

MEMORY = 4 * 2**30  # bytes of address space: several times what scikit-learn needs


def limit(seconds: int) -> None:
    """Limit this process and those that it starts. CPU time does not depend on the load."""
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def isolated(work: Callable[[], T], seconds: int) -> T | None:
    """The result of `work` in a forked process, or None if that process was killed."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def child() -> None:
        limit(seconds)
        sender.send(work())

    process = context.Process(target=child)
    process.start()
    sender.close()
    try:
        result: T = receiver.recv()
    except EOFError:
        process.join()
        if process.exitcode is not None and process.exitcode >= 0:
            raise RuntimeError("the measure itself failed in a forked process") from None
        return None
    finally:
        receiver.close()
    process.join()
    return result
