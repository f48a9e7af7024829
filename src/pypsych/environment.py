"""Where we run: notebooks, progress bars and threads."""

import functools
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

_MOST_THREADS = 8
_SECONDS_BEFORE_PROGRESS = 1.0


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def draws_plot(plot: bool | None) -> bool:
    """What `plot=` asks for: by default, to draw only in a notebook."""
    return in_notebook() if plot is None else plot


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], object]]:
    """Yield a function that advances a bar. The bar shows for long work, on a terminal or in a notebook."""
    if not (in_notebook() or (sys.stderr is not None and sys.stderr.isatty())):
        yield lambda steps: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=total, delay=_SECONDS_BEFORE_PROGRESS, leave=False) as bar:
        yield bar.update


def core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)


def analysis_threads() -> AbstractContextManager[object]:
    """Keep BLAS to one thread: on small matrices, and under our own threads, its threads only get in the way."""
    return _blas_libraries().limit(limits=1, user_api="blas")


@functools.cache
def _blas_libraries() -> Any:
    import scipy.linalg  # noqa: F401  (loads scipy's own BLAS, so that the controller finds it)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def map_on_threads(work: Callable[[Job], Outcome], jobs: Iterable[Job]) -> Iterator[Outcome]:
    """Yield `work(job)` in order. Jobs are drawn only as threads fall free, which bounds the memory."""
    threads = core_count()
    pending: deque[Future[Outcome]] = deque()
    with analysis_threads(), ThreadPoolExecutor(threads) as pool:
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
