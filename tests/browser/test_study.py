"""Puzzles, the position editor and Play from here, on a phone.

Each journey is made in both languages. Reloads and axe, which are slow and alike in both, are left to English.
"""

import pytest
from playwright.sync_api import expect

from landlord.rules.cards import ranks_of
from landlord.solver import Position, puzzles, winning_moves
from tests.browser.study_support import expect_hand, expect_turn_or_end, on_phone, play
from tests.browser.support import axe, button, overflows_sideways, play_hand
from tests.support.accounts import call, finished_hand, store_hands

CROWDED = True
CHINESE = {
    "Puzzles": "残局",
    "Solve it": "开始挑战",
    "Solved": "已过关",
    "Solved!": "过关！",
    "That move loses": "这样出会输",
    "Take it back": "悔牌重出",
    "All puzzles": "全部残局",
    "Set up a position": "摆残局",
    "Which moves win?": "怎么出能赢？",
    "Which joker?": "是哪个王？",
    "Share": "分享",
    "Play it out": "试打",
    "You win": "胜利",
    "Review this seat": "复盘这一家",
    "The real hand": "原来那局",
}


@pytest.fixture(params=["en-GB", "zh-CN"])
def language(request):
    return request.param


@pytest.fixture
def say(language):
    return CHINESE.__getitem__ if language == "zh-CN" else str


def link(page, name):
    return page.get_by_role("link", name=name)


def expect_sound_page(page):
    assert not overflows_sideways(page)
    if not page.locator("html[lang^=zh]").count():
        assert not axe(page)


def solve(server, guest, page, position, hint=0):
    """Plays on to the end, each time with the winning move at this place among the hints."""
    moves = []
    while expect_turn_or_end(page):
        asked = {"position": position, "moves": moves}
        moves.append(call(server, "POST", "/positions/solve", guest, asked)["moves"][hint])
        play(page, moves[-1])
        moves += call(server, "POST", "/positions/reply", guest, asked | {"seat": position["turn"]})["moves"]


def test_the_days_puzzle_is_solved_after_a_refuted_move_and_a_reload(server, visit, language, say):
    guest = server.guest()
    puzzle = call(server, "GET", "/puzzles/daily")
    position = puzzle["position"]
    start = position["hands"], position["turn"], position["beat"] and tuple(position["beat"].values())
    page = on_phone(visit, server.url, language, guest)
    link(page, say("Puzzles")).tap()
    expect(page.locator(".daily-puzzle .card").first).to_be_visible()
    expect_sound_page(page)
    link(page, say("Solve it")).tap()

    play(page, next(move for move in Position.of(*start).moves() if move not in winning_moves(*start)))
    refutation = page.get_by_role("dialog", name=say("That move loses"))
    expect(refutation.locator("td .badge")).to_have_count(1)
    expect_sound_page(page)
    button(refutation, say("Take it back")).tap()
    expect_hand(page, position["hands"][position["turn"]])

    solve(server, guest, page, position)
    if language == "en-GB":
        page.reload()
    expect(page.get_by_role("heading", name=say("Solved!"))).to_be_visible()
    expect(page.locator(".study-ending > p")).to_contain_text("1")
    expect_sound_page(page)
    [solved] = call(server, "GET", "/me/puzzles", guest)["solved"]
    assert (solved["id"], solved["helped"]) == (puzzle["id"], False)
    link(page.locator(".study-ending"), say("All puzzles")).tap()
    expect(link(page.locator(".daily-puzzle"), say("Solved"))).to_be_visible()


def lose_next_reply(page, path):
    page.route(f"**/{path}", lambda route: (route.fetch(), route.abort()), times=1)


def test_a_partner_is_helped_with_a_hint_an_undo_and_the_solution_though_replies_are_lost(server, visit):
    guest = server.guest()
    id, start = next(
        (id, start) for id, (_, _, start) in puzzles.ladder().items() if len(start.hands) == 3 and start.turn
    )
    held = start.hands[start.turn]
    page = on_phone(visit, f"{server.url}/#/puzzle/{id}", "en-GB", guest)
    visit.allow("ERR_FAILED")
    expect(page.get_by_role("group", name="Partner", exact=True)).to_be_visible()
    button(page, "Hint").tap()
    expect(page.locator(".status")).to_have_attribute("data-status", "good")
    lifted = page.locator("[data-hand] [aria-pressed=true]")
    hinted = ranks_of(lifted.evaluate_all("cards => cards.map(card => card.dataset.card)"))
    assert hinted in winning_moves(*start)

    lose_next_reply(page, "positions/reply")
    move = button(page, "Play" if hinted else "Pass")
    move.tap()
    expect(page.locator(".status")).to_have_text("The server cannot be reached")
    expect_hand(page, held)
    move.tap()
    button(page, "Undo").dblclick()
    expect(button(page, "Undo")).to_be_disabled()
    expect_hand(page, held)

    button(page, "Solution").tap()
    expect(page.locator(".best-line th")).to_have_count(3)
    button(page, "Back to the table").tap()
    lose_next_reply(page, "solutions")
    solve(server, guest, page, call(server, "GET", f"/puzzles/{id}")["position"], hint=-1)
    button(page.locator(".study-ending"), "Try again").tap()
    expect(page.locator(".study-ending")).to_contain_text("With help. 1 of")
    other_tab = page.context.new_page()
    other_tab.goto(f"{server.url}/#/puzzles")
    expect(other_tab.locator("[data-solved=helped]")).to_have_attribute("href", f"#/puzzle/{id}")


def test_a_position_is_set_up_solved_shared_and_played_out(server, visit, language, say):
    guest = server.guest()
    page = on_phone(visit, f"{server.url}/#/puzzles", language, guest)
    visit.allow("400")
    link(page, say("Set up a position")).tap()
    for rank in "K39K":
        page.locator(f".keypad [data-card='{rank}']").tap()
    page.locator(".pile [data-card^='9']").tap()
    second = page.locator(".pile input").nth(1)
    second.fill("3 4 王")
    button(page, say("Which moves win?")).tap()
    expect(page.get_by_role("alert")).to_contain_text(say("Which joker?"))
    second.fill("５，♠4")
    page.locator(".keypad [data-card='2']").tap()  # The text is read first, and the tap adds to it.
    expect(second).to_have_value("4 5 2")
    button(page, say("Which moves win?")).tap()
    winners = page.locator(".editor-answer li > *")
    expect(winners).to_have_count(2)
    assert sorted(each.locator(".card").count() for each in winners.all()) == [1, 2]  # K and KK, but not the 3
    expect_sound_page(page)

    button(page, say("Share")).tap()
    shared = page.locator("[role=dialog] input").input_value()
    assert shared.endswith("#/editor/3KK-452/0")
    if language == "en-GB":
        page.goto("about:blank")
        page.goto(shared)
    else:
        page.keyboard.press("Escape")
    button(page, say("Play it out")).tap()
    solve(server, guest, page, {"hands": ["3KK", "452"], "turn": 0, "beat": None})
    expect(page.get_by_role("heading", name=say("You win"))).to_be_visible()


@pytest.fixture(scope="module")
def lost_hand(server):
    """One for both languages, so that the coach reviews it once."""
    guest = server.guest()
    [record] = store_hands(server, [finished_hand(5, [guest["player"]], quick=False)])
    assert (record["result"]["landlord"], record["result"]["scores"][0]) == (0, -8)
    return guest, record


def test_a_lost_hand_is_played_again_from_its_mistake(server, visit, language, say, lost_hand):
    guest, record = lost_hand
    page = on_phone(visit, f"{server.url}/#/replay/{record['id']}", language, guest)
    button(page, say("Review this seat")).tap()
    ways = page.locator(f".coach a[href^='#/play/{record['id']}/0/']")
    expect(ways.first).to_be_visible()
    steps = [int(way.get_attribute("href").split("/")[-1]) for way in ways.all()]
    ways.nth(steps.index(max(steps))).tap()

    played = {card for move in record["moves"][: max(steps) - len(record["bids"])] for card in move["cards"]}
    held = ranks_of({*record["hands"][0], *record["kitty"]} - played)
    expect_hand(page, held)
    if language == "en-GB":
        page.go_back()
        ways.nth(steps.index(max(steps))).tap()  # The review is still there.
        expect_hand(page, held)
    expect(page.locator("[data-open], [role=timer]")).to_have_count(0)
    expect_sound_page(page)
    play_hand([page])
    real = page.locator(".study-scores > div", has_text=say("The real hand"))
    expect(real).to_contain_text("−8")
    if language == "en-GB":
        ending = page.locator(".study-scores").inner_text()
        page.reload()
        expect(page.locator(".study-scores")).to_have_text(ending, use_inner_text=True)
    page.locator(".study-ending .primary").tap()
    expect(page.locator("[data-result]")).to_have_count(0)
    expect_hand(page, held)
    assert len(call(server, "GET", "/me/hands", guest)["hands"]) == 1
