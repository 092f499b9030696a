"""A `<rules-round>` as the tests use it, and the same fight in CPython to compare it with."""

import json

import msgspec
from playwright.sync_api import expect

import rulescore

SYSTEMS = [each.id for each in rulescore.systems()]


def cpython_fight(setup):
    """The fight, as JSON data, by way of the public API."""
    options = {key: value for key, value in setup.items() if key not in ("system", "encounter")}
    fight = rulescore.play(rulescore.encounter(**setup["encounter"]), setup["system"], **options)
    return json.loads(msgspec.json.encode(fight))


def events(fight):
    moments = (moment for round_ in fight["rounds"] for moment in round_["moments"])
    return [event for moment in moments for event in moment["events"]]


class Widget:
    """The first on the page."""

    def __init__(self, page):
        self.page = page
        self.element = page.locator("rules-round").first
        self.sentences = self.element.locator(".sentence")
        self.status = self.element.get_by_role("status")
        self.examples = json.loads(self.element.get_attribute("data-setups"))

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def die(self, label):
        return self.element.get_by_role("spinbutton", name=label, exact=True)

    def expect_state(self, state):
        expect(self.element).to_have_attribute("state", state)

    def expect_shows(self, fight):
        expect(self.sentences).to_have_text([event["text"] for event in events(fight)])
        expect(self.element.locator("figure svg:visible").first).to_be_visible()

    def listen(self):
        self.element.evaluate(
            """(widget) => {
                delete window.played;
                const keep = ({ detail }) => (window.played = JSON.stringify(detail));
                widget.addEventListener("played", keep, { once: true });
            }"""
        )

    def result(self):
        """The set-up and fight played since `listen`, which must be CPython's, and on show."""
        played = json.loads(self.page.wait_for_function("window.played").json_value())
        assert played["fight"] == cpython_fight(played["setup"])
        self.expect_shows(played["fight"])
        return played["setup"], played["fight"]

    def press(self, name):
        self.listen()
        self.button(name).click()
        return self.result()

    def type_die(self, label, value):
        self.listen()
        self.die(label).fill(str(value))
        self.die(label).press("Enter")
        return self.result()

    def choose(self, menu, option):
        self.listen()
        self.element.locator(f'select[name="{menu}"]').select_option(option)
        return self.result()


def visit(page, address):
    page.goto(address)
    return Widget(page)


def follow(page, link):
    """Clicks a link, and waits for the page that replaces this one."""
    old = page.locator("article").element_handle()
    link.click()
    page.wait_for_function("(old) => !old.isConnected", arg=old)
    return Widget(page)


def menu_link(page, system):
    """Opens the folds that hold it."""
    link = page.locator(f'#menu a[href$="/{system}/"]')
    page.locator("#menu details", has=page.locator(f'a[href$="/{system}/"]')).evaluate_all(
        "(folds) => folds.forEach((each) => (each.open = true))"
    )
    return link
