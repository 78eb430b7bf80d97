"""Wild cards, open hands, super double and the cap, at the table. The stacked deck makes 7 wild."""

from playwright.sync_api import expect

from tests.browser.support import axe, button, own_cards
from tests.browser.table_support import EVERY_MODE, card, expect_lifted, phone
from tests.support.players import until


def played(desk, count):
    """The kind and rank of the move that makes `count`."""
    desk.played(count)
    combo = desk.players[0].received("desk:event", type="played")[count - 1]["combo"]
    return combo["kind"], combo["rank"]


def test_the_example_of_the_rules_by_touch(desk):
    page = desk.deal(**EVERY_MODE).open(**phone(390, 844))
    other = desk.open(1, **phone(390, 844))
    multiplier, causes = page.locator(".board dd").last, page.locator(".board-causes span")
    expect(page.locator(".card-wild")).to_have_count(0)
    for at, value in enumerate([2, 0, 0]):
        desk.answer(at, value)
    expect(page.get_by_role("img", name="7 is wild")).to_be_visible()
    expect(page.locator("[data-hand] button").first).to_have_accessible_name("7 of spades, Wild")
    assert [name[0] for name in own_cards(other)[:4]] == ["7", "7", "7", "2"]

    button(other, "No double").tap()
    desk.answer(2, 4)
    button(page, "Double").tap()
    button(page, "Show ×2").dblclick()
    expect(other.locator("[data-open='0'] .card")).to_have_count(20)
    expect(other.locator("[data-counter] [data-rank='3']")).to_have_attribute("data-count", "0")
    expect(other.locator("[data-counter] [data-rank='A']")).to_have_attribute("data-count", "4")
    expect(multiplier).to_have_text("×4/×16")
    expect(page.locator(".status")).to_have_text("Your lead")

    desk.moves("333356 - - 444489 - - T K - BR - -")
    for name in own_cards(page):
        if name[0] in "Q7":
            card(page, name).tap()
    expect(page.locator(".status")).to_have_text("These can be played in 2 ways")
    button(page, "Play").tap()
    choices = page.locator(".chooser button")
    expect(choices.last).to_have_accessible_name("Trio with one · Q Q Q Q wild as 7")
    assert axe(page) == []
    choices.filter(has_text="Soft bomb").tap()
    assert played(desk, 13) == ("soft_bomb", "Q")
    expect(other.locator("[data-spot='0']").get_by_role("img")).to_have_accessible_name("Q Q Q wild as Q")
    expect(other.locator("[data-announcer]")).to_contain_text("Soft bomb, Q Q Q wild as Q")
    expect(other.locator("[data-open='0'] .card")).to_have_count(1)
    expect(causes).to_have_text(["Open hand ×2", "Soft bombs ×2", "Bombs ×4", "Landlord ×2", "Doubled ×4", "Cap 100"])
    assert axe(other) == []

    desk.moves("- - J", first=1)
    expect(page.locator(".result li b")).to_have_text(["+164", "\N{MINUS SIGN}64", "\N{MINUS SIGN}100"])
    first, second = other.locator(".result-sum p").first, other.locator(".result-sum p").last
    expect(first).to_have_text("Stake 2Open hand ×2Soft bombs ×2Bombs ×4Landlord ×2= 64 for you")
    expect(second).to_contain_text("Doubled ×4Cap 100= 100 for")


def test_readings_by_keyboard(desk):
    page = desk.deal(wild=True).open()
    desk.answer(0, 3)
    status, chooser = page.locator(".status"), page.get_by_role("dialog")
    expect(status).to_have_text("Your lead")
    page.keyboard.type("wb")
    expect(status).to_contain_text("never jokers")
    page.keyboard.press("Escape")

    page.keyboard.type("890jw")
    page.keyboard.press("Enter")
    expect(chooser.locator(".chooser button")).to_have_text(["Straight · 8–Q", "Straight · 7–J"])
    page.keyboard.press("Escape")
    expect(chooser).to_have_count(0)
    expect_lifted(page, "789TJ")
    page.keyboard.down("Enter")
    expect(chooser.locator(".chooser button").first).to_be_focused()
    page.keyboard.down("Enter")  # held, so it repeats
    page.keyboard.up("Enter")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert played(desk, 1) == ("straight", "7")


def test_help_and_refusals_know_of_wild_cards(desk):
    page = desk.deal(wild=True).open(1)
    desk.answer(0, 3)
    status = page.locator(".status")
    desk.moves("56789:straight")
    expect(status).to_have_text("To beat: Straight · 5–9")
    page.keyboard.type("8www")
    expect(status).to_have_text("Soft bomb · 8")  # its other reading, a trio with one, is not legal here
    page.keyboard.press("Enter")
    assert played(desk, 2) == ("soft_bomb", "8")

    desk.moves("- 3333", first=2)
    expect(status).to_have_text("To beat: Bomb · 3")
    page.keyboard.press("k")
    expect_lifted(page, "KKKK")


def test_a_hint_plays_as_it_was_meant_and_a_soft_bomb_is_below_a_bomb(desk):
    page = desk.deal(wild=True).open(1)
    desk.answer(0, 3)
    status = page.locator(".status")
    desk.moves("3 K - 4444")
    expect(status).to_have_text("Nothing in your hand beats it")
    page.keyboard.type("kkkw")
    expect(status).to_have_text("Too low to beat Bomb · 4")

    desk.moves("- - 5 2 - -", first=1)
    expect(status).to_contain_text("2 ways")
    page.keyboard.press("Escape")
    hints = desk.run(desk.players[1].ok("hand:hint", turn=desk.players[1].state["turn"]["id"]))
    expect(status).to_have_text("Your lead")
    page.keyboard.press("h")
    expect(page.locator(".status[data-status=good]")).to_be_visible()
    page.keyboard.press("Enter")
    assert played(desk, 11) == (hints["combos"][0]["kind"], hints["combos"][0]["rank"])


def test_the_chooser_closes_when_the_turn_is_taken_elsewhere(desk):
    page = desk.deal(wild=True).open()
    desk.answer(0, 3)
    expect(page.locator(".status")).to_have_text("Your lead")
    page.keyboard.type("qqqw\n")
    expect(page.get_by_role("dialog")).to_be_visible()
    desk.moves("5 - -")
    desk.run(until(lambda: desk.players[0].has_turn))
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect_lifted(page, "7QQQ")
