"""Dice as a fixed function of a seed and an address."""

from bisect import bisect_right
from collections.abc import Iterable
from hashlib import blake2b
from itertools import accumulate

from rulescore.model.notation import Dice


def seeded_roll(seed: int, address: str, dice: Dice) -> int:
    """The same on every machine and Python. Luck that is high on a d6 is high on a d20."""
    return sum(below(faces, f"{seed}/{address}/{n}") + 1 for n, faces in enumerate(dice.each))


def seeded_pick(seed: int, address: str, weights: Iterable[int]) -> int:
    """An index, by these weights. The higher the luck, the later."""
    ends = list(accumulate(weights))
    return bisect_right(ends, below(ends[-1], f"{seed}/{address}/0"))


def below(limit: int, key: str) -> int:
    """`key` is a seed, an address and which of its dice this is."""
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest()) * limit >> 64
