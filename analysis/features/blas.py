"""Keeps small linear algebra on one thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

# Finding the loaded libraries takes milliseconds, as long as a whole fit.
_controller = cache(ThreadpoolController)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """On a busy machine, BLAS threads that wait for each other make many small products tens of times slower."""
    with _controller().limit(limits=1, user_api="blas"):
        yield
