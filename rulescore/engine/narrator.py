"""Collects what is told at the table into rounds. Odds are worked out without one."""

from msgspec.structs import force_setattr

from rulescore.engine.record import Record
from rulescore.model.timeline import (
    Answer,
    Event,
    Follows,
    Moment,
    Place,
    Relation,
    Round,
    Slot,
    Standing,
    Timing,
)


class Narrator:
    def __init__(self) -> None:
        self.rounds: list[Round] = []
        self.assumptions: dict[str, None] = {}
        self.records: dict[int, Record] = {}
        """By the number of the round."""
        self.begin_round(0)

    def begin_round(self, number: int) -> None:
        self._number = number
        self._clock: list[Slot] = []
        self._moments: list[Moment] = []
        self._heading = Moment(label="Start" if number else "Surprise", slot=None, events=())
        self._ended = 0
        self.events: list[Event] = []
        self.relations: list[Relation] = []
        self._timings: dict[Timing, dict[Timing, None]] = {}
        self.record = self.records[number] = Record()

    def keep_order(self) -> None:
        """The last round's initiative stands."""
        if earlier := self.records.get(self._number - 1):
            self.record.keep_order_of(earlier)

    @property
    def told(self) -> int:
        """How many events this round has had."""
        return self._ended + len(self.events)

    @property
    def label(self) -> str:
        """That of the moment under way."""
        return self._heading.label

    def has_told_of(self, name: str) -> bool:
        """Whether it has done anything on this round's clock."""
        ended = (
            each for moment in self._moments if moment.slot is not None for each in moment.events
        )
        return any(each.actor == name for each in (*self.events, *ended))

    def add_to_last_of(self, name: str, answers: tuple[Answer, ...]) -> None:
        """For answers that lead to nothing worth telling."""
        own = [each for each in self.events if each.actor == name] or self.events
        # In place, as the record knows the event.
        force_setattr(own[-1], "answers", own[-1].answers + answers)

    def set_against(self, act: Timing, *others: Timing) -> None:
        self._timings.setdefault(act, {}).update(dict.fromkeys(others))

    def begin_moment(self, slot: Slot | None, follows: Follows) -> None:
        self._end_moment()
        if not self._clock or (slot and slot != self._clock[-1]):
            self._clock.append(slot or Slot(""))
        self.record.moment += 1
        self.record.slot = self._clock[-1]
        self._heading = Moment(
            label=self._clock[-1].label, slot=len(self._clock) - 1, follows=follows, events=()
        )

    def _end_moment(self) -> None:
        if self.events:
            heading = self._heading
            self._moments.append(
                Moment(
                    label=heading.label,
                    slot=heading.slot,
                    follows=heading.follows,
                    events=tuple(self.events),
                )
            )
            self._ended += len(self.events)
            self.events = []

    def end_round(
        self,
        system: str,
        after: tuple[Standing, ...],
        order: tuple[Place, ...],
        *,
        unfinished: bool,
    ) -> None:
        self._end_moment()
        if self._number or self._moments or unfinished:
            self.rounds.append(
                Round(
                    number=self._number,
                    system=system,
                    clock=tuple(self._clock),
                    moments=tuple(self._moments),
                    relations=tuple(self.relations),
                    timings=tuple((act, *others) for act, others in self._timings.items()),
                    after=after,
                    order=order,
                )
            )
