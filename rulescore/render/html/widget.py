"""The frame that every live figure shares. The build writes it once; only its insides change."""

from collections.abc import Mapping, Sequence

import msgspec

from rulescore.render.html.controls import button, cite_button, menu
from rulescore.render.markup import Content, Markup, tag
from rulescore.render.notes import edition
from rulescore.render.titles import title_of
from rulescore.session.setup import Setup
from rulescore.systems import registry

_FROM = {"now": "From where the fight stands", "start": "From its start"}


def widget(
    element: str,
    setups: Sequence[Setup],
    byline: str,
    body: Markup,
    *panels: Markup,
    above: Content = None,
    run_under: Sequence[str] = (),
    **attributes: str | None,
) -> Markup:
    titles = [
        str(each.encounter.get("title") or title_of(each.script().encounter)) for each in setups
    ]
    examples = {str(at): title for at, title in enumerate(titles)}
    toolbar = (
        menu("example", examples, "0", aria_label="Example", autocomplete="off")
        if len(titles) > 1
        else tag("span", titles[0], class_="title"),
        cite_button(),
        button("Roll", "roll", class_="control primary"),
    )
    editions = {each: f"under {registry.system(each).name}" for each in run_under}
    under = menu("under", editions, "", aria_label="Edition to run it under") if editions else None
    run = tag("p", button("Run this fight at the table", "to-table"), under, class_="buttons")
    content = above, tag("div", body, class_="body"), panels, editor_panel("Edit the fight", run)
    restore = (
        button("Back to your fight", "own", hidden=True),
        button("Restore the example", "restore", hidden=True),
    )
    return frame(element, setups, toolbar, byline, content, restore, **attributes)


def compare_widget(
    setups: Sequence[Setup],
    systems: Sequence[str] | None,
    body: Markup,
    odds: Markup,
    own_readings: Mapping[str, Mapping[str, str]] | None = None,
    **attributes: str | None,
) -> Markup:
    pair = systems if systems and len(systems) == 2 else ()
    menus = [
        system_menu(f"system:{at}", f"{place} system", each)
        for at, (place, each) in enumerate(zip(("First", "Second"), pair, strict=False))
    ]
    return widget(
        "rules-compare",
        setups,
        "The same luck under both" if pair else "Under every edition",
        body,
        odds,
        run_under=systems or [each.id for each in registry.all_systems()],
        above=tag("div", menus, class_="fields systems control") if menus else None,
        data_systems=msgspec.json.encode(systems).decode() if systems else None,
        data_own_readings=msgspec.json.encode(own_readings).decode() if own_readings else None,
        **attributes,
    )


def frame(
    element: str,
    setups: Sequence[Setup],
    toolbar: Content,
    byline: Content,
    content: Content,
    aside: Content = None,
    **attributes: str | None,
) -> Markup:
    return tag(
        element,
        tag("div", toolbar, class_="toolbar"),
        tag(
            "p",
            tag("span", byline, class_="edition"),
            tag("span", class_="status", role="status"),
            button("Try again", "retry", hidden=True),
            aside,
            class_="byline",
        ),
        content,
        state="static",
        class_="widget",
        data_setups=msgspec.json.encode(setups).decode(),
        **attributes,
    )


def editor_panel(heading: str, below: Content) -> Markup:
    """Closed and empty."""
    return tag(
        "rules-editor",
        tag(
            "details",
            tag("summary", heading),
            tag("div", class_="sheet panel"),
            below,
            class_="fold control",
        ),
    )


def odds_panel(
    questions: Markup | None = None,
    result: Markup | None = None,
    *,
    now: bool = False,
    unfinished: bool = False,
) -> Markup:
    """Closed and empty, unless the build has already answered a question."""
    return tag(
        "rules-odds",
        tag(
            "details",
            tag("summary", "Odds"),
            tag(
                "p",
                menu("from", _FROM, "now", aria_label="Reckoned from", autocomplete="off"),
                class_="fields asking control",
            )
            if now
            else None,
            tag("div", questions, class_="menu"),
            tag(
                "p",
                tag("span", role="status"),
                tag("progress", aria_label="Work done"),
                button("Cancel", "cancel"),
                class_="working",
                hidden=True,
            ),
            tag("div", result, class_="result"),
            cite_button(text="Cite these odds"),
            class_="fold panel" if result else "fold panel control",
            open=bool(result),
        ),
        data_unfinished=unfinished,
    )


def system_menu(name: str, label: str, chosen: str) -> Markup:
    editions = {
        each.id: edition(each) for each in (*registry.all_systems(), registry.system(chosen))
    }
    return menu(name, editions, chosen, aria_label=label, autocomplete="off")
