"""Use every core and keep the order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(pool: Executor, work: Callable[[Item], Result], items: Iterable[Item], ahead: int) -> Iterator[Result]:
    """`Executor.map`, but reading only `ahead` items in advance, so that memory stays flat."""
    running: deque[Future[Result]] = deque()
    try:
        try:
            for item in items:
                running.append(pool.submit(work, item))
                if len(running) > ahead:
                    if running[0].exception():
                        break
                    yield running.popleft().result()
        except Exception:
            # The source failed: what came before the fault is still owed to the caller.
            yield from (future.result() for future in running)
            raise
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
