"""Times the Python package against the same rule in plain Python and in NumPy, with the same parts."""

import time
from collections.abc import Callable

import numpy
from numpy.typing import NDArray

from aliquot import Plan

LENGTH = 1000
AMOUNTS = [index * 2654435761 % 100_000_000 for index in range(LENGTH)]
BATCH = numpy.array(AMOUNTS, dtype=numpy.int64)


def plain(amount: int, shares: list[int]) -> list[int]:
    parts = [amount * share // 10000 for share in shares]
    parts[-1] += amount - sum(parts)
    return parts


def with_numpy(amounts: NDArray[numpy.int64], column: NDArray[numpy.int64]) -> NDArray[numpy.int64]:
    parts = column * amounts // 10000
    parts[-1] = amounts - parts[:-1].sum(axis=0)
    return parts


def compare(theirs: Callable[[], object], ours: Callable[[], object]) -> str:
    """The least time for each payment, over rounds in which the two take turns."""
    best = [float("inf")] * 2
    for _ in range(200):
        for index, subject in enumerate((theirs, ours)):
            start = time.perf_counter_ns()
            subject()
            best[index] = min(best[index], (time.perf_counter_ns() - start) / LENGTH)
    return f"{best[1]:.1f} ns against {best[0]:.1f}, {best[0] / best[1]:.1f}x"


def measure(count: int) -> None:
    shares = [101 + 7 * index for index in range(count)]
    shares[0] += 10000 - sum(shares)
    plan = Plan.from_shares(shares)
    column = numpy.array(shares, dtype=numpy.int64)[:, None]
    assert [plain(amount, shares) for amount in AMOUNTS] == [plan.split(amount) for amount in AMOUNTS]
    assert numpy.array_equal(with_numpy(BATCH, column), plan.split_batch(BATCH))

    def each_plain() -> None:
        for amount in AMOUNTS:
            plain(amount, shares)

    def each_ours() -> None:
        for amount in AMOUNTS:
            plan.split(amount)

    batch = compare(lambda: with_numpy(BATCH, column), lambda: plan.split_batch(BATCH))
    print(f"Python, {count} recipients: one call {compare(each_plain, each_ours)}; a batch {batch}")


for recipients in (2, 4, 8, 32):
    measure(recipients)
