"""One round of a caster against one foe. Every attack hits, so that only the order matters."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rulescore import api
from rulescore.analysis.comparison.summary import summarise
from rulescore.model.encounter import Encounter
from rulescore.model.timeline import Fight

CASTER = "Mira"
Foe = Literal["archer", "swordsman"]
Outcome = Literal["first", "together", "anyway", "lost", "blocked"]

FOES: dict[Foe, dict[str, str]] = {
    "archer": {"name": "Goblin", "action": "shoot", "weapon": "short bow"},
    "swordsman": {"name": "Orc", "weapon": "long sword"},
}
_A_HIT, _SHOTS = 19, 2


class Played(NamedTuple):
    fight: Fight
    outcome: Outcome


def played(encounter: Encounter, system: str, rulings: Mapping[str, str] | None = None) -> Played:
    fight = api.play(encounter, system, seed=0, rulings=rulings)
    assert all(each.hit for each in fight.events if each.kind == "attack"), "An attack missed."
    summary = summarise(encounter, fight)
    fate, first = summary.spells[0].fate, summary.order[0].actors
    if fate in ("lost", "blocked"):
        return Played(fight, fate)
    assert fate == "cast", fate
    return Played(fight, "anyway" if CASTER not in first else "together" if first[1:] else "first")


def duel(foe: Foe, spell: str, dice: tuple[int, int], *, by_sides: bool) -> Encounter:
    """`dice` are the caster's and the foe's. Both outlast the round."""
    name, alike = FOES[foe]["name"], {"dex": 10, "hp": 200}
    rollers = ("party", "monsters") if by_sides else (CASTER, name)
    return api.encounter(
        combatant=[
            {"name": CASTER, "side": "party", "action": "cast", "spell": spell, **alike},
            {"side": "monsters", **FOES[foe], **alike},
        ],
        dice={
            **{f"{who} initiative": die for who, die in zip(rollers, dice, strict=True)},
            f"{name} attack": [_A_HIT] * _SHOTS,
        },
    )
