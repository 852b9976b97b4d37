"""Fees and nested splits by name, laid out as the flat list of nodes that the kernel takes."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from typing import SupportsIndex, overload

from ._native import MAX_TREE_DEPTH, Fee, Nodes
from ._terms import Rule


@dataclass(frozen=True)
class Payee:
    """A recipient or a fee that passes money on: it pays its own fees in order, then splits the rest."""

    takes: SupportsIndex | Fee
    _: KW_ONLY
    fees: Mapping[str, "Fee | Payee"] = field(default_factory=dict)
    recipients: Mapping[str, "SupportsIndex | Payee"] = field(default_factory=dict)
    rule: Rule = "last"
    step: int = 1


def _children(path: str, payee: Payee) -> Iterator[tuple[str, Payee]]:
    for are_fees, group in ((True, payee.fees), (False, payee.recipients)):
        for name, value in group.items():
            child = value if isinstance(value, Payee) else Payee(value)
            if isinstance(child.takes, Fee) != are_fees:
                raise TypeError(f"{name!r} must take a {'Fee' if are_fees else 'weight'}")
            yield (f"{path}/{name}" if path else name), child


def _kept_name(path: str, payee: Payee) -> str | None:
    if not payee.recipients:
        return path or "rest"
    if payee.rule == "separate" or payee.step > 1:
        return f"{path}/leftover" if path else "leftover"
    return None


class Tree:
    """Pays the fees in order, each on what the earlier ones left, and splits the rest among the recipients."""

    def __init__(
        self,
        *,
        fees: Mapping[str, Fee | Payee] | None = None,
        recipients: Mapping[str, SupportsIndex | Payee] | None = None,
        rule: Rule = "last",
        step: int = 1,
    ) -> None:
        nodes = [(0, 0, "", Payee(0, fees=fees or {}, recipients=recipients or {}, rule=rule, step=step))]
        self._kept: dict[str, int] = {}
        for index, (_, depth, path, payee) in enumerate(nodes):  # The list grows, level by level.
            if depth > MAX_TREE_DEPTH:
                break  # The kernel refuses this node.
            nodes += [(index, depth + 1, *child) for child in _children(path, payee)]
            name = _kept_name(path, payee)
            if name is not None and self._kept.setdefault(name, index) != index:
                raise ValueError(f"two parts have the name {name!r}; rename one")
        self._nodes = Nodes([(path, parent, each.takes, each.rule, each.step) for parent, _, path, each in nodes])

    @overload
    def split(self, amount: SupportsIndex, /) -> dict[str, int]:
        ...

    @overload
    def split(self, amount: Decimal, /, *, places: int) -> dict[str, Decimal]:
        ...

    def split(self, amount: SupportsIndex | Decimal, /, *, places: int | None = None) -> Mapping[str, int | Decimal]:
        """Each part by its path, such as "platform/ops". The parts sum to the amount."""
        parts = self._nodes.split(amount, places)
        return {name: parts[index] for name, index in self._kept.items()}
