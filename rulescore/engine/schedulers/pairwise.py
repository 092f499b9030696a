"""Pairwise precedence: rules order two acts at a time, and need not add up to one timeline."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import combinations
from operator import itemgetter
from typing import Literal, NamedTuple

from rulescore.engine import conventions
from rulescore.engine.record import Pairing, Ruled
from rulescore.engine.schedulers.partial_order import PartialOrder
from rulescore.engine.state import Act
from rulescore.engine.step import Step
from rulescore.engine.table import Table
from rulescore.model.encounter import Combatant
from rulescore.model.errors import InputError
from rulescore.model.limits import MAX_ACTS_IN_PAIRS
from rulescore.model.names import ordinal, series
from rulescore.model.timeline import ActName, Follows, Order, Relation, Slot, Timing
from rulescore.sources.rule import Rule


class Verdict(NamedTuple):
    """Where a rule puts act `a` against act `b`, and why."""

    order: Literal["before", "after", "together", "unordered"]
    template: str
    """It may name the actors `{a}` and `{b}`, and anything in `values`."""
    values: dict[str, object] | None = None
    obvious: bool = False
    """Left out of the narration, though still listed among the round's relations."""
    by_the_dice: bool = False
    """It only reads the scores, so whatever changed one of them may be the real cause."""
    timings: tuple[Timing, Timing] | None = None
    """If it compares segments: the act to measure by, and then the other."""


Precedence = Step[[Act, Act], Verdict | None]
"""It is tried both ways round, so it need handle only one. None means that it does not apply."""


class _Finding(NamedTuple):
    loose: bool
    precedence: int
    a: int
    b: int
    rule: Rule
    verdict: Verdict

    @property
    def ends(self) -> tuple[int, int]:
        return (self.b, self.a) if self.verdict.order == "after" else (self.a, self.b)

    @property
    def together(self) -> bool:
        return self.verdict.order == "together"

    def text(self, acts: Sequence[Act]) -> str:
        a, b = acts[self.a].actor, acts[self.b].actor
        return self.verdict.template.format(a=a, b=b, **self.verdict.values or {})


_OWN_ORDER = Verdict("before", "{a} does one thing after the other.", obvious=True)
_SILENT = Verdict("unordered", "The rules do not say whether {a} or {b} goes first.")


def engaged(a: Act, b: Act) -> bool:
    """Whether the actors are enemies, and one of the acts is aimed at the other's actor."""
    return a.actor.side is not b.actor.side and (a.target is b.actor or b.target is a.actor)


def by_precedence(
    table: Table,
    acts: Sequence[Act],
    rules: Sequence[Precedence],
    *,
    band: str = "",
    binding: Callable[[Act, Act], bool] = engaged,
    slot_of: Callable[[list[Act]], Slot | None] = lambda acts: None,
    among_allies: Container[Precedence] = (),
    leading: Callable[[Act], Sequence[Act]] = lambda act: (),
    trailing: Callable[[Act], Sequence[Act]] = lambda act: (),
) -> None:
    """Schedules `acts`, ordering each pair by the first of `rules` that applies.

    One actor's acts keep the order in which they are listed. A cycle among `binding` pairs is a
    conflict in the rules, and is shown. Other pairs of enemies are ordered only where they fit,
    as are allies, by those of the rules that are `among_allies`.

    `leading` gives what must be done just before an act, unless it has been already. `trailing`
    gives the acts that share its place. Neither kind is put to the rules.
    """
    if len(acts) > MAX_ACTS_IN_PAIRS:
        raise InputError(
            table.system.id,
            f"these rules order acts two at a time, and {len(acts):,} in one round is over the "
            f"limit of {MAX_ACTS_IN_PAIRS}. Use fewer combatants or attacks.",
        )
    table.before_pairing(acts)
    findings = sorted(_findings(table, acts, rules, binding, among_allies), key=itemgetter(0, 1))
    order = PartialOrder(acts)
    kept, overruled, ties = [], [], set[tuple[int, Combatant]]()
    for at, finding in enumerate(findings):
        if finding.verdict.order == "unordered":
            continue
        (early, late), together = finding.ends, finding.together
        if order.allows(early, late, together=together):
            order.add(early, late, together=together)
            kept.append(finding)
            if together:
                ties |= _ties(finding, acts)
        elif ties & _ties(finding, acts):
            # An act cannot tie with two of one enemy's, but that is no contradiction in the rules.
            findings[at] = finding._replace(loose=True)
        elif not finding.loose:
            overruled.append(finding)
    if overruled:
        _mark_conflicts(order, [each for each in kept if not each.loose], overruled)
    table.partial_orders.append(order)

    moments = list(order.moments())
    if table.narrator:
        _report(table, order, findings, moments)
        places = {each: at for at, act in enumerate(acts) for each in (act, *trailing(act))}
        verdicts = [_ruled(table, acts, each) for each in kept]
        table.narrator.record.pairings.append(Pairing(order, verdicts, places))
    place, previous, led = 0, list[int](), set[Act]()
    follows: Follows = "after"
    slot = Slot(band)
    for moment in moments:
        these = [acts[index] for index in moment]
        if table.narrator:
            link = _link(order, previous, moment)
            allies = len({acts[index].actor.side for index in previous + moment}) == 1
            place += link != "unordered"
            slot = slot_of(these) or Slot(band, ordinal(place))
            follows = "after" if allies and link == "unordered" else link
        first = dict.fromkeys(each for act in these for each in leading(act) if each not in led)
        led.update(first)
        sharing = [each for act in these for each in (act, *trailing(act))]
        beats = [[act] for act in first]
        beats += [sharing] if len(these) > 1 else [[act] for act in sharing]
        table.schedule(slot, beats[0], follows)
        for beat in beats[1:]:
            table.schedule(slot, beat)
        previous = moment


def _findings(
    table: Table,
    acts: Sequence[Act],
    rules: Sequence[Precedence],
    binding: Callable[[Act, Act], bool],
    among_allies: Container[Precedence],
) -> Iterator[_Finding]:
    every = tuple(table.system.in_force(rule).function for rule in rules)
    allied = [at for at, rule in enumerate(rules) if rule in among_allies]
    for_allies = tuple(every[at] for at in allied)
    latest: dict[object, int] = {}
    for index, act in enumerate(acts):
        if act.actor in latest:
            yield _Finding(False, -1, latest[act.actor], index, act.rule, _OWN_ORDER)
        latest[act.actor] = index
    for (i, a), (j, b) in combinations(enumerate(acts), 2):
        if a.actor is b.actor:
            continue
        binds = binding(a, b)
        tried = every if binds or a.actor.side is not b.actor.side else for_allies
        if tried and (found := table.by_heart(_first_verdict, tried, a, b)):
            at, verdict, turned = found
            at, ends = at if tried is every else allied[at], (j, i) if turned else (i, j)
            yield _Finding(not binds, at, *ends, rules[at], verdict)
        elif binds:
            yield _Finding(False, len(rules), i, j, conventions.applied_order, _SILENT)


def _first_verdict(
    table: Table, judges: Sequence[Callable[[Table, Act, Act], Verdict | None]], a: Act, b: Act
) -> tuple[int, Verdict, bool] | None:
    """With whose it is, and whether it is of `b` against `a`."""
    for at, judge in enumerate(judges):
        if verdict := judge(table, a, b):
            return at, verdict, False
        if verdict := judge(table, b, a):
            return at, verdict, True
    return None


def _ties(finding: _Finding, acts: Sequence[Act]) -> set[tuple[int, Combatant]]:
    """Each act that it makes simultaneous, with the actor of the other."""
    if not finding.together:
        return set()
    return {(finding.a, acts[finding.b].actor), (finding.b, acts[finding.a].actor)}


def _mark_conflicts(
    order: PartialOrder[Act], kept: list[_Finding], overruled: list[_Finding]
) -> None:
    """Marks every finding on a cycle, since no one of them is more to blame than another."""
    everything = PartialOrder(order.acts)
    for finding in kept + overruled:
        everything.add(*finding.ends, together=finding.together)
    cycles = {everything.along_with(culprit.a) for culprit in overruled}
    for finding in kept + overruled:
        one, other = map(everything.along_with, finding.ends)
        on_a_cycle = one == other and one in cycles
        if on_a_cycle and finding.verdict is not _OWN_ORDER:
            order.conflicts.add(frozenset(finding.ends))


def _link(order: PartialOrder[Act], previous: list[int], moment: list[int]) -> Follows:
    links = {order.between(one, other) for one in previous for other in moment}
    if "conflict" in links:
        return "conflict"
    return "unordered" if links == {"unordered"} else "after"


def _report(
    table: Table, order: PartialOrder[Act], findings: list[_Finding], moments: list[list[int]]
) -> None:
    """Lists each binding relation and those between neighbours, and tells the notable ones."""
    assert table.narrator
    acts = order.acts
    position = {index: at for at, moment in enumerate(moments) for index in moment}
    told = set()
    notable: dict[tuple[object, ...], tuple[Rule, str, list[Combatant]]] = {}
    for finding in sorted(findings, key=lambda each: sorted(position[end] for end in each.ends)):
        first, second = finding.ends
        found = order.between(first, second)
        stated = "before" if finding.verdict.order == "after" else finding.verdict.order
        if finding.verdict.timings and (found == stated or not finding.loose):
            table.narrator.set_against(*finding.verdict.timings)
        if finding.verdict is _OWN_ORDER or (
            finding.loose and (found != stated or abs(position[first] - position[second]) > 1)
        ):
            continue
        relation: Order = "conflict" if found == "conflict" else stated
        a, b = acts[finding.a].actor, acts[finding.b].actor
        text = finding.text(acts)
        table.narrator.relations.append(
            Relation(
                first=_name(acts[first]),
                second=_name(acts[second]),
                relation=relation,
                rule=table.system.in_force(finding.rule).id,
                text=text,
            )
        )
        telling = relation == "conflict" or not (finding.loose or finding.verdict.obvious)
        if telling and text not in told:
            told.add(text)
            # What holds for several of one group is told once.
            alike = a.group, b.group, finding.verdict.template, str(finding.verdict.values)
            notable.setdefault(alike, (finding.rule, text, []))[2].extend((a, b))
    for rule, text, actors in notable.values():
        others = list(dict.fromkeys(actors))[2:]
        template = "{why} The same goes for {others}." if others else "{why}"
        table.tell("order", rule, template, why=text, others=others and series(others))
    if order.conflicts:
        table.tell(
            "conflict",
            conventions.applied_order,
            "These rules contradict each other: no single order satisfies them all. "
            "The order that follows is our ruling.",
        )


def _ruled(table: Table, acts: Sequence[Act], finding: _Finding) -> Ruled:
    rule, by_the_dice = table.system.in_force(finding.rule).id, finding.verdict.by_the_dice
    return Ruled(*finding.ends, finding.together, rule, partial(finding.text, acts), by_the_dice)


def _name(act: Act) -> ActName:
    return ActName(act.actor.name, act.kind, act.nth)
