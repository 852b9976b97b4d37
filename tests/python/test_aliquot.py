"""The installed package, as a user calls it."""

import array
import csv
import decimal
import pickle
import sys
import threading
import unittest
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy

from aliquot import Fee, Payee, Plan, SplitError, Tree, refund

VECTORS = Path(__file__).parents[1] / "vectors" / "splits.tsv"
THIRDS = Plan([1, 1, 1])
CARD = Fee(fixed=30, basis_points=290)


def unchecked(value: object) -> Any:
    """Lets a test pass what the types forbid."""
    return value


class Splits(unittest.TestCase):
    def test_vectors(self) -> None:
        rows = list(csv.DictReader(VECTORS.read_text().splitlines(), delimiter="\t"))
        self.assertTrue(rows)
        for row in rows:
            with self.subTest(row):
                plan = Plan(map(int, row["weights"].split(",")), unchecked(row["rule"]))
                amount, parts = int(row["amount"]), row["parts"].split(",")
                self.assertEqual(plan.split(amount), [int(part) for part in parts])
                self.assertEqual(plan.split(Decimal(f"{amount}E-2"), places=2), [Decimal(f"{p}E-2") for p in parts])
                if -(2**63) <= amount < 2**63:
                    rows_out = numpy.asarray(plan.split_batch(array.array("q", [amount])))
                    self.assertEqual(rows_out.tolist(), [[int(part)] for part in parts])

    def test_many_recipients(self) -> None:
        weights = range(1, 100_001)
        self.assertEqual(Plan(weights, "largest-remainder").split(sum(weights)), list(weights))

    def test_decimals_ignore_the_context(self) -> None:
        with decimal.localcontext(prec=2):
            parts = THIRDS.split(Decimal("1000.1000"), places=2)
        self.assertEqual([str(part) for part in parts], ["333.36", "333.36", "333.38"])

    def test_streams_steps_and_refunds(self) -> None:
        plan = Plan([70, 25, 5], "monotone")
        self.assertEqual(plan.split_running(99, total=99), ([70, 24, 5], 198))
        self.assertEqual(plan.split_running(Decimal(1), total=0, places=2)[1], Decimal(1))
        self.assertEqual(plan.split_in_steps(103, step=5), [70, 25, 5, 3])
        self.assertEqual(plan.split_in_steps(103, step=5, leftover=1), [70, 28, 5])
        self.assertEqual(plan.split_in_steps(Decimal("1.03"), step=Decimal("0.05"), places=2)[3], Decimal("0.03"))
        self.assertEqual(refund(999, paid=[450, 450, 100], refunded=0), ([450, 449, 100], 999))
        self.assertEqual(refund(2**100, paid=[2**101, 0], refunded=2**100), ([2**100, 0], 2**101))

    def test_fees_and_trees(self) -> None:
        self.assertEqual(CARD.on(-10000), -320)
        self.assertEqual(Fee(minimum=Decimal("0.5"), places=2).on(Decimal(9), places=2), Decimal("0.50"))
        self.assertEqual(Fee(basis_points=5000, cap=7).on(100), 7)
        label = Payee(15, recipients={"ann": 2, "bob": 1}, rule="separate")
        tree = Tree(fees={"card": CARD}, recipients={"label": label, "seller": Payee(85, fees={"post": Fee(fixed=5)})})
        expected = {"card": 320, "label/ann": 968, "label/bob": 484, "label/leftover": 0}
        self.assertEqual(tree.split(10000), expected | {"seller/post": 5, "seller": 8223})
        parts = Tree(fees={"card": CARD}).split(Decimal(100), places=2)
        self.assertEqual(parts, {"card": Decimal("3.20"), "rest": Decimal("96.80")})

    def test_each_object_can_go_to_another_process(self) -> None:
        fee = Fee(fixed=Decimal("0.30"), basis_points=290, minimum=Decimal(1), places=2)
        tree = Tree(fees={"card": fee}, recipients={"a": 1, "b": 2}, rule="monotone")
        splitters: list[Any] = [Plan(range(40), "round-robin"), Plan.from_shares([3333, 6667], "separate"), tree]
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            for each in splitters:
                self.assertEqual(pickle.loads(pickle.dumps(each, protocol)).split(10001), each.split(10001))
            for each in (fee, Fee(fixed=9, cap=7)):
                copy = pickle.loads(pickle.dumps(each, protocol))
                self.assertEqual([copy.on(500), copy.on(2**100)], [each.on(500), each.on(2**100)])


class Batches(unittest.TestCase):
    def test_numpy_is_written_in_place(self) -> None:
        plan = Plan.from_shares([7000, 2500, 500])
        amounts = numpy.arange(-50, 51, dtype=numpy.int64) * 1999
        amounts.flags.writeable = False
        out = numpy.empty((3, 101), dtype=numpy.int64)
        self.assertIs(plan.split_batch(amounts, out=out), out)
        self.assertEqual(out.T.tolist(), [plan.split(amount) for amount in amounts])
        self.assertEqual(len(plan.split_batch(amounts[:0])), 0)

    def test_a_result_has_memory_of_its_own(self) -> None:
        for length in (1, 9, 200_001):
            amounts = numpy.arange(length, dtype=numpy.int64) * 3
            view = THIRDS.split_batch(amounts)
            self.assertEqual((view.format, view.shape, view.readonly), ("q", (3, length), False))
            self.assertEqual(bytes(view.obj), view.tobytes())
            last_row = numpy.asarray(view)[2]
            del view
            THIRDS.split_batch(-amounts)
            self.assertTrue(numpy.array_equal(last_row * 3, amounts))

    def test_another_thread_runs_meanwhile(self) -> None:
        # With so long an interval, the other thread can run only when a call gives up the GIL.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        amounts = array.array("q", range(100_000))
        gate = threading.Lock()
        gate.acquire()
        other = threading.Thread(target=gate.acquire)
        other.start()
        gate.release()
        for _ in range(10_000):
            if not gate.locked():
                THIRDS.split_batch(amounts)
        self.assertTrue(gate.locked())


class Refusals(unittest.TestCase):
    def test_each_names_its_cause(self) -> None:
        numbers = numpy.arange(6, dtype=numpy.int64)
        cycle: dict[str, Payee] = {}
        cycle["a"] = Payee(1, recipients=cycle)
        cases: list[tuple[type[Exception], str, Callable[[], object]]] = [
            (TypeError, "not the float 1.0", lambda: THIRDS.split(unchecked(1.0))),
            (TypeError, "not the bool", lambda: THIRDS.split(True)),
            (TypeError, "a Decimal with places", lambda: THIRDS.split(unchecked(Decimal(1)))),
            (TypeError, "not the float", lambda: THIRDS.split(unchecked(0.0), places=2)),
            (TypeError, "not the int 100", lambda: THIRDS.split(unchecked(100), places=2)),
            (TypeError, "not the float", lambda: Plan(unchecked([0.5]))),
            (TypeError, "in order", lambda: Plan({5: 1, 7: 2})),
            (TypeError, "in order", lambda: refund(1, paid={5, 7}, refunded=0)),
            (TypeError, "int64, such as .* not a list", lambda: THIRDS.split_batch([1])),
            (ValueError, "beyond 2 places", lambda: THIRDS.split(Decimal("1.005"), places=2)),
            (ValueError, "beyond 2 places", lambda: THIRDS.split(Decimal("1E-999999"), places=2)),
            (ValueError, "not an amount", lambda: THIRDS.split(Decimal("NaN"), places=2)),
            (ValueError, "places is -1", lambda: THIRDS.split(Decimal(1), places=-1)),
            (OverflowError, "outside the range", lambda: THIRDS.split(Decimal("1E+999999"), places=2)),
            (OverflowError, "outside the range", lambda: THIRDS.split(2**127)),
            (OverflowError, "outside the range", lambda: THIRDS.split(-(2**127) - 1)),
            (ValueError, "a weight is -1", lambda: Plan([-1])),
            (ValueError, "a share is", lambda: Plan.from_shares([2**32 + 10000])),
            (ValueError, "not a rule", lambda: Plan([1], unchecked("fair"))),
            (SplitError, "do not sum", lambda: Plan.from_shares([1])),
            (SplitError, "monotone", lambda: THIRDS.split_running(1, total=0)),
            (SplitError, "more than was paid", lambda: refund(2, paid=[1], refunded=0)),
            (SplitError, "negative", lambda: Fee(fixed=-1)),
            (ValueError, "has 2 places", lambda: Fee(fixed=Decimal(1), places=2).on(Decimal(9), places=3)),
            (SplitError, "^a: the weights are all zero", lambda: Tree(recipients={"a": Payee(1, recipients={"b": 0})})),
            (SplitError, "more than 16 levels", lambda: Tree(recipients=cycle)),
            (ValueError, "two parts", lambda: Tree(fees={"a": CARD}, recipients={"a": 1})),
            (TypeError, "must take a Fee", lambda: Tree(fees={"a": Payee(1)})),
            (TypeError, "must hold int64", lambda: THIRDS.split_batch(numbers.astype(float))),
            (TypeError, "must hold int64", lambda: THIRDS.split_batch(numbers.astype(">i8"))),
            (ValueError, "contiguous", lambda: THIRDS.split_batch(numbers[::2])),
            (ValueError, "shape", lambda: THIRDS.split_batch(numbers[:2].copy(), out=numbers.reshape(2, 3))),
            (SplitError, "overlap", lambda: THIRDS.split_batch(numbers[:2], out=numbers)),
        ]
        for kind, message, call in cases:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                call()

    def test_the_status_is_the_kernels(self) -> None:
        with self.assertRaises(SplitError) as caught:
            Plan([0]).split(1)
        self.assertEqual(caught.exception.status, 14)


if __name__ == "__main__":
    unittest.main()
