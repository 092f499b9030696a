"""What the wargames, and the books that grew from them, share."""

from rulescore.model.encounter import Combatant
from rulescore.model.terms import Action

FEET_TO_THE_INCH = 10
STAND_OFF = 20
"""How near a moving shooter comes to its target."""


def full_move(who: Combatant) -> int:
    return who.move * FEET_TO_THE_INCH


SPLIT_MOVE = Action("split-move", "move, shoot and move again", "shoot")
