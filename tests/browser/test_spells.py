"""Catalogues of spells are fetched when a fight needs them, and can be fetched again."""

from playwright.sync_api import expect

from tests.browser.sites import local_only
from tests.browser.tracker import PHONE, by_blows

pytestmark = local_only


def test_a_spell_declared_without_a_connection_waits_and_is_then_cast(new_page):
    page, fetched = new_page(**PHONE), []
    page.context.on("request", lambda request: fetched.append(request.url.rsplit("/")[-1]))
    table = by_blows(page)
    table.edition("osric2")
    assert [each for each in fetched if each.endswith(".tsv")] == []

    row = page.locator(".declaration").first
    row.locator("[name=action]").select_option("cast")
    row.locator("[name=spell]").fill("Faerie Fire")
    expect(page.locator('datalist option[value="faerie fire"]')).to_have_count(1)

    page.context.route("**/*.tsv", lambda route: route.abort())
    table.button("Declare").press("Enter")
    status = page.locator("rules-table .status").first
    expect(status).to_contain_text("Some rules or spells could not be downloaded")
    assert len(table.kept()["waiting"]) == 1

    page.context.unroute("**/*.tsv")
    table.playing(page.locator("rules-table [name=retry]").click)
    expect(status).to_be_empty()
    table.press("Roll the rest of the round")
    assert "faerie fire" in " ".join(table.told())
    assert {each for each in fetched if each.endswith(".tsv")} == {"names.tsv", "osric2.tsv"}
    assert sum(each.url.endswith("/worker.js") for each in page.workers) == 1


def test_a_refused_spell_is_told_by_the_button_and_loses_no_declaration(new_page):
    page = new_page(**PHONE)
    table = by_blows(page)
    table.edition("adnd1")
    table.button("Done").click()
    for who, spell in (("Hero", "web"), ("Monster", "rot of ages")):
        page.get_by_label(f"{who}: action").select_option("cast")
        page.get_by_label(f"{who}: spell").fill(spell)
    refusal = page.locator(".question .refusal")
    for button in ("Declare", "Roll the rest of the round"):
        table.button(button).press("Enter")
        expect(refusal).to_contain_text("rot of ages")
        table.settled()
    expect(refusal).to_be_in_viewport()
    assert table.told() == []

    page.reload()
    expect(page.get_by_label("Hero: spell")).to_have_value("web")
    page.get_by_label("Monster: spell").fill("rot of ages (3 segments)")
    table.press("Declare")
    assert table.told() == [
        "Hero declares web (2 segments).",
        "Monster declares rot of ages (3 segments).",
    ]
