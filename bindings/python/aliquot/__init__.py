"""Splits money to the last unit. All of the arithmetic is in the proved C++ kernel."""

from ._native import Fee, Plan, SplitError, refund
from ._terms import Rule
from ._tree import Payee, Tree

__all__ = ["Fee", "Payee", "Plan", "Rule", "SplitError", "Tree", "refund"]
