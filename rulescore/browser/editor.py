"""`<rules-editor>`: changing who is in a fight."""

from msgspec import Struct

from rulescore.api import encounter
from rulescore.browser.request import Request
from rulescore.model.errors import InputError
from rulescore.render.html.editor import EditorForm
from rulescore.session.editing import Draft, Edit
from rulescore.session.setup import Setup
from rulescore.systems import registry


class Edited(Struct, frozen=True):
    html: str
    setup: Setup
    """With a mistake in it, it is kept as a draft and not played."""
    valid: bool


class EditRequest(Request, tag="edit"):
    systems: list[str] | None = None
    """Whose fields to show; if none, every system's."""
    edit: Edit | None = None
    arrives: int = 1

    def reply(self) -> Edited:
        draft, error = Draft(self.setup, registry.vocabulary()), None
        if self.edit:
            draft.apply(self.edit, self.arrives)
        try:
            encounter(**draft.setup.encounter)
        except InputError as found:
            error = found
        systems = [*map(registry.system, self.systems)] if self.systems else registry.all_systems()
        return Edited(str(EditorForm(draft, systems, error).html()), draft.setup, error is None)
