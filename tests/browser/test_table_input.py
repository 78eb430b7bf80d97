"""Gestures, keys and hints, on the cards of stacked_deck.py."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from landlord.rules.cards import ranks_of
from tests.browser.support import button, own_cards
from tests.browser.table_support import Desk, card, drag_up, expect_lifted, middle, phone, swipe


@pytest.fixture
def desk(desk):
    """Seat 0 is landlord, and leads from 33334444 56789TJ QQQ BR."""
    desk.deal().answer(0, 3)
    return desk


def status(page):
    return page.locator("[data-status]")


def test_taps_sweeps_and_drags(desk):
    page = desk.open(**phone(390, 844))
    card(page, "7S").tap()
    expect_lifted(page, "7")
    card(page, "7S").tap()
    expect_lifted(page, "")

    card(page, "5S").tap()
    card(page, "9S").tap()
    expect_lifted(page, "56789")
    page.touchscreen.tap(195, 380)  # the felt
    expect_lifted(page, "")

    swipe(page, middle(card(page, "9S")), middle(card(page, "3C")))  # from the upper row to the lower
    expect_lifted(page, "3456789")
    expect(status(page)).to_have_text("Straight · 3\N{EN DASH}9")
    swipe(page, middle(card(page, "4S")), middle(card(page, "3C")))
    expect_lifted(page, "56789")

    x, y = middle(card(page, "5S"))
    swipe(page, (x, y), (x, y - 70))  # a slip onto the upper row
    expect_lifted(page, "56789")
    drag_up(page, "5S")
    assert desk.played(1) == ["56789"]


def test_a_selection_names_the_rule_that_it_breaks(desk):
    page = desk.open()
    for keys, reason in [
        ("33334444", "Kicker pairs must differ"),
        ("3333br", "Both jokers"),
        ("5qb", "no combination"),
    ]:
        page.keyboard.press("Escape")
        page.keyboard.type(keys)
        expect(status(page)).to_contain_text(reason)
        expect(button(page, "Play")).to_be_disabled()
        page.keyboard.press("Enter")

    page.keyboard.press("Escape")
    page.keyboard.type("333q")
    page.mouse.click(450, 250, button="right")
    assert desk.played(1) == ["333Q"]
    expect(page.locator("[data-spot='0']").get_by_role("img")).to_have_accessible_name("3 3 3 Q")


def test_arrows_and_space_select_and_enter_goes_to_a_control_reached_by_tab(desk):
    page = desk.open()
    expect(card(page, "RJ")).to_be_visible()
    for key in ["ArrowRight", "Space", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    expect(status(page)).to_have_text("Rocket")
    page.keyboard.press("Tab")
    expect(page.get_by_role("switch", name="Sort by groups")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_function("() => document.querySelectorAll('[data-hand] [data-card]')[2].dataset.card === '4S'")
    assert "".join(name[0] for name in own_cards(page)) == "RB44443333QQQJT98765"
    expect_lifted(page, "BR")


def test_the_enter_of_an_input_method_or_a_dialog_plays_nothing(desk):
    page = desk.open()
    card(page, "5S").click()
    page.dispatch_event("body", "keydown", {"key": "Enter", "isComposing": True})
    button(page, "This hand").click()
    page.keyboard.type("6")
    page.keyboard.press("Enter")  # on the dialog's own Close
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.type("5j")
    page.keyboard.press("Enter")
    assert desk.played(1) == ["J"]


def test_a_play_shows_at_once_and_returns_if_refused(desk):
    held = []

    def hold_plays(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: held.append((server, frame)) if "hand:play" in frame else server.send(frame))

    page = desk.open(before=lambda page: page.route_web_socket("**/socket.io/**", hold_plays))
    card(page, "5S").click()
    button(page, "Play").click()
    expect(card(page, "5S")).to_be_hidden()
    expect(page.locator("[data-spot='0'] .card")).to_have_count(1)

    while not held:
        page.wait_for_timeout(20)
    server, frame = held.pop()
    server.send(frame.replace("5S", "2S"))
    expect(status(page)).to_have_text("Those cards are not in your hand")
    expect_lifted(page, "5")
    expect(page.locator("[data-spot='0'] .card")).to_have_count(0)
    expect(button(page, "Play")).to_be_enabled()


def test_a_selection_survives_other_moves_and_completes_to_the_only_answer(desk):
    page = desk.open(at=2)
    card(page, "9H").click()
    desk.moves("44 88")
    expect(status(page)).to_have_text("Follow with the same shape: Pair, 2 cards")
    expect_lifted(page, "9")
    page.keyboard.press("Escape")
    card(page, "2D").click()
    expect_lifted(page, "22")
    page.keyboard.press("Enter")
    assert desk.played(3) == ["44", "88", "22"]


def test_hints_cycle_and_auto_pass_is_remembered(desk):
    desk.moves("44")
    page, player = desk.open(at=1), desk.players[1]
    plays = desk.run(player.ok("hand:hint", turn=player.state["turn"]["id"]))["plays"]
    assert len(plays) > 1
    for cards in [*plays, plays[0]]:
        button(page, "Hint").click()
        lifted = "[...document.querySelectorAll('[data-hand] [aria-pressed=true]')].map(card => card.dataset.card)"
        page.wait_for_function(f"cards => String({lifted}.sort()) === String(cards.sort())", arg=cards)

    desk.moves("- - BR", first=1)
    expect(status(page)).to_contain_text("Too low to beat Rocket" if ranks_of(plays[0]) else "Nothing")
    button(page, "Hint").click()
    expect(status(page)).to_have_text("Nothing in your hand beats it")
    expect_lifted(page, "")

    button(page, "Settings").click()
    page.get_by_role("switch", name="Pass for me").check()
    page.get_by_role("switch", name="Sounds").uncheck()
    assert desk.played(5)[4] == ""
    page.reload()
    button(page, "Settings").click()
    expect(page.get_by_role("switch", name="Pass for me")).to_be_checked()
    expect(page.get_by_role("switch", name="Sounds")).not_to_be_checked()


def test_a_steep_sweep_to_the_upper_row_lifts_the_run_and_a_flick_plays_one_card(desk):
    page = desk.open(**phone(390, 844))
    start, (x, y) = middle(card(page, "4S")), middle(card(page, "QS"))
    assert start[1] - y > abs(start[0] - x)
    for end in [y, page.locator("[data-hand]").bounding_box()["y"] - 20]:  # the second stroke overshoots
        swipe(page, start, (x, end))
        expect_lifted(page, "456789TJQ")
        page.keyboard.press("Escape")
    drag_up(page, "5S")
    assert desk.played(1) == ["5"]


def test_letter_keys_work_on_a_russian_layout_and_follow_a_latin_one(desk):
    page = desk.open()
    expect(card(page, "RJ")).to_be_visible()
    for key, code, lifted in [("й", "KeyQ", "Q"), ("к", "KeyR", "QR"), ("j", "KeyC", "JQR"), ("'", "KeyQ", "JQR")]:
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
        expect_lifted(page, lifted)


def test_0_is_a_ten_after_a_bid_of_1_by_key(stacked, visit):
    with closing(Desk(stacked, visit)) as desk:
        page = desk.deal().open()
        expect(button(page, "1 point")).to_be_visible()
        page.keyboard.press("1")
        desk.answer(1, 0)
        desk.answer(2, 0)
        expect(status(page)).to_have_text("Your lead")
        page.keyboard.press("0")
        expect_lifted(page, "T")


def test_a_pass_on_a_lead_is_told_why_not(desk):
    page = desk.open()
    for press_pass in lambda: page.keyboard.press("p"), lambda: button(page, "Pass").click(force=True):
        page.keyboard.type("3")
        expect(status(page)).not_to_contain_text("You lead, so you must play")
        press_pass()
        expect(status(page)).to_contain_text("You lead, so you must play")
