"""The `saved` table of an encounter file."""

from typing import Annotated

from msgspec import Meta, Struct

from rulescore.model.limits import MAX_ROUNDS

Seed = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]


class SavedPlay(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a fight was played: the `saved` table of an encounter file."""

    system: str
    seed: Seed = 0
    rounds: Rounds = 1
    answers: dict[str, int | str] = {}
    ask: bool = False
    """The last round is being run by hand, and stops at its first missing answer."""

    @property
    def ask_from(self) -> int | None:
        # Surprise is run together with the first round.
        return None if not self.ask else self.rounds if self.rounds > 1 else 0
