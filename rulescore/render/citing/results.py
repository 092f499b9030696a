"""Citing a fight, a comparison or odds. Each opens with its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulescore.analysis.comparison.summary import Comparison, Summary, summarise
from rulescore.analysis.odds.enquiry import Odds
from rulescore.engine.system import System
from rulescore.model.encounter import Encounter
from rulescore.model.timeline import Fight
from rulescore.render.cast import cast_lines
from rulescore.render.chances import certainty, odds_document, percentage, precisely
from rulescore.render.citing.excerpt import Excerpt, Part
from rulescore.render.citing.grounds import OTHERS, reading_lines, rules_behind, source_lines
from rulescore.render.comparison import AGREEMENT, comparison_document, first_to_strike, where
from rulescore.render.document import Block, Document, Paragraph, section
from rulescore.render.narration import assumptions, fight_document, hit_points
from rulescore.render.notes import edition, editions, rules_section, systems_of
from rulescore.session.outlook import Outlook
from rulescore.session.play import Script
from rulescore.sources.rule import Rule
from rulescore.systems import registry

_DOUBTS = {
    "unordered": "(The rules do not order this against the last.) ",
    "conflict": "(The rules conflict on ordering this against the last.) ",
}
_FATES = {"blocked": "blocked but kept", "unfinished": "not yet finished"}


def fight_excerpt(script: Script, fight: Fight) -> Excerpt:
    system, systems = script.system, systems_of(fight, script.system)
    summary = summarise(script.encounter, fight, script.commands)
    answer = _answer(summary)
    if fight.over:
        answer.append(f"Left standing: {fight.winner or 'nobody'}.")
    elif fight.waiting_for and not fight.rounds[-1].events:
        answer.append(f"{_round_name(fight.rounds[-1].number)} is still to be played.")
    elif fight.waiting_for:
        answer.append(
            f"Play stops part-way through {_round_name(fight.rounds[-1].number).lower()}."
        )
    after = f"Hit points at the end: {hit_points(fight.rounds[-1].after)}."
    parts = [
        Part("", [f"Rules: {editions(systems)}.", *answer, after], share=6),
        Part("What happens", [*_moments(fight)], share=3),
        Part(
            "Readings",
            [line for each in systems for line in reading_lines(each, fight.readings)],
            share=2,
        ),
        Part("Assumptions", assumptions(fight)),
        Part("Sources", source_lines(_decisive_first(summary, system)), share=2),
    ]
    whole = _opened_with(fight_document(fight, system), Paragraph(" ".join(answer)))
    return Excerpt(fight.title or "A fight", whole, parts, "Replay it")


def comparison_excerpt(encounter: Encounter, comparison: Comparison) -> Excerpt:
    pairs = [(registry.system(each.system), each) for each in comparison.systems]
    side_by_side = len(pairs) == 2
    readings = _comparison_readings(pairs)
    noted = {note: None for _, each in pairs for note in each.fight.assumptions}
    cast = cast_lines(encounter)
    whole = _opened_with(comparison_document(comparison), *section("The fight", cast))
    if side_by_side:
        lead = [where(comparison.parting) if comparison.parting else AGREEMENT]
        answers = [f"{edition(system)}: {' '.join(_answer(each))}" for system, each in pairs]
        rules = [*_blamed(comparison)]
        rules += [rule for system, each in pairs for rule in _decisive_first(each, system)]
    else:
        lead, answers = [], _grouped(pairs)
        rules = [rule for system, each in pairs for rule in _decisive(each, system)]
        whole += *section("Readings", readings), *rules_section([*dict.fromkeys(rules)])
    branches = comparison.parting.branches if comparison.parting else ()
    partings = [
        " ".join(filter(None, (f"{registry.system(each.system).name}:", each.because, each.text)))
        for each in branches
    ]
    parts = [
        Part("", ["One fight, with the same luck under each system.", *lead], share=6),
        Part("Results", answers, share=6),
        Part("Where they part", partings, share=3),
        Part("The fight", cast),
        Part("Readings", readings),
        Part("Assumptions", [*noted]),
        Part("Sources", source_lines(rules), share=2),
    ]
    return Excerpt(comparison.title or "A fight", whole, parts, "Replay it")


def odds_excerpt(outlook: Outlook, odds: Odds, asked: str) -> Excerpt:
    encounter, system = outlook.encounter, outlook.system
    likeliest = sorted(odds.outcomes, key=lambda each: -odds.outcomes[each])
    chances = [
        f"{odds.labels[each]}: {percentage(odds.outcomes[each])} ({precisely(odds, each)})."
        for each in (odds.outcomes if "yes" in odds.outcomes else likeliest)
        if odds.outcomes[each] or "yes" in odds.outcomes
    ]
    rules, cast = rules_behind(system, odds.readings, asked), cast_lines(_as_it_stands(outlook))
    others = [OTHERS] if len(odds.readings) < len(system.disputes) else []
    parts = [
        Part("", [f"Rules: {edition(system)}.", certainty(odds)], share=6),
        Part("Answer", chances, share=4),
        Part("The fight", cast, share=2),
        Part("Readings", [*reading_lines(system, odds.readings), *others], share=2),
        Part("Assumptions", odds.assumptions),
        Part("Sources", source_lines(rules), share=2),
    ]
    whole = [
        *odds_document(odds, system, encounter.title),
        *map(Paragraph, others),
        *section("The fight", cast),
        *rules_section(rules),
    ]
    return Excerpt(odds.question, whole, parts, "Check it")


def _as_it_stands(outlook: Outlook) -> Encounter:
    """For describing odds from the present, which rest on present hit points and intents."""
    if not (present := outlook.present):
        return outlook.encounter
    now = zip(outlook.encounter.combatants, present.state.statuses, present.hit_points, strict=True)
    everyone = tuple(
        replace(
            who,
            hp=0 if status.out not in (None, "absent") else hp,
            plan={1: status.intent},
            group=f"{who.group} {hp} {status}",
        )
        for who, status, hp in now
    )
    return replace(outlook.encounter, combatants=everyone)


def _opened_with(document: Document, *blocks: Block) -> list[Block]:
    """After the title and the line under it."""
    return [*document[:2], *blocks, *document[2:]]


def _answer(summary: Summary) -> list[str]:
    return [
        f"First to strike: {first_to_strike(summary.order)}.",
        *(
            f"{each.caster}'s spell is {_FATES.get(each.fate, each.fate)}."
            for each in summary.spells
        ),
    ]


def _grouped(pairs: Sequence[tuple[System, Summary]]) -> list[str]:
    alike: dict[str, list[str]] = {}
    for system, summary in pairs:
        alike.setdefault(" ".join(_answer(summary)), []).append(system.name)
    return [f"{answer} Under: {', '.join(names)}." for answer, names in alike.items()]


def _comparison_readings(pairs: Sequence[tuple[System, Summary]]) -> list[str]:
    switched: list[str] = []
    usual: list[str] = []
    for system, summary in pairs:
        for dispute in system.disputes:
            if chosen := summary.fight.readings.get(dispute.id):
                lines = usual if chosen == system.default(dispute) else switched
                lines += reading_lines(system, {dispute.id: chosen}, named=True)
    if len(pairs) == 2:
        return switched + usual
    return [*switched, OTHERS]


def _round_name(number: int) -> str:
    return f"Round {number}" if number else "Surprise"


def _moments(fight: Fight) -> Iterator[str]:
    for round_ in fight.rounds:
        opening = f"{_round_name(round_.number)}. " if len(fight.rounds) > 1 else ""
        for moment in round_.moments:
            together = "At the same moment: " if moment.simultaneous else ""
            told = " ".join(event.text for event in moment.events)
            yield f"{opening}{_DOUBTS.get(moment.follows, '')}{together}{told}"
            opening = ""


def _decisive(summary: Summary, system: System) -> list[Rule]:
    """The rules that settled each spell, and the one that first set an order."""
    events = summary.fight.events
    ordering = [each.rule for each in events if each.kind in ("initiative", "order")]
    ids = [*(each.rule for each in summary.spells), *(ordering or [e.rule for e in events])[:1]]
    return _rules(systems_of(summary.fight, system), ids)


def _decisive_first(summary: Summary, system: System) -> list[Rule]:
    cited = _rules(
        systems_of(summary.fight, system), [event.rule for event in summary.fight.events]
    )
    return [*dict.fromkeys(_decisive(summary, system) + cited)]


def _blamed(comparison: Comparison) -> Iterator[Rule]:
    for each in comparison.parting.branches if comparison.parting else ():
        yield from _rules([registry.system(each.system)], [each.rule])


def _rules(systems: Sequence[System], ids: Sequence[str | None]) -> list[Rule]:
    known = {rule.id: rule for each in systems for rule in each.rules}
    return [known[each] for each in dict.fromkeys(ids) if each]
