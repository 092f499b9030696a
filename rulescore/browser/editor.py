"""`<rules-editor>`: changing who is in a fight."""

from msgspec import Struct

from rulescore.browser.request import Request
from rulescore.render.html.editor import EditorForm
from rulescore.session.editing import Draft, Edit
from rulescore.session.editions import edition_of
from rulescore.session.revising import Mistake, edited
from rulescore.session.setup import Setup
from rulescore.session.steps import editor_for
from rulescore.systems import registry


class Edited(Struct, frozen=True):
    setup: Setup
    mistakes: list[Mistake]


class EditRequest(Request, tag="edit"):
    """Changes the fight from its start. The table has a step for this instead."""

    edit: Edit
    refused: tuple[Edit, ...] = ()

    def reply(self) -> Edited:
        return Edited(*edited(self.setup, (*self.refused, self.edit)))


class Form(Struct, frozen=True):
    html: str


class FormRequest(Request, tag="form"):
    systems: tuple[str, ...] | None = None
    """Whose fields to show: these, or if none every system's. The table's is its own."""
    mistakes: tuple[Mistake, ...] = ()
    at_the_table: bool = False

    def reply(self) -> Form:
        self.setup.script()
        sheet = editor_for(self.setup) if self.at_the_table else Draft(self.setup)
        ids = (edition_of(self.setup),) if self.at_the_table else self.systems
        systems = [*map(registry.system, ids)] if ids else registry.all_systems()
        return Form(str(EditorForm(sheet, systems, self.mistakes).html()))
