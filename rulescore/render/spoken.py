"""A result in a few sentences, for a screen reader to announce. The page holds the rest."""

from collections import Counter
from collections.abc import Sequence

from rulescore.analysis.comparison.summary import Comparison, striking_order
from rulescore.model.timeline import Fight
from rulescore.render.comparison import AGREEMENT, first_to_strike, where
from rulescore.render.html.fight import ending
from rulescore.render.narration import round_name
from rulescore.systems import registry

_AT_MOST = 3
_OUTCOMES = {
    "spell": "casts the spell",
    "spell_lost": "loses the spell",
    "spell_blocked": "cannot cast",
    "down": "is down",
}


def spoken_fight(fight: Fight) -> str:
    """Its latest round: who strikes first, and what comes of it."""
    round_ = fight.rounds[-1]
    first = first_to_strike(striking_order([round_]))
    hits = sum(bool(each.hit) for each in round_.events if each.kind == "attack")
    outcomes = [
        f"{each.actor} {_OUTCOMES[each.kind]}." for each in round_.events if each.kind in _OUTCOMES
    ]
    opening = f"{round_name(round_)}. First to strike: {first}. Hits: {hits}."
    return " ".join((opening, *few(outcomes), ending(fight))).strip()


def spoken_comparison(comparison: Comparison) -> str:
    summaries = comparison.systems
    firsts = [first_to_strike(each.order) for each in summaries]
    if len(summaries) != 2:
        counts = [f"{who} under {n}." for who, n in Counter(firsts).most_common()]
        return " ".join((f"First to strike, of {len(summaries)} systems:", *few(counts)))
    latest = max((each.fight.rounds[-1] for each in summaries), key=lambda round_: round_.number)
    return " ".join(
        (
            f"{round_name(latest)}.",
            where(comparison.parting) if comparison.parting else AGREEMENT,
            *(
                f"First to strike in {registry.system(each.system).name}: {who}."
                for each, who in zip(summaries, firsts, strict=True)
            ),
        )
    )


def few(sentences: Sequence[str]) -> list[str]:
    left = len(sentences) - _AT_MOST
    return [*sentences[:_AT_MOST], f"And {left:,} more."] if left > 1 else list(sentences)
