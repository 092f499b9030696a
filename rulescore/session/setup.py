"""Everything that decides a fight, as plain data."""

from rulescore.model.saved import SavedPlay


class Setup(SavedPlay, frozen=True, kw_only=True):
    """What a widget keeps, and a link holds."""

    encounter: dict[str, object]
    rulings: dict[str, str] = {}  # noqa: RUF012 - msgspec copies it
