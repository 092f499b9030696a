"""Which reading of each dispute is in use, and which the rules have had to consult."""

from collections.abc import Callable, Mapping

from rulescore.sources.dispute import Dispute


class Readings:
    def __init__(self, default: Callable[[Dispute], str], rulings: Mapping[str, str]) -> None:
        self.default = default
        self.rulings = dict(rulings)
        self.consulted: dict[str, str] = {}

    def of(self, dispute: Dispute) -> str:
        in_use = self.rulings.get(dispute.id) or self.default(dispute)
        self.consulted[dispute.id] = in_use
        return in_use
