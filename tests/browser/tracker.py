"""`<rules-table>` as the tests use it."""

import json

from playwright.sync_api import expect

KEY = "who-strikes-first/table"
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True}
_COUNT_PLAYS = """addEventListener("played", ({ detail }) => {
    window.plays = (window.plays ?? 0) + 1;
    window.fight = detail.fight;
}, true)"""


def by_blows(page):
    """A table that plays out every blow between the two stand-ins, with its editor open."""
    pair = [{"name": "Hero", "side": "party"}, {"name": "Monster", "side": "monsters"}]
    present = {"system": "adnd1", "ask": True, "encounter": {"combatant": pair}}
    table = Table(
        stored(page, json.dumps({"format": 2, "past": [], "present": present, "future": []}))
    )
    table.unfold("Edit details")
    expect(page.locator(".combatant").first).to_be_visible()
    return table


def stored(page, text):
    """Leaves it in the browser, as an earlier visit would have."""
    page.goto("licences/")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    return page


class Table:
    def __init__(self, page, *, wait=True, already_there=False):
        self.page = page
        self.sentences = page.locator("rules-table .sentence")
        page.add_init_script(_COUNT_PLAYS)
        page.evaluate(_COUNT_PLAYS) if already_there else page.goto("table/")
        if wait:
            expect(page.locator("rules-table")).to_have_attribute("state", "live")
            self.settled()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def playing(self, do):
        plays = self.page.evaluate("window.plays ?? 0")
        do()
        self.page.wait_for_function("(plays) => window.plays > plays", arg=plays)
        self.settled()

    def press(self, name):
        # By keyboard, as two quick taps on one spot count as one.
        self.playing(lambda: self.button(name).first.press("Enter"))

    def set(self, at, **fields):
        fold = self.page.locator(".combatant").nth(at)
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
        for key, value in fields.items():
            field = fold.locator(f'[name^="set:"][name$=":{key}"]')
            if field.evaluate("(field) => field.tagName") == "SELECT":
                self.playing(lambda field=field, value=value: field.select_option(value))
            else:
                field.fill(str(value))
                self.playing(field.blur)

    def type_round(self, party, monsters):
        """Declares as before, then types every die: 15 to hit, 1 for damage, 20 to save."""
        self.press("Declare")
        self.tap_dice(party, monsters)
        rolls = {"attack": 15, "save": 20}
        while (field := self.page.locator("#asked")).count():
            address = field.get_attribute("data-for")
            field.fill(str(next((roll for key, roll in rolls.items() if key in address), 1)))
            self.playing(lambda field=field: field.press("Enter"))

    def tap_dice(self, *faces):
        """For each side in turn that has yet to roll."""
        for face in faces:
            row = self.page.locator(".throw:not(:has([aria-pressed=true]))").first
            self.playing(lambda row=row, face=face: row.locator(f'[value="{face}"]').press("Enter"))

    def hit_points(self):
        return self.page.locator("rules-table .standings").inner_text().split("\n")

    def told(self):
        return self.sentences.all_text_contents()

    def kept(self):
        return json.loads(self.page.evaluate("(key) => localStorage.getItem(key)", KEY))

    def settled(self):
        """Waits until Python has taken in, and the page shows, all that was entered."""
        self.page.wait_for_function(
            """(key) => !JSON.parse(localStorage.getItem(key))?.waiting?.length
                && document.querySelector("rules-table .round")
                && document.querySelector("rules-table .body").ariaBusy !== 'true'
                && !document.querySelector("details[open] > .sheet[aria-busy=true]")""",
            arg=KEY,
        )

    def edition(self, system):
        self.playing(lambda: self.page.get_by_label("Edition", exact=True).select_option(system))

    def type_die(self, value):
        self.page.locator("#asked").fill(str(value))
        self.playing(lambda: self.page.locator("#asked").press("Enter"))

    def unfold(self, name):
        summary = self.page.locator("summary", has_text=name)
        if summary.locator("..").get_attribute("open") is None:
            summary.click()
