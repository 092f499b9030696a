"""The fights that are timed. Plain data, so that the released package can play them too."""

Fight = dict[str, object]

_PARTY: list[dict[str, object]] = [
    {"name": "Mira", "hp": 7, "dex": 13, "action": "cast", "spell": "magic missile"},
    {"name": "Brand", "hp": 14, "dex": 11, "weapon": "long sword", "hits_on": 10},
    {"name": "Osk", "hp": 10, "dex": 9, "weapon": "mace", "hits_on": 12},
    {"name": "Wren", "hp": 6, "dex": 16, "weapon": "short bow", "action": "shoot", "hits_on": 12},
]
_ORC = {"side": "orcs", "hp": 5, "dex": 10, "weapon": "spear", "hits_on": 13}


def _against(*orcs: dict[str, object]) -> Fight:
    return {
        "combatant": [each | {"side": "party"} for each in _PARTY] + [_ORC | each for each in orcs]
    }


FOUR_AGAINST_SIX = {
    "all on the caster": _against({"name": "Orc", "count": 6, "target": "Mira"}),
    "spread out": _against(
        {"name": "Orc", "count": 3, "target": "Brand"},
        {"name": "Raider", "target": "Osk"},
        {"name": "Slinger", "count": 2, "weapon": "sling", "action": "shoot", "target": "Mira"},
    ),
}

DUEL: Fight = {
    "combatant": [
        {"name": "Hero", "side": "party", "hp": 10, "dex": 14, "hits_on": 9, "damage": "1d8"},
        {"name": "Orc", "side": "orcs", "hp": 10, "dex": 9, "damage": "1d6+1"},
    ]
}
