"""Odds being worked out. The panel, Cite and a link all push the same work along."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from time import monotonic

from rulescore.analysis.odds.budget import Job
from rulescore.analysis.odds.enquiry import Enquiry, Odds
from rulescore.analysis.odds.grid import DiceGrid, dice_grid
from rulescore.analysis.odds.rivals import with_rivals
from rulescore.model.errors import InputError

_KEPT = 4
_A_CROWD = 7
_FEWEST_SHOWN = 5
"""Fights, in a first estimate."""

# In seconds. The clock settles only what is shown meanwhile, and never the result.
_HEAD_START = 0.22
"""For counting, so that a quick answer has no estimate before it."""
_FIRST_LOOK = 0.07
_LONG_COUNT = 1.0
"""After this, counting and playing share the time."""
_REDRAW = 0.3


class Count:
    """One question under each of some systems: first all their odds, and then the rivals."""

    def __init__(
        self,
        enquiries: Sequence[Enquiry],
        *,
        with_grid: bool,
        trials: int | None,
        cited: Mapping[str, int],
    ) -> None:
        """A system in `cited` is estimated from so many fights, with no attempt at counting."""
        self.asked = [(each.outlook, each.question) for each in enquiries]
        self.extent = trials, cited
        self.grid: DiceGrid | None = None
        self.counted = self.argued = False
        self.enquiries, self._in_hand = enquiries, enquiries[0]
        self._found: dict[Enquiry, Odds] = {}
        self._done = self._rivals_tried = 0
        self._error: InputError | None = None
        self._steps = self._work(with_grid)

    def go_on_from(self, earlier: "Count") -> None:
        """The same question, asked of another number of fights."""
        self.enquiries, self._in_hand = earlier.enquiries, earlier.enquiries[0]
        self._found, self.grid = dict(earlier._found), earlier.grid
        self._rivals_tried = sum(each.rivals_tried for each in self.enquiries)

    @property
    def odds(self) -> list[Odds]:
        """Until it is `counted`, some may be missing, and any estimate may be a first one."""
        return [*self._found.values()]

    @property
    def progress(self) -> float:
        if self.counted:
            readings = sum(
                len(dispute.readings) - 1
                for enquiry, odds in self._found.items()
                for dispute in enquiry.system.disputes
                if dispute.id in odds.readings
            )
            tried = sum(each.rivals_tried for each in self.enquiries) - self._rivals_tried
            return tried / (readings + 1)
        return min((self._done + self._in_hand.progress) / len(self.asked), 1)

    @property
    def doing(self) -> str:
        if self.counted:
            return "Trying the other readings…"
        if not self._in_hand.estimating:
            return "Counting every way…"
        trials = self.extent[0]
        return f"Playing {trials:,} fights…" if trials else "Too many to count. Estimating…"

    def finish(self, *, rivals: bool = True) -> Job[None]:
        while not (self.argued if rivals else self.counted):
            if self._error:
                raise self._error
            try:
                next(self._steps, None)
            except InputError as error:
                self._error = error
            except Exception:
                # Such as a failed download. Asking again must start afresh.
                _counts.clear()
                raise
            yield

    def _work(self, with_grid: bool) -> Job[None]:
        trials, cited = self.extent
        for enquiry in self.enquiries:
            self._in_hand, known = enquiry, self._found.get(enquiry)
            enquiry.rest()
            if enquiry.system.id in cited:
                self._found[enquiry] = yield from enquiry.estimate(cited[enquiry.system.id])
                self.grid = None
            elif not (known and known.exact):
                odds = yield from self._with_estimates_meanwhile(enquiry, trials)
                self._found[enquiry] = odds
                if with_grid and odds.exact:
                    self.grid = yield from dice_grid(enquiry)
            enquiry.rest()
            self._done += 1
            yield
        self.counted = True
        yield
        for enquiry, odds in self._found.items():
            # Each rival of an estimate takes seconds, which is too long for a whole chart.
            if odds.rivals is None and (odds.exact or len(self.asked) <= 2):
                self._found[enquiry] = yield from with_rivals(enquiry, odds)
        self.argued = True

    def _with_estimates_meanwhile(self, enquiry: Enquiry, trials: int | None) -> Job[Odds]:
        """The fights that it plays are the first of those that an estimate would need anyway."""
        job, sample = enquiry.odds(trials), enquiry.sample
        playing = shown_at = 0.0
        # Such a count is all but hopeless, and its first step alone may take a second.
        crowded = enquiry.question.rounds is None and len(enquiry.encounter.combatants) >= _A_CROWD
        counting = _LONG_COUNT + _HEAD_START if crowded else 0.0
        shown = len(sample.outcomes)
        while True:
            began = monotonic()
            share = _FIRST_LOOK + max(counting - _LONG_COUNT, 0) if shown else counting
            wanted = counting > _HEAD_START and playing < share
            if wanted and not (enquiry.estimating or sample.has(trials) or sample.error):
                # A fight too long to play may yet be counted.
                with suppress(InputError):
                    sample.play_on()
                playing += monotonic() - began
            else:
                try:
                    next(job)
                except StopIteration as done:
                    odds: Odds = done.value
                    return odds
                if enquiry.estimating:
                    playing += monotonic() - began
                else:
                    counting += monotonic() - began
            played = len(sample.outcomes)
            due = playing > (shown_at + _REDRAW if shown_at else _FIRST_LOOK) or sample.has(trials)
            due |= played >= 2 * shown > 0
            if due and played > shown and played >= _FEWEST_SHOWN:
                self._found[enquiry] = enquiry.estimate_from(sample.outcomes)
                shown, shown_at = played, playing
            yield


_counts: dict[bytes, Count] = {}


def remembered(key: bytes, fresh: Count) -> Count:
    count = _counts.pop(key, fresh)
    if count.extent != fresh.extent:
        fresh.go_on_from(count)
        count = fresh
    _counts[key] = count
    for old in [*_counts][:-1]:
        # An unfinished one holds all its states.
        if len(_counts) > _KEPT or not _counts[old].counted:
            del _counts[old]
    return count
