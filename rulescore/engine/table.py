"""The table: all that a rule can see, ask and say."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from rulescore.dice.source import DiceSource, T, at_least
from rulescore.engine import conventions
from rulescore.engine.narrator import Narrator
from rulescore.engine.positions import Positions
from rulescore.engine.readings import Readings
from rulescore.engine.record import Effect, Score
from rulescore.engine.replanning import Replanner
from rulescore.engine.schedulers.partial_order import PartialOrder
from rulescore.engine.state import Act, Beat, Harm
from rulescore.engine.system import System
from rulescore.model.address import OUTCOME
from rulescore.model.encounter import Combatant, Encounter, Who, members_of
from rulescore.model.names import with_minus_signs
from rulescore.model.notation import Dice
from rulescore.model.timeline import Event, EventKind, Follows, Slot
from rulescore.sources.dispute import Dispute
from rulescore.sources.rule import Rule

Entry = TypeVar("Entry")


class Table(Positions):
    def __init__(
        self,
        encounter: Encounter,
        system: System,
        source: DiceSource,
        readings: Readings,
        narrator: Narrator | None = None,
    ) -> None:
        super().__init__(encounter, system)
        self.source = source
        self.narrator = narrator
        self.readings = readings
        self.round_number = 0
        """Never for a rule to read."""
        self.harms: list[Harm] = []
        """What this moment has done so far. It takes effect when the moment ends."""
        self.acting: Act | None = None
        self.leaving: list[Combatant] = []
        self.partial_orders: list[PartialOrder[Act]] = []
        """What pairwise rules said of this round's acts."""
        self.replanner: Replanner | None = None
        """Set by a scheduler that has its own way of changing a round in its course."""
        self.waiting_on: dict[Combatant, Combatant] = {}
        """Those scheduled to act with or after another, wherever the DM may move that one."""
        self._turns_coming: tuple[Combatant, ...] = ()
        self.order_only = False
        """No attack, damage or saving roll is made."""
        self.unreported: list[tuple[Act, Combatant]] = []
        """This moment's attacks whose result is not known, and whom each was meant for."""

    @property
    def open_ended(self) -> bool:
        """Whether people may yet change their minds. While odds are worked out, none can."""
        return self.narrator is not None

    # The round. Rules never see its number, so that the odds can treat like rounds as one.

    def enter_round(self, number: int) -> None:
        self.round_number = number
        self._turns_coming = ()

    @property
    def surprise_round(self) -> bool:
        return self.round_number == 0

    @property
    def first_round(self) -> bool:
        return self.round_number == 1

    def place_in_cycle(self, rounds: int) -> int:
        """Where this round falls in a repeating cycle, from 0. Surprise counts as round 1."""
        self.source.needs_cycle(rounds)
        return max(self.round_number - 1, 0) % rounds

    def schedule(
        self,
        slot: Slot,
        acts: Iterable[Act] = (),
        follows: Follows = "after",
    ) -> None:
        """Adds one moment to the end of the round. An empty one only marks the clock."""
        if self.narrator:
            self.agenda.append(Beat(tuple(acts), slot, follows, self._turns_coming))
            self._turns_coming = ()
        elif acts := tuple(acts):
            self.agenda.append(Beat(acts))

    def turn_comes(self, takers: Iterable[Combatant]) -> None:
        """With the next moment scheduled, these may decide what they have not yet declared."""
        if self.narrator:
            self._turns_coming += tuple(takers)

    def interject(self, *acts: Act) -> None:
        """Makes these acts the very next moments, one each, in the current slot."""
        self.agenda[:0] = [Beat((act,)) for act in acts]
        if self.narrator:
            for act in acts:
                self.narrator.record.interject(act, self.system.in_force(act.rule).id, self.acting)

    def before_pairing(self, acts: Sequence[Act]) -> None:
        """Told of acts about to be ordered two at a time, so that a limit on work can refuse."""

    def by_heart(self, rule: Callable[..., Entry], *terms: Hashable) -> Entry:
        """`rule(table, *terms)`, which an estimate may give from memory if it only reads.

        So `rule` is never a closure, and its result must not be changed."""
        return rule(self, *terms)

    # Dice, choices and readings

    def roll(self, who: Who, purpose: str, dice: Dice) -> int:
        """The bare roll. Prefer `check` or `roll_as`: the odds must try each distinct result."""
        return self.source.roll(who, purpose, dice, int)

    def check(self, who: Who, purpose: str, dice: Dice, needs: int) -> bool:
        return self.source.roll(who, purpose, dice, at_least(needs))

    def roll_as(self, who: Who, purpose: str, dice: Dice, read: Callable[[int], T]) -> T:
        return self.source.roll(who, purpose, dice, read)

    def roll_loss(self, who: Who, dice: Dice, victim: Combatant, read: Callable[[int], int]) -> int:
        """Damage, read as the hit points that the victim loses."""
        return self.source.roll(who, "damage", dice, read)

    def hits(self, who: Combatant, dice: Dice, needs: int, *, decisive: bool = False) -> bool:
        others: dict[str, bool] | None = {} if decisive else None
        return self.roll_to_hit(who, dice, at_least(needs), hit=True, miss=False, others=others)

    def roll_to_hit(
        self,
        who: Combatant,
        dice: Dice,
        read: Callable[[int], T],
        *,
        hit: T,
        miss: T,
        others: Mapping[str, T] | None = None,
    ) -> T:
        """What `read` makes of an attack roll, or `hit` or `miss` if the DM has said which.

        A rule whose order turns on the roll itself gives `others`, its further results if any.
        Order-only play then asks for the result, where otherwise it takes a miss."""
        source = self.source
        if not source.goes_unrolled(who, dice, always=self.order_only):
            result = source.roll(who, "attack", dice, read)
            return result if source.verdict is None else hit if source.verdict else miss
        if source.verdict is None and others is not None:
            results = {"miss": miss, "hit": hit, **others}
            said = self.choose(who, OUTCOME, "what comes of the attack?", *results)
            source.verdict = said == "hit"
            return results[said]
        return hit if source.verdict else miss

    @property
    def last_roll(self) -> int:
        """For narration only; it is 0 while odds are worked out."""
        return self.source.last_roll

    def choose(self, who: Who, purpose: str, prompt: str, *options: str | tuple[str, str]) -> str:
        """A choice that the rules leave to a person. The first option is the default.

        An option that does not explain itself comes with the words for a menu."""
        menu = dict(
            (each, each[:1].upper() + each[1:]) if isinstance(each, str) else each
            for each in options
        )
        return self.source.choose(who, purpose, prompt, menu)

    def holds(self, dispute: Dispute, reading: str = "on") -> bool:
        """Whether this reading of a dispute, or this optional rule, is in use."""
        return dispute.readings[reading].id == self.readings.of(dispute)

    def weapon_entry(self, who: Combatant, entries: Mapping[str, Entry]) -> Entry:
        """What a system's table gives for this combatant's weapon, or for the nearest one."""
        weapon = self.weapon(who)
        for like in weapon.and_its_likes():
            if like.name in entries:
                if like is not weapon:
                    self.assume(
                        'This system lists no "{}" weapon, so it counts as the {}.', weapon, like
                    )
                return entries[like.name]
        raise LookupError("a weapon table needs the long sword, which every weapon falls back on")

    # Narration. Templates are ours; people's text only ever arrives as a value.

    def tell(
        self,
        kind: EventKind,
        rule: Rule,
        template: str,
        actor: Combatant | None = None,
        target: Combatant | None = None,
        *,
        hit: bool | None = None,
        damage: int | None = None,
        dice_of: Who | None = None,
        among: Iterable[Who] = (),
        **values: object,
    ) -> None:
        """Records an event, with the dice rolled since the last one (or just `dice_of`'s).

        `among` is whom it is about, if not its actor or the value called `who`."""
        if self.narrator:
            text = template.format(
                actor=actor, target=target, damage=damage, roll=self.last_roll, **values
            )
            among = (who, *among) if isinstance(who := values.get("who"), Combatant) else (*among,)
            self.narrator.events.append(
                Event(
                    kind=kind,
                    actor=actor.name if actor else None,
                    target=target.name if target else None,
                    hit=hit,
                    damage=damage,
                    spell=str(values["spell"]) if "spell" in values else None,
                    among=tuple(
                        dict.fromkeys(each.name for who in among for each in members_of(who))
                    ),
                    rule=self.system.in_force(rule).id,
                    text=with_minus_signs(text),
                    answers=self.source.take_answers(dice_of),
                )
            )
            self.narrator.record.hear(self.narrator.events[-1], actor, self.acting)
            if kind == "tie":
                self.so("tied", *(each for who in among for each in members_of(who)))
            for answer in self.narrator.events[-1].answers:
                if answer.overruled:
                    template = "The DM overrules the die: it is a {result}."
                    self.tell("ruling", conventions.referee, template, result=answer.overruled)

    # The record of why. It adds nothing to the narration.

    def explain(
        self,
        effect: Effect,
        rule: Rule,
        template: str,
        *about: Combatant | Act,
        by: float = 0,
        **values: object,
    ) -> None:
        """What a rule does to these combatants or acts. The `{actor}` is the first of them."""
        if self.narrator and about:
            actor = about[0].actor if isinstance(about[0], Act) else about[0]
            text = with_minus_signs(template.format(actor=actor, **values))
            self.narrator.record.mark(effect, self.system.in_force(rule).id, text, about, by)

    def so(
        self, effect: Effect, *about: Combatant | Act, by: float = 0, rule: Rule | None = None
    ) -> None:
        """As `explain`, with the words of what has just been told, and by default its rule."""
        if self.narrator:
            told = self.narrator.events[-1]
            cited = self.system.in_force(rule).id if rule else told.rule
            self.narrator.record.mark(effect, cited, told.text, about, by)

    def score(self, roller: Who, *value: int) -> None:
        """What has just been told gives it this place in the order. Higher goes first.

        A second score in one round only breaks a tie."""
        if self.narrator:
            told = self.narrator.events[-1]
            dice = tuple(each.value for each in told.answers if isinstance(each.value, int))
            for who in members_of(roller):
                score = Score(roller, value, told.rule, told.text, dice)
                self.narrator.record.scores.setdefault(who, []).append(score)

    def finishes_in(self, caster: Combatant, segment: int) -> None:
        """For a spell that has a segment, though the round's clock has none."""
        if self.narrator:
            self.narrator.record.segments[caster] = segment

    def share_score(self, first: Combatant, others: Iterable[Combatant]) -> None:
        if self.narrator:
            self.narrator.record.share(first, others)

    def assume(self, template: str, *values: object) -> None:
        """Lists, once, something taken for granted that the encounter did not say."""
        if self.narrator:
            self.narrator.assumptions[template.format(*values)] = None
