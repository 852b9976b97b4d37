"""The names of the rules, and exact conversion between Decimal and minor units."""

from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from typing import Literal

Rule = Literal["last", "separate", "round-robin", "largest-weight", "largest-remainder", "monotone"]

MOST_PLACES = 38

# Moves the exponent, in a context of its own that never rounds, as the caller's might.
scale = Context(prec=MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX, clamp=0, traps=[]).scaleb


def _check(places: int) -> None:
    if type(places) is not int or not 0 <= places <= MOST_PLACES:
        raise ValueError(f"places is {places!r}; give a whole number from 0 to {MOST_PLACES}")


def to_minor_units(amount: object, places: int) -> int:
    _check(places)
    if type(amount) is int and amount == 0:
        return 0
    if not isinstance(amount, Decimal):
        raise TypeError(f"with places, an amount must be a Decimal, not the {type(amount).__name__} {amount!r}")
    if not amount.is_finite():
        raise ValueError(f"{amount} is not an amount")
    if amount.is_zero():
        return 0
    if amount.adjusted() + places > MOST_PLACES:
        raise OverflowError(f"{amount} is outside the range -2**127 to 2**127 - 1 in minor units")
    scaled = scale(amount, places)
    if scaled != scaled.to_integral_value():
        raise ValueError(f"{amount} has digits beyond {places} places; round it first, or give more places")
    return int(scaled)
