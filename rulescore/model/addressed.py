"""Commands written among the answers, by address: all of format 1's, and the API's.

`2/c1/action/1` declares `action,target id,weapon,spell` as round 2 opens, and `2/c1/action/5` just
before its fourth moment. `2/c1/hp/3`, `/leaves/3` and `/acts/3` rule just before its third.
"""

from collections.abc import Iterator, Mapping

from rulescore.model.address import Address
from rulescore.model.commands import Command, Declare, Leave, Reorder, SetHitPoints, When
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_HP, MAX_ROUNDS

_PURPOSES = ("action", "hp", "leaves", "acts")


def declaration_address(at: When, who: str) -> str:
    return str(Address(at.round, who, "action", at.moment + 1))


def take_commands(answers: Mapping[str, int | str]) -> tuple[dict[str, int | str], list[Command]]:
    """The dice and choices, and the commands that stood among them."""
    kept, addressed = {}, []
    for text, value in answers.items():
        if (address := Address.read(text)) and address.purpose in _PURPOSES:
            addressed.append((address, value))
        else:
            kept[text] = value
    # At any one time, the DM's rulings come before the declarations.
    addressed.sort(key=lambda each: each[0].purpose == "action")
    return kept, [command for each in addressed for command in _command(*each)]


def _command(address: Address, value: int | str) -> Iterator[Command]:
    number, who, purpose, nth = address
    if number > MAX_ROUNDS:
        return
    if purpose == "action":
        parts = (*str(value).split(",", 3), "", "", "")
        yield Declare(When(number, max(nth - 1, 0)), (who,), *parts[:4])
    elif purpose == "leaves":
        yield Leave(When(number, nth), (who,))
    elif purpose == "hp":
        if not isinstance(value, int) or not 0 <= value <= MAX_HP:
            raise InputError(str(address), f"give a whole number from 0 to {MAX_HP:,}.")
        yield SetHitPoints(When(number, nth), who, value)
    elif value in ("next", "last"):
        # There is no order to change until the dice are rolled.
        yield Reorder(When(number, nth or 1), who, "next" if value == "next" else "last")
    else:
        raise InputError(str(address), 'give "next" or "last".')
