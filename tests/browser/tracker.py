"""`<rules-table>` as the tests use it."""

import json

from playwright.sync_api import expect

KEY = "who-strikes-first/table"
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True}


class Table:
    def __init__(self, page, *, wait=True):
        self.page = page
        self.sentences = page.locator("rules-table .sentence")
        page.add_init_script(
            "addEventListener('played', () => (window.plays = (window.plays ?? 0) + 1), true)"
        )
        page.goto("table/")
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
        rolls = {"#1/initiative": party, "#2/initiative": monsters, "attack": 15, "save": 20}
        while (field := self.page.locator("#asked")).count():
            address = field.get_attribute("data-for")
            field.fill(str(next((roll for key, roll in rolls.items() if key in address), 1)))
            self.playing(lambda field=field: field.press("Enter"))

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
