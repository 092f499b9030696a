"""Comparisons and odds as a reader meets them."""

from playwright.sync_api import expect

import rulescore
from tests.browser.sites import local_only
from tests.browser.tracker import by_blows

pytestmark = local_only


def test_the_home_page_has_the_chart_and_a_die_changes_it(page):
    page.goto("./#under-every-edition")
    chart = page.locator("rules-compare")
    chart.get_by_label("Example").select_option(label="The mage and the archer")
    expect(chart.locator(".cast")).to_contain_text("Goblin")
    expect(chart.locator("tbody tr")).to_have_count(len(rulescore.systems()))
    cook = chart.locator("tr", has_text="Cook/Marsh")
    expect(cook).to_contain_text("lost")
    for name in ("AD&D 2nd edition", "D&D 5th edition"):
        row = chart.locator("tr", has=page.get_by_role("link", name=name, exact=True))
        expect(row.locator("b").first).to_have_text("Goblin")
    chart.get_by_label("Goblin attack").first.fill("3")
    page.keyboard.press("Enter")
    expect(cook).to_contain_text("✓ cast")
    (winner := chart.get_by_label("Initiative goes to")).select_option("party")
    expect(cook.locator("b").first).to_have_text("Mira")
    chart.get_by_text("All the dice").click()
    chart.locator("[name='answer:cook:1/#1/initiative/1']").fill("1")
    page.keyboard.press("Enter")
    expect(winner).to_have_value("")
    expect(chart.locator("tr", has_text="Moldvay").locator("b").first).to_have_text("Mira")


def test_a_comparison_keeps_its_dice_title_and_question_through_rolls_and_edits(page):
    page.goto("compare/")
    widget = page.locator("rules-compare").first
    expect(widget).to_have_attribute("state", "live")
    widget.get_by_role("button", name="Roll", exact=True).click()
    expect(widget.get_by_label("Goblin attack")).to_be_visible()
    widget.get_by_text("Odds", exact=True).click()
    widget.get_by_label("Question").select_option(
        label="Is Goblin put out of the fight in the first round?"
    )
    widget.get_by_text("Edit the fight").click()
    widget.locator("[name='set::title']").fill("At the ford")
    page.keyboard.press("Tab")
    expect(widget.get_by_label("Example").locator(":checked")).to_have_text("At the ford")
    widget.locator(".combatant > summary").last.click()
    widget.locator("[name='set:c2:name']").fill("Snag")
    page.keyboard.press("Tab")
    expect(widget.get_by_label("Question").locator(":checked")).to_contain_text("Is Snag put out")


def test_a_comparison_has_odds_under_both_and_runs_at_the_table_under_either(page):
    page.goto("compare/")
    widget = page.locator("rules-compare").first
    widget.get_by_label("Initiative goes to").select_option("")
    widget.get_by_label("Second system").select_option("adnd2")
    widget.get_by_text("Odds", exact=True).click()
    # The goblin hits half the time, and wins 15 rolls in 36 or 45 in 100.
    expect(widget.locator(".result > div > .bars")).to_have_text(["Yes20.8%5/24", "Yes22.5%9/40"])
    widget.get_by_text("Edit the fight").click()
    widget.get_by_label("Edition to run it under").select_option(index=1)
    widget.get_by_role("button", name="Run this fight at the table").click()
    expect(page.get_by_label("Edition", exact=True)).to_have_value("adnd2")


def test_a_newcomer_reaches_the_wizards_odds_in_one_click(page):
    page.goto("./")
    page.locator("article").get_by_role("link", name="how often the wizard loses").click()
    expect(page.locator("h1")).to_contain_text("How often does my wizard lose the spell")


def test_any_two_systems_show_where_they_part(page):
    page.goto("compare/")
    widget = page.locator("rules-compare").first
    widget.get_by_label("Second system").select_option("moldvay")
    expect(widget.locator(".column .title")).to_have_text(["Cook/Marsh Expert", "Moldvay Basic"])
    expect(widget.locator(".parting").first).to_contain_text("Rule: Spoiled spells")


def test_odds_come_as_a_fraction_and_a_cell_replays_its_round(page):
    page.goto("./")
    widget = page.locator("rules-round").first
    widget.get_by_text("Odds", exact=True).click()
    expect(widget.locator(".bars tr").first).to_have_text("Yes20.8%5/24")
    expect(widget.locator(".dice-grid button")).to_have_count(36)
    widget.get_by_role("button", name="party 6, goblins 3").click()
    expect(widget.locator(".steps")).to_contain_text("Initiative: party 6, goblins 3.")


def test_long_work_shows_progress_leaves_the_page_live_and_can_be_cancelled(page):
    by_blows(page)
    for at in (0, 1):
        page.locator(".combatant > summary").nth(at).click()
        page.locator('[name$=":count"]').nth(at).fill("12")
        page.keyboard.press("Tab")
    expect(page.locator(".standings")).to_contain_text("Monster 12")
    odds = page.locator("rules-odds")
    odds.get_by_text("Odds", exact=True).click()
    odds.get_by_label("Question").select_option(label="Party: left standing at the end?")
    expect(odds.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Declare").click()
    expect(page.locator(".throws")).to_be_visible()
    expect(odds.locator(".result")).to_contain_text("This is an estimate")
    odds.get_by_role("button", name="Cancel").click()
    expect(odds.locator(".result")).to_contain_text("Cancelled")
    expect(odds.get_by_role("progressbar")).to_be_hidden()
    page.get_by_role("button", name="Roll the rest of the round").click()
    expect(page.get_by_role("button", name="Next round")).to_be_visible()
    expect(odds.locator(".result")).to_have_attribute("aria-busy", "false")
    expect(odds.locator(".result")).to_contain_text("Cancelled")
    expect(odds.locator(".result")).to_contain_text("This is an estimate")
    expect(odds.get_by_label("Reckoned from")).to_have_value("now")
