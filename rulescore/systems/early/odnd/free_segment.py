"""What the surprising side does before the first round."""

from msgspec.structs import replace

from rulescore.engine.attacks import blows, within_reach
from rulescore.engine.magic import spell
from rulescore.engine.movement import advance, flee, stand
from rulescore.engine.schedulers.phases import one_by_one
from rulescore.engine.state import Act
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.timeline import Slot
from rulescore.sources.citation import ruling
from rulescore.systems.early.chainmail_mass.casualties import casualties
from rulescore.systems.early.chainmail_mass.fire import missiles
from rulescore.systems.early.common import full_move
from rulescore.systems.early.odnd.book import SURPRISE, rule


@rule("Free blows", ruling("weapon classes compare two fighters, and here only one is fighting"))
def free_blows(table: Table, who: Combatant) -> list[Act]:
    """A free attack draws no parry, and gains no extra blows from a light weapon."""
    return [replace(act, perform=_strike) for act in blows(table, who, free_segment)]


def _strike(table: Table, act: Act) -> None:
    if target := within_reach(table, act):
        casualties(table, act, target)


@rule(
    "The free segment",
    SURPRISE,
    ruling("the encounter says what each does; closing takes the whole segment"),
    parts=(free_blows,),
)
def free_segment(table: Table, segments: int) -> None:
    """The free segment may be used to flee, to cast a spell or to fight. Monsters close or attack,
    unless they are intelligent and plainly outmatched."""
    for earlier in range(segments):
        acts = [act for who in table.able() for act in _acts(table, who, earlier)]
        slot = Slot("Free segment", str(earlier + 1) if segments > 1 else "")
        if len({act.actor.side for act in acts}) == 1:
            one_by_one(table, slot, acts)
        else:
            table.schedule(slot, acts)


def _acts(table: Table, who: Combatant, earlier: int) -> list[Act]:
    action, target = table.action(who), table.target(who)
    if action == "flee":
        return [Act(who, "move", free_segment, flee)]
    if target and action in ("attack", "charge", "move"):
        feet = full_move(who)
        if table.distance(who, target) - earlier * feet > table.reach:
            return [Act(who, "move", free_segment, advance, target, feet=feet)]
    cast = [] if earlier else spell(table, who, free_segment)
    own = cast or missiles(table, who) or free_blows(table, who)
    return own or [Act(who, "other", free_segment, stand)]
