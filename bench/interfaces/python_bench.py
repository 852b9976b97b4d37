"""Times the package against the same rule in plain Python and in NumPy. Usage: python_bench.py RESULTS"""

import json
import sys
import time
from collections.abc import Callable

import numpy
from numpy.typing import NDArray

from aliquot import Plan

USUAL_LENGTH = 1000


def plain(amount: int, shares: list[int]) -> list[int]:
    parts = [amount * share // 10000 for share in shares]
    parts[-1] += amount - sum(parts)
    return parts


def with_numpy(amounts: NDArray[numpy.int64], column: NDArray[numpy.int64]) -> NDArray[numpy.int64]:
    parts = column * amounts // 10000
    parts[-1] = amounts - parts[:-1].sum(axis=0)
    return parts


def amounts_of(length: int) -> NDArray[numpy.int64]:
    return numpy.arange(length, dtype=numpy.int64) * 2654435761 % 100_000_000


def compare(length: int, ours: Callable[[], object], theirs: Callable[[], object]) -> list[float]:
    """The least seconds for each of `length` payments, over rounds in which the two take turns."""
    best = [float("inf")] * 2
    for _ in range(max(5, 200_000 // length)):
        for index, subject in enumerate((ours, theirs)):
            start = time.perf_counter()
            subject()
            best[index] = min(best[index], (time.perf_counter() - start) / length)
    return best


def time_calls(shares: list[int]) -> list[float]:
    plan = Plan.from_shares(shares)
    amounts: list[int] = amounts_of(USUAL_LENGTH).tolist()
    assert [plain(amount, shares) for amount in amounts] == [plan.split(amount) for amount in amounts]

    def each_ours() -> None:
        for amount in amounts:
            plan.split(amount)

    def each_plain() -> None:
        for amount in amounts:
            plain(amount, shares)

    return compare(USUAL_LENGTH, each_ours, each_plain)


def time_batch(shares: list[int], length: int) -> list[float]:
    plan = Plan.from_shares(shares)
    amounts = amounts_of(length)
    column = numpy.array(shares, dtype=numpy.int64)[:, None]
    assert numpy.array_equal(with_numpy(amounts, column), plan.split_batch(amounts))
    return compare(length, lambda: plan.split_batch(amounts), lambda: with_numpy(amounts, column))


def measure(count: int) -> None:
    def record(row: str, detail: str, ours: float, theirs: float) -> None:
        result = {"row": row, "detail": detail, "case": f"{count} recipients", "ours": ours, "theirs": theirs}
        with open(sys.argv[1], "a") as results:
            print(json.dumps(result), file=results)

    shares = [101 + 7 * index for index in range(count)]
    shares[0] += 10000 - sum(shares)
    record("python-call", "", *time_calls(shares))
    usual, long = time_batch(shares, USUAL_LENGTH), time_batch(shares, 10 * USUAL_LENGTH)
    record("python-batch", f"{USUAL_LENGTH} amounts", *usual)
    record("python-batch", f"{10 * USUAL_LENGTH} amounts", *long)
    record("python", "a batch of a million, against NumPy", *time_batch(shares, 1_000_000))
    if count == 8:
        record("growth-batch length", "Python", long[0], usual[0])


for recipients in (2, 4, 8, 32):
    measure(recipients)
