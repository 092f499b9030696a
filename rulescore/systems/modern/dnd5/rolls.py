"""The one roll of the fight."""

from collections.abc import Callable, Iterable

from rulescore.dice.contest import Contest, Entrant
from rulescore.engine.initiative import Ranking
from rulescore.engine.schedulers.cyclic.terms import READIES
from rulescore.engine.schedulers.ranked import KEPT_ORDER, kept_order, tell_order
from rulescore.engine.step import Rulebook
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.names import series
from rulescore.model.notation import D20
from rulescore.model.terms import ADVANTAGE, HALFLING, Trait
from rulescore.sources.card import under
from rulescore.sources.citation import TEXT, ruling
from rulescore.sources.dispute import option
from rulescore.sources.rule import Rule
from rulescore.systems.modern.common import Part, account, modifier_parts, total
from rulescore.systems.modern.dnd5.ambush import ALERT, ALERT_FEAT
from rulescore.systems.modern.dnd5.luck import lucky
from rulescore.systems.modern.dnd5.ties import INITIATIVE, ties
from rulescore.systems.modern.dnd5.works import DM_GUIDE, PLAYERS_HANDBOOK, SRD

rule = Rulebook("dnd5")

DISADVANTAGE = Trait("disadvantage", "keeps the worse of two initiative dice")

INITIATIVE_SCORE = DM_GUIDE.at("p. 270", TEXT)
SCORES = option(
    "dnd5-initiative-score",
    "Do fixed initiative scores replace the roll?",
    off="Everyone rolls.",
    on="Nobody rolls: each has a score of 10 plus its modifier.",
    cite=INITIATIVE_SCORE,
)


@rule(
    "The modifier",
    INITIATIVE,
    ALERT_FEAT,
    reads=("dex", ALERT, "initiative", "initiative_bonus"),
    features={"weapon_speed": "none"},
    card="Your Dexterity modifier, +5 with the Alert feat.",
)
def modifier(table: Table, who: Combatant) -> list[Part]:
    """Every two points of Dexterity above 10 add 1; a score of 8 or 9 takes 1 away, and so on
    down. The Alert feat adds 5. Level, weapons and spells count for nothing. A printed
    modifier includes all this."""
    return modifier_parts(who, ("Alert", 5 * who.has(ALERT)))


@rule(
    "Advantage",
    SRD.at("Using Ability Scores: Advantage and Disadvantage", TEXT),
    reads=(ADVANTAGE, DISADVANTAGE),
)
def advantage(table: Table, who: Combatant) -> int:
    """Initiative is an ability check, so it can have advantage (the higher of two d20s) or
    disadvantage (the lower). With both, it has neither."""
    return who.has(ADVANTAGE) - who.has(DISADVANTAGE)


@rule(
    "Initiative scores",
    INITIATIVE_SCORE,
    SRD.at("Using Ability Scores: Passive Checks", TEXT, note="other modifiers, and advantage"),
    disputes=(SCORES,),
)
def scores(table: Table) -> bool:
    """As an option nobody rolls, and initiative is a passive check: 10 plus the modifier, with 5
    more for advantage or 5 less for disadvantage."""
    return table.holds(SCORES)


def entrant(table: Table, who: Combatant, passive: bool = False, extra: int = 0) -> Entrant:
    edge, parts = advantage(table, who), [*modifier(table, who), ("speed factors", extra)]
    if passive:
        parts.append(("advantage" if edge > 0 else "disadvantage", 5 * edge))
        return Entrant(who, (), 10 + total(parts), account=account(parts))
    dice, keep = ((D20, D20), max if edge > 0 else min) if edge else ((D20,), sum)
    return Entrant(
        who,
        dice,
        total(parts),
        keep=keep,
        account=account(parts),
        reroll=1 if who.has(HALFLING) else None,
    )


@rule(
    "Identical monsters",
    INITIATIVE,
    ruling(
        "a group is one entry with a count; its members take their turns one after another, and "
        "any whose dice or modifiers differ roll apart"
    ),
    card="They share one count, and each takes its own turn.",
)
def groups(table: Table, entrants: dict[Combatant, Entrant], cited: Rule) -> Ranking:
    """The DM makes one roll for a whole group of identical creatures, which all act on that
    count. Each is still a creature of its own, with its own turn."""
    alike: dict[object, list[Combatant]] = {}
    for who, each in entrants.items():
        alike.setdefault((who.group, each.dice, each.modifier, each.keep), []).append(who)
    bands = {band[0]: band for band in alike.values()}
    for first, *rest in bands.values():
        if rest and entrants[first].dice:
            template = "{actor} rolls for {rest} too: identical creatures share one roll."
            table.tell("mention", groups, template, first, rest=series(rest))
    whole = len(bands) == len({who.group for who in bands})
    contest = Contest(
        tuple(entrants[first] for first in bands),
        independent=whole and _by_dice_alone(table),
        whole_turns=True,
    )
    rolled = ties(table, contest, cited)
    for first, *rest in bands.values():
        table.share_score(first, rest)
    for first in bands:
        if first in table.source.rerolled:
            table.tell("mention", lucky, "{who} is a halfling, who may reroll a 1.", who=first)
    first_of = {who: first for (first,) in rolled.combatants for who in bands[first]}
    totals = dict(rolled.totals)
    return Ranking(
        tuple((who,) for who in first_of),
        tuple((who, totals[first]) for who, first in first_of.items() if first in totals),
    )


def _by_dice_alone(table: Table) -> bool:
    """Whether nobody can wait on another's turn, or has chosen to change places."""
    return not table.encounter.choices and not any(
        table.intent(who).action in READIES or table.action(who) in ("set", "charge")
        for who in table.combatants
    )


_INITIATIVE_CARD = under(
    SCORES,
    {
        "off": (
            "First round only. Roll a d20 and add your modifier. With advantage keep the higher "
            "of two d20s; with disadvantage, the lower. The total is your *count* for the whole "
            "fight."
        ),
        "on": (
            "First round only. Nobody rolls: your *count* for the whole fight is 10 + your "
            "modifier, with +5 for advantage or −5 for disadvantage."
        ),
    },
)


@rule(
    "Initiative",
    INITIATIVE,
    PLAYERS_HANDBOOK.at("p. 189", TEXT),
    ruling(
        "whoever joins later rolls then, and whoever is revived keeps its count; either follows "
        "anyone already on that count"
    ),
    parts=(modifier, advantage, lucky, groups, ties, scores),
    asks=("initiative",),
    features={"die": "d20, high", "who_rolls": "individual or group", "rerolled": "never"},
    card=_INITIATIVE_CARD,
)
def initiative(table: Table) -> None:
    """When the fight begins, each combatant makes a Dexterity check: a d20 plus its modifier. The
    total is its *count*. The order runs from the highest count down, and holds for the whole
    fight."""
    placed = kept_order(table)
    take_places(table)
    tell_order(table, initiative, "No new roll. " if kept_order(table) == placed else "")


def take_places(table: Table, extra: Callable[[Table, Combatant], int] = lambda *_: 0) -> None:
    """Gives a place in the order to everyone standing who has none."""
    kept = kept_order(table)
    if not (missing := [who for who in table.standing() if who not in kept]):
        return
    totals, passive = dict(table.recall(KEPT_ORDER).totals), scores(table)
    entrants = {
        who: table.by_heart(entrant, who, passive, extra(table, who))
        for who in missing
        if who not in totals
    }
    rolled = groups(table, entrants, initiative) if entrants else Ranking(())
    if kept or totals:
        table.source.needs_totals()
        totals |= dict(rolled.totals)
        joining = [who for who in missing if who not in entrants]
        joining += [who for (who,) in rolled.combatants]
        order = sorted(kept + joining, key=lambda who: -totals[who])
        rolled = Ranking(tuple((who,) for who in order), tuple(totals.items()))
        _label_late_ties(table, (who for who in joining if totals[who] in map(totals.get, kept)))
    table.note(KEPT_ORDER, rolled)


def _label_late_ties(table: Table, latecomers: Iterable[Combatant]) -> None:
    for who in latecomers:
        template = "{actor} ties with someone already in the order, and by our ruling follows."
        table.tell("tie", initiative, template, who, among=table.standing())
