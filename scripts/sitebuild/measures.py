"""Each system's measures, worked out once a build, with a warning beside any that could mislead."""

from functools import cache

from rulescore.analysis.consequences import Consequences, consequences
from rulescore.analysis.odds.budget import finish
from rulescore.engine.system import System, rules_stating
from rulescore.render.html.consequences import MEASURES
from rulescore.render.markup import Markup, join, tag
from rulescore.sources.citation import Grade
from rulescore.sources.rule import Feature
from sitebuild.feature_classes import classes_of

_SPELLS = ("quick-spell", "slow-spell")
_RESTS_ON: dict[str, Feature] = {
    "quick-spell": "spell_loss",
    "slow-spell": "spell_loss",
    "tie": "ties",
    "dagger": "weapon_speed",
}
_WEAK = {Grade.UNVERIFIED: "unverified", Grade.RULING: "our ruling"}
_PARTICULAR = {
    ("holmes", "dagger"): "but strikes twice",
    ("holmes", "dice"): "more if scores are close",
    ("demon-lord", "decisions"): "besides fast or slow",
    ("house-returning", "decisions"): "declared after the roll",
    **{(id, key): "as we read it" for id in ("adnd1", "mentzer", "cyclopedia") for key in _SPELLS},
}


@cache
def measured(system: System) -> Consequences:
    return finish(consequences(system))


def warning(system: System, key: str) -> str:
    found = measured(system)
    if particular := _PARTICULAR.get((system.id, key)):
        return particular
    if key in ("tie", "dagger") and found.tie.value == 1:
        return "all strike at once, by rule"
    if key in ("twice", "dagger") and found.strikes_first.value == 1:
        by_weapon = key == "dagger" and classes_of(system, "weapon_speed") != ["none"]
        return "as the defender" if by_weapon else "by our choice of who opens"
    if key in _RESTS_ON and (weak := _WEAK.get(rules_stating(system)[_RESTS_ON[key]].grade)):
        return weak
    if key in _SPELLS and not found.slow_spell_lost.value:
        return "" if classes_of(system, "spell_loss") == ["never"] else "other risks remain"
    if key == "dice" and found.dice and classes_of(system, "rerolled") == ["no"]:
        return "one roll, averaged"
    return ""


def figure(system: System, key: str) -> Markup:
    warned = warning(system, key)
    return join(MEASURES[key].figure(measured(system)), warned and join(" ", tag("small", warned)))
