from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal, SupportsIndex, TypeVar, final, overload

from ._terms import Rule

_Out = TypeVar("_Out")

MAX_TREE_DEPTH: int

class SplitError(ValueError):
    status: int

@final
class Plan:
    def __init__(self, weights: Iterable[SupportsIndex], rule: Rule = ...) -> None: ...
    @staticmethod
    def from_shares(shares: Iterable[SupportsIndex], rule: Rule = ...) -> Plan: ...
    @property
    def part_count(self) -> int: ...
    @overload
    def split(self, amount: SupportsIndex, /) -> list[int]: ...
    @overload
    def split(self, amount: Decimal, /, *, places: int) -> list[Decimal]: ...
    @overload
    def split_running(self, amount: SupportsIndex, /, *, total: SupportsIndex) -> tuple[list[int], int]: ...
    @overload
    def split_running(
        self, amount: Decimal, /, *, total: Decimal | Literal[0], places: int
    ) -> tuple[list[Decimal], Decimal]: ...
    @overload
    def split_in_steps(self, amount: SupportsIndex, /, *, step: int, leftover: int | None = ...) -> list[int]: ...
    @overload
    def split_in_steps(
        self, amount: Decimal, /, *, step: Decimal, leftover: int | None = ..., places: int
    ) -> list[Decimal]: ...
    @overload
    def split_batch(self, amounts: object, /) -> memoryview: ...
    @overload
    def split_batch(self, amounts: object, /, *, out: _Out) -> _Out: ...

@final
class Fee:
    @overload
    def __init__(
        self, *, fixed: int = ..., basis_points: int = ..., minimum: int = ..., cap: int | None = ...
    ) -> None: ...
    @overload
    def __init__(
        self,
        *,
        fixed: Decimal = ...,
        basis_points: int = ...,
        minimum: Decimal = ...,
        cap: Decimal | None = ...,
        places: int,
    ) -> None: ...
    @overload
    def on(self, amount: SupportsIndex, /) -> int: ...
    @overload
    def on(self, amount: Decimal, /, *, places: int) -> Decimal: ...

@final
class Nodes:
    def __init__(self, nodes: list[tuple[str, int, SupportsIndex | Fee, Rule, int]]) -> None: ...
    def split(self, amount: SupportsIndex | Decimal, places: int | None) -> list[Any]: ...

@overload
def refund(
    amount: SupportsIndex, /, *, paid: Iterable[SupportsIndex], refunded: SupportsIndex
) -> tuple[list[int], int]: ...
@overload
def refund(
    amount: Decimal, /, *, paid: Iterable[Decimal], refunded: Decimal | Literal[0], places: int
) -> tuple[list[Decimal], Decimal]: ...
