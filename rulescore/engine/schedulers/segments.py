"""The segment clock: every act has a numbered place in the round."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulescore.engine.state import Act
from rulescore.engine.table import Table
from rulescore.model.timeline import Slot


class Timed(NamedTuple):
    tick: int
    act: Act
    within: int = 0
    """Orders acts inside one tick, lowest first. Equal ones are simultaneous."""


def segments(first: int, last: int, band: str = "Segment") -> dict[int, Slot]:
    return {tick: Slot(band, str(tick)) for tick in range(first, last + 1)}


def on_the_clock(table: Table, clock: Mapping[int, Slot], timed: Iterable[Timed]) -> None:
    """Schedules every tick of `clock`, the empty ones too. Each act must fall on one."""
    ticks: dict[int, defaultdict[int, list[Act]]] = {tick: defaultdict(list) for tick in clock}
    for tick, act, within in timed:
        ticks[tick][within].append(act)
    for tick, moments in ticks.items():
        if moments or table.narrator:
            for within in sorted(moments) or [0]:
                table.schedule(clock[tick], moments[within])
