"""Which reading of each dispute is in use, and which the rules have had to consult."""

from collections.abc import Mapping

from rulescore.sources.dispute import Dispute


class Readings:
    def __init__(self, defaults: Mapping[Dispute, str], rulings: Mapping[str, str]) -> None:
        """`defaults` are a system's, where they differ from the dispute's own."""
        self._defaults = defaults
        self._rulings = rulings
        self.consulted: dict[str, str] = {}

    def of(self, dispute: Dispute) -> str:
        in_use = self._rulings.get(dispute.id) or self._defaults.get(dispute, dispute.default)
        self.consulted[dispute.id] = in_use
        return in_use
