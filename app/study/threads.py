"""Work on many photos at once. Reading, hashing and decoding all let other threads run."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from resources.messages import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_THREADS = 4
_AT_ONCE = 16  # so that a failure or a cancel stops the work soon


def in_threads(work: Callable[[Item], Result], items: Sequence[Item], progress: Progress) -> list[Result]:
    results: list[Result] = []
    with ThreadPoolExecutor(_THREADS) as pool:
        for start in range(0, len(items), _AT_ONCE):
            progress(start, len(items))
            results += pool.map(work, items[start : start + _AT_ONCE])
    return results
