"""What every request has in common."""

from msgspec import Struct

from rulescore.session.setup import Setup


class Request(Struct, forbid_unknown_fields=True, tag_field="kind"):
    """Each kind has a `reply` method. The site build calls it too."""

    setup: Setup
    root: str
    """The way to the top of the site, for links."""
