"""A figure that is not drawn yet: each value that it may have, with a whole weight."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import gcd, lcm
from typing import Any

Spread = tuple[tuple[Any, int], ...]
"""Sorted and in lowest terms, so that equal chances compare equal."""


def certain(value: object) -> Spread:
    return ((value, 1),)


def spread_of(weights: Iterable[tuple[Any, int]]) -> Spread:
    ordered = sorted(weights)
    shared = gcd(*(weight for _, weight in ordered))
    return tuple((value, weight // shared) for value, weight in ordered)


def total_of(spread: Spread) -> int:
    return sum(weight for _, weight in spread)


def mixed(parts: Sequence[tuple[Spread, int]]) -> Spread:
    """One of these, picked by weight."""
    totals = [total_of(spread) for spread, _ in parts]
    common, weights = lcm(*totals), defaultdict[Any, int](int)
    for (spread, share), total in zip(parts, totals, strict=True):
        scale = share * (common // total)
        for value, weight in spread:
            weights[value] += weight * scale
    return spread_of(weights.items())
