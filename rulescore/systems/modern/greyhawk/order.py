"""The roll of each round, and the count from the lowest up."""

from msgspec.structs import replace

from rulescore.dice.contest import Contest, Entrant
from rulescore.engine.initiative import Ranking, roll_for_order
from rulescore.engine.schedulers.cyclic.terms import DELAYS, READIES
from rulescore.engine.schedulers.phases import one_by_one
from rulescore.engine.state import Act, Note, Span
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.notation import D20
from rulescore.model.timeline import Slot
from rulescore.sources.citation import TEXT, ruling, simplified
from rulescore.systems.modern.dnd5.ambush import ALERT, ALERT_FEAT, caught_unawares, hiding
from rulescore.systems.modern.dnd5.fighting import opportunity
from rulescore.systems.modern.dnd5.reacting import REACTED, counterspell
from rulescore.systems.modern.dnd5.shielding import SHIELDED, shield
from rulescore.systems.modern.greyhawk.book import ACTION_ORDER, ARTICLE, rule
from rulescore.systems.modern.greyhawk.dice import dice
from rulescore.systems.modern.greyhawk.plans import chosen_action
from rulescore.systems.modern.greyhawk.turns import turn

SURPRISE_DELAY = 10

_CAUGHT = Note(Span.SCHEDULING, False)
_ORDER = Note(Span.SCHEDULING, Ranking(()))

reactions = rule.stated(
    "reactions",
    "Reactions and durations",
    "A reaction costs no die, and there is one a round as usual. Whatever would last until the "
    "start or end of a turn lasts until the start or end of that round. A creature that cannot "
    "act does not roll, and makes its death saving throws and the like at the end of the round.",
    ARTICLE.at("Reactions and Forced Activities; Durations; Creatures Unable to Act", TEXT),
    simplified("the fallen make no saves"),
    parts=(opportunity, shield, counterspell),
    card="You have one reaction a round, and it costs no die.",
)
changed_actions = rule.stated(
    "changed-actions",
    "Changed actions",
    "If a spell or the like changes what a creature will do before it has acted, it rolls again "
    "for the new actions, and adds the count of whoever caused the change.",
    ARTICLE.at("Choosing Another Creature's Actions", TEXT),
    simplified("this never arises: a spell of control puts its target out of the fight"),
)


@rule(
    "Surprise",
    ARTICLE.at("Surprise", TEXT),
    ALERT_FEAT,
    parts=(hiding,),
    reads=("surprised", ALERT),
    features={"surprise": "+10 to the count"},
    card="First round only. You are surprised if you notice none of your enemies, unless you "
    f"have the Alert feat. The surprised add {SURPRISE_DELAY} to their count, and take no "
    "reactions this round.",
)
def surprise(table: Table) -> None:
    """A surprised creature adds 10 to its count, and takes no reactions in that round. It does
    not lose its turn, and may even act before an enemy who has rolled many dice. Who is
    surprised is settled as in the fifth edition, where the Alert feat prevents it."""
    if not table.first_round:
        return
    for who in caught_unawares(table, surprise, hiding(table)):
        if who.has(ALERT):
            table.tell("surprise", surprise, "But {actor} is Alert, and cannot be surprised.", who)
        else:
            table.note(_CAUGHT, True, who)
            template = "{actor} is surprised, which costs no turn, but adds {delay} to the roll."
            table.explain(
                "counted", surprise, template, who, by=SURPRISE_DELAY, delay=SURPRISE_DELAY
            )


def _entrant(table: Table, who: Combatant) -> Entrant:
    entrant = dice(table, who)
    if not table.recall(_CAUGHT, who):
        return entrant
    account = f"{entrant.account}, and {SURPRISE_DELAY} for surprise"
    return replace(entrant, modifier=SURPRISE_DELAY, account=account)


@rule(
    "Ties",
    ARTICLE.at("Ties", TEXT),
    ruling("the random choice is a d20 each, lowest first"),
    reads=("dex",),
    features={"ties": "higher Dexterity, then at random"},
    card="The higher Dexterity goes first; if still level, each rolls a d20, and the lowest goes "
    "first.",
)
def ties(table: Table, everyone: list[Combatant]) -> Contest:
    """Equal counts go to the higher Dexterity. If that is equal too, chance decides."""
    return Contest(
        tuple(replace(_entrant(table, who), tiebreak=(who.dex,)) for who in everyone),
        low_first=True,
        roll_off=D20,
        independent=not any(_holds_back(table, who) for who in everyone),
        tiebreak_name="Dexterity",
        whole_turns=True,
    )


@rule(
    "Initiative",
    ACTION_ORDER,
    parts=(chosen_action, dice, ties),
    asks=("initiative",),
    features={
        "die": "d4 to d10 by action, low",
        "who_rolls": "individual",
        "rerolled": "every round",
    },
    card="Choose your actions, roll their dice and add them up. The total is your *count*, and "
    "low is good. Dexterity adds nothing.",
)
def initiative(table: Table) -> None:
    """Every round, every creature rolls the dice for its plan and adds them up. That is its
    *count*. No modifier applies, not even Dexterity's."""
    table.note(_ORDER, roll_for_order(table, ties(table, table.standing()), initiative, ties))


def _holds_back(table: Table, who: Combatant) -> bool:
    target = table.target(who)
    if target is None:
        return False
    awaits_foe = chosen_action(table, who) == "attack" and not (
        table.must_close(who) or table.in_reach(who, target)
    )
    return awaits_foe or table.intent(who).action in (*DELAYS, *READIES)


@rule(
    "Delay",
    ARTICLE.at("Delaying", TEXT),
    ruling(
        "a delayer waits for someone it names, by default its target; whoever would ready an "
        "action or stand to meet a charge delays instead; of two who wait for each other, the "
        "second gives way"
    ),
    reads=(*DELAYS, *READIES),
    asks=("delay",),
    card="You cannot ready an action, but may put off your turn and take it between any later "
    "turns of this round.",
)
def delay(table: Table, who: Combatant) -> Combatant | None:
    """Nobody can ready an action. A creature may instead put off its turn, and take it between
    any later turns of the round. When one delayer chooses to act, another whose count was lower
    may cut in ahead of it."""
    target = table.target(who)
    if target is None or not _holds_back(table, who):
        return None
    if table.intent(who).action in READIES:
        table.assume("Nothing can be readied under this system, so {} delays instead.", who)
    if table.intent(who).action not in DELAYS:
        return target
    others = {each.name: each for each in (target, *table.combatants) if each is not who}
    other = others[table.choose(who, "delay", "Act after whom?", *others)]
    table.tell("order", delay, "{actor} means to wait for {target}.", who, other)
    return other


@rule(
    "The count",
    ARTICLE.at("Initiative Count", TEXT),
    parts=(turn, delay, reactions, changed_actions),
    card="Take whole turns from the *lowest* count up.",
)
def count_up(table: Table) -> None:
    """Turns are taken from the *lowest* count to the highest. So missiles tend to come first,
    then blows, then spells. The next round starts afresh."""
    for who in table.combatants:
        table.note(REACTED, table.recall(_CAUGHT, who), who)
        table.note(SHIELDED, False, who)
    ranking = table.recall(_ORDER)
    to_act = [who for tier in ranking.combatants for who in tier]
    waiting: dict[Combatant, Combatant] = {}

    def take_turn(who: Combatant, slot: Slot) -> None:
        to_act.remove(who)
        one_by_one(table, slot, turn(table, who))
        for delayer in [each for each, other in waiting.items() if other is who]:
            del waiting[delayer]
            take_turn(delayer, slot)

    for who in list(to_act):
        slot, other = Slot("Count", str(ranking.total(who))), delay(table, who)
        if other and other in to_act and not _waits_for(waiting, other, who):
            waiting[who] = table.waiting_on[who] = other
            table.schedule(slot, [Act(who, "check", delay, _put_off, other)])
        else:
            take_turn(who, slot)


def _waits_for(waiting: dict[Combatant, Combatant], one: Combatant, other: Combatant) -> bool:
    return one is other or (one in waiting and _waits_for(waiting, waiting[one], other))


def _put_off(table: Table, act: Act) -> None:
    if table.stands(act.actor):
        table.tell("delay", delay, "{actor} delays until after {target}.", act.actor, act.target)


durations = rule.durations(
    "round edges",
    "What would last until the start or the end of a turn lasts until the start or the end of the "
    "round that holds that turn.",
    ARTICLE.at("Durations", TEXT),
    ruling(
        "an effect of so many rounds lasts that many whole ones; one whose round has already "
        "started lasts to its end"
    ),
    simplified("we roll no d20 for the order in which effects end"),
    card="Whatever would last until the start or end of a turn lasts until the start or end of "
    "that turn's round.",
)
