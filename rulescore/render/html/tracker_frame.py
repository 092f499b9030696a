"""The parts of `<rules-table>` that the build writes once: its toolbar, set-up box and files."""

from rulescore.render.html.controls import button, cite_button, menu, refusal
from rulescore.render.html.widget import editor_panel, frame, odds_panel
from rulescore.render.markup import Markup, tag
from rulescore.session.setup import Setup
from rulescore.systems import registry

_MODES = {"order": "Order only: players roll attacks", "blows": "Play out every blow"}
_SHELVES = {"parties": "party", "encounters": "foes"}
_EXAMPLE = "Brand, Nim (bow), Zed casts web\n8 orcs with spears, a troll"


def tracker_widget(setup: Setup, body: Markup, root: str) -> Markup:
    editions = {each.id: each.name for each in registry.all_systems()}
    toolbar = (
        menu("system", editions, setup.system, aria_label="Edition", autocomplete="off"),
        button("Undo", "undo", class_="control", disabled=True),
        button("Redo", "redo", class_="control", disabled=True),
    )
    mode = menu("mode", _MODES, "order", aria_label="Mode", autocomplete="off", class_="control")
    new = button("New fight", "new", class_="quiet control")
    done = tag("p", button("Done", "edited", class_="primary"), class_="buttons")
    content = (
        tag("link", rel="stylesheet", href=f"{root}assets/css/tracker.css"),
        tag("noscript", tag("p", "The table needs JavaScript.")),
        _unread(),
        _set_up(root),
        editor_panel("Edit details", done),
        tag("div", body, class_="body control"),
        odds_panel(now=True),
        _files(),
        _assurance(root),
    )
    return frame("rules-table", [setup], toolbar, (mode, new), content)


def _unread() -> Markup:
    words = "Something kept in this browser could not be read. It has been set aside, unchanged."
    buttons = button("Save it to a file", "rescue"), button("Discard it", "discard")
    return tag(
        "div",
        tag("p", words),
        tag("p", buttons, class_="buttons"),
        class_="aside unread",
        hidden=True,
    )


def _set_up(root: str) -> Markup:
    box = tag(
        "form",
        tag(
            "label",
            "Names, or stat lines one to a line. ",
            tag("a", "What it reads", href=f"{root}manual/table/#setting-up"),
            for_="pasted",
        ),
        tag(
            "textarea", id="pasted", name="pasted", rows=3, placeholder=_EXAMPLE,
            data_keep="pasted", spellcheck="false", aria_label="Who is fighting",
        ),
        tag("p", refusal(), tag("button", "Add them", class_="primary"), class_="buttons"),
        name="paste",
    )  # fmt: skip
    keeping = tag(
        "details",
        tag("summary", "Keep them for another fight"),
        map(_keeping, _SHELVES, _SHELVES.values()),
        class_="panel keeping",
    )
    fold = tag(
        "details",
        tag("summary", "Add or keep combatants"),
        tag("div", map(_shelf, _SHELVES), class_="shelves"),
        box,
        keeping,
        class_="fold control",
        open=True,
    )
    return tag("div", fold, class_="set-up")


def _shelf(kind: str) -> Markup:
    """shelf.js lists what is kept."""
    return tag("div", tag("p", f"Kept {kind}", class_="when"), tag("ul"), data_shelf=kind)


def _keeping(kind: str, what: str) -> Markup:
    name = tag(
        "input", name="name", placeholder="name", required=True, maxlength=60, autocomplete="off",
        aria_label=f"Name for the {what}",
    )  # fmt: skip
    keep = tag("button", f"Keep the {what}")
    return tag("form", name, keep, refusal(), class_="buttons", data_keeps=kind)


def _assurance(root: str) -> Markup:
    """assurance.js shows the sentences that are true."""
    download = button("Download the rest", "download", class_="quiet")
    install = tag("a", "install the table", href=f"{root}manual/table/#installing")
    offline = {
        "busy": "Getting ready to work offline…",
        "ready": "Ready to work offline.",
        "lacking": ("Not ready to work offline. ", download),
    }
    storage = {
        "kept": "Your fight and parties are kept in this browser.",
        "unsure": "This browser may clear your fight and parties. Back up what matters.",
        "safari": (
            tag(
                "b", "This browser clears your fight and parties after seven days without a visit."
            ),
            " Back them up, or ",
            install,
            ".",
        ),
    }
    lines = (
        tag("p", [tag("span", it, data_if=key, hidden=key != "unsure") for key, it in line.items()])
        for line in (storage, offline)
    )
    return tag("div", lines, class_="assurance control")


def _files() -> Markup:
    return tag(
        "p",
        button("Start again", "restart"),
        button("Save to a file", "save"),
        button("Back up everything", "back-up"),
        button("Open a file", "open"),
        cite_button(),
        tag("input", type="file", name="file", accept=".toml,.json,.txt", hidden=True),
        class_="buttons control",
    )
