"""What every fence has in common."""

from msgspec import Struct

from rulescore.render.markup import Markup


class Fence(Struct, forbid_unknown_fields=True):
    """Its fields are the keys of the fence's TOML body."""

    def html(self, root: str) -> Markup:
        raise NotImplementedError
