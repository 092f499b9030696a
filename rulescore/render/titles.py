"""What a fight is called."""

from rulescore.model.encounter import Encounter
from rulescore.model.names import called


def title_of(encounter: Encounter) -> str:
    """Its own, or else one that is true however the dice fall."""
    if encounter.title:
        return encounter.title
    if len(encounter.sides) != 2:
        return f"A fight of {len(encounter.sides)} sides" if encounter.sides[1:] else "A fight"
    sides = " against ".join(called(each.name) for each in encounter.sides)
    return sides[0].upper() + sides[1:]
