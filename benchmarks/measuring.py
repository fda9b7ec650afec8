"""The stopwatch and the memory gauge that the benchmarks share."""

import time
import tracemalloc
from collections.abc import Callable

Call = Callable[[], object]


def seconds_taken(call: Call) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def peak_megabytes(call: Call) -> float:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
