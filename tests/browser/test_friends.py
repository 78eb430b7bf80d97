"""An evening with friends: invites, house rules, matches, watchers, challenges and chat."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    MARKUP,
    button,
    expect_phase,
    has_turn,
    insecure,
    open_desk,
    own_cards,
    play_hand,
    play_until,
    ready_up,
    take_turn,
)
from tests.support.server import Server

CROWDED = True


@pytest.fixture
def url(server):
    return server.url


def sheet_row(row):
    return [int(cell.replace("−", "-")) for cell in row.locator("td").all_inner_texts()]


def test_a_match_from_an_invite_link_over_plain_http(visit, url):
    host = visit(insecure(url), "Host")
    assert host.evaluate("[isSecureContext, 'subtle' in crypto, 'clipboard' in navigator]") == [False] * 3
    link = open_desk(host, "Call and rob", "Double", "By hands", *["Fewer"] * 4)
    asked = []
    friend = visit(link, before=lambda page: page.on("request", lambda request: asked.append(request.url)))
    players = [host, friend, visit(link + "。", locale="zh-CN")]
    expect(friend.get_by_text("Call and rob · Doubling · 2 hands")).to_be_visible()
    expect(players[2].get_by_text("抢地主 · 加倍 · 共 2 局")).to_be_visible()
    assert friend.url == players[2].url == link
    assert not [seen for seen in asked if link.rsplit("/", 1)[1] in seen]

    def rob_and_double(page):
        take_turn(page, bid=-1, double=-1)

    ready_up(players)
    play_until(lambda: any(has_turn(page, "play") for page in players), players, rob_and_double)
    held = own_cards(friend)
    friend.reload()
    expect_phase([friend], "play")
    assert own_cards(friend) == held

    play_hand(players)
    ready_up(players)
    watcher = visit(link)
    expect_phase([watcher], "bid")
    assert own_cards(watcher) == []
    expect(button(host, "Desk, 1 watching")).to_be_visible()
    for page in players:
        page.get_by_role("switch", name=re.compile("Autoplay|托管")).click()
    for page in host, watcher:
        expect(page.get_by_role("region", name="Final standing")).to_be_visible()
    button(watcher, "Score sheet, 2").click()
    first, second = (sheet_row(row) for row in watcher.locator(".sheet tbody tr").all())
    assert sheet_row(watcher.locator(".sheet-total")) == [a + b for a, b in zip(first, second, strict=True)]
    # Three robs make the stake 8; the peasants never played, which is a spring; then a double and a redouble.
    assert sum(first) == 0 and max(first) % (2 * 8 * 2 * 4) == 0

    expect(button(host, "Rematch")).to_be_visible()
    ready_up(players)
    expect(button(host, "Score sheet, 1/2")).to_be_visible()


def test_the_host_arranges_the_desk(visit, url):
    host = visit(url)
    link = open_desk(host)
    code = host.locator(".wait-code").inner_text().removeprefix("Code").strip()
    button(host, "Add bot").click()

    friend = visit(url, "Friend")
    button(friend, "Enter a code").click()
    friend.get_by_role("dialog").wait_for()
    friend.keyboard.type("0000 0000\n")
    expect(friend.get_by_text("No desk has that code.")).to_be_visible()
    wide = code.translate({ord(digit): ord(digit) + 0xFEE0 for digit in "0123456789"})
    friend.get_by_label("8 digits").fill(f"9点开始，房间号\u202a{wide}\u202c。")
    friend.keyboard.press("Enter")
    expect(host.locator("[data-seat='2']")).to_contain_text("Friend")

    fourth = visit(url)
    button(fourth, "Enter a code").click()
    fourth.get_by_label("8 digits").fill(link.replace("127.0.0.1", "elsewhere.test"))
    expect(fourth.get_by_role("link", name="Go there")).to_be_visible()
    fourth.get_by_label("8 digits").fill(f"Come and play Dou Dizhu\n{link}.")
    fourth.keyboard.press("Enter")
    expect(fourth.locator(".wait-panel")).to_contain_text("You are watching")
    button(host, "Desk, 1 watching").click()
    button(host, "Keep out").click()
    expect(friend.get_by_text("You were removed from the desk")).to_be_visible()
    friend.goto(link)
    expect(friend.get_by_role("heading", name="You cannot join this desk")).to_be_visible()

    button(fourth, "Take a seat").click()
    expect(fourth.get_by_text("The desk's link has changed")).to_be_visible()
    button(host, "Easy").click()
    button(host, "Invite friends").click()
    fourth.goto(host.get_by_label("Invite link", exact=True).input_value())
    expect(fourth.get_by_text("The desk is full, so you are watching")).to_be_visible()
    fourth.reload()
    host.keyboard.press("Escape")
    button(host, "Desk, 1 watching").click()
    button(host, "Remove").last.click()
    button(fourth, "Take a seat").click()
    button(fourth, "Change name").click()
    fourth.get_by_label("Your name").fill("Latecomer")
    button(fourth, "Done").click()
    expect(host.get_by_role("dialog")).to_contain_text("Latecomer")
    button(host, "Change house rules").click()
    button(host, "More rules").click()
    host.get_by_role("switch", name="Card counter").click()
    button(host, "Save").click()
    expect(fourth.locator(".wait-panel")).to_contain_text("No card counter")

    friend.goto(link[:-1])
    expect(friend.get_by_role("heading", name="This desk is gone")).to_be_visible()


def test_names_and_chat_stay_text_from_a_challenge_to_the_desk(visit, url):
    def shows_as_text(place):
        expect(place).to_contain_text(MARKUP)
        assert place.page.locator("img").count() == 0

    asker, asked = visit(url, MARKUP), visit(url, MARKUP + "2")
    person = asker.locator(".people li", has_text=MARKUP + "2")
    shows_as_text(person)
    button(person, "Challenge").click()
    shows_as_text(asked.get_by_role("region", name="Challenge"))
    for page in asker, asked:
        page.reload()
    expect(asker.get_by_text(f"Waiting for {MARKUP}2 to answer")).to_be_visible()
    button(asked, "New desk").click()
    button(asked, "Accept").click()
    shows_as_text(asked.locator("[data-seat='0']"))
    button(asked, "Desk").click()
    shows_as_text(asked.get_by_role("dialog"))
    asked.keyboard.press("Escape")

    button(asker, "Chat").click()
    field = asker.get_by_label("Message")
    field.fill("ni hao")
    for candidate_key in {"isComposing": True}, {"keyCode": 229}:
        press = "(field, init) => field.dispatchEvent(new KeyboardEvent('keydown', init))"
        assert not field.evaluate(press, {"key": "Enter", "cancelable": True, "bubbles": True} | candidate_key)
    button(asker, "Close").click()
    asker.reload()
    button(asker, "Chat").click()
    expect(field).to_have_value("ni hao")
    field.fill(f"\u202a{MARKUP}\u202c")
    field.press("Enter")
    shows_as_text(asked.locator(".chat-bubble"))
    asked.reload()
    button(asked, "Chat, 1 unread").click()
    log = asked.get_by_role("log", name="Chat")
    expect(log).to_have_text(f"{MARKUP} {MARKUP}")

    asked.get_by_role("checkbox", name="Mute").check()
    button(asker, "Good luck!").click()
    expect(asker.locator(".chat-bubble")).to_have_text("Good luck!")
    button(asked, "Thanks!").click()
    expect(asked.locator(".chat-bubble")).to_have_text(["Thanks!"])


def test_a_challenge_goes_when_its_sender_does(visit, url):
    asked = visit(url, "Asked")
    for name, go in ("Leaver", lambda page: button(page, "Leave").click()), ("Closer", lambda page: page.close()):
        asker = visit(url, name)
        button(asker.locator(".people li", has_text="Asked"), "Challenge").click()
        offer = asked.get_by_role("region", name="Challenge")
        expect(offer).to_contain_text(name)
        go(asker)
        expect(offer).to_be_hidden(timeout=20_000)  # sooner than it would lapse


def test_the_desk_outlasts_its_host_and_an_early_end_says_why(visit, tmp_path):
    with Server(tmp_path, grace_seconds=0.5) as server:
        host = visit(server.url, "Host")
        link = open_desk(host, "By hands")
        friend = visit(server.url, "Friend")
        friend.goto(link)
        expect_phase([friend], "wait")
        host.goto("about:blank")
        expect(friend.get_by_text(re.compile("Keeping a seat for .Host."))).to_be_visible()
        button(friend, "Add bot").click()

        host.goto(server.url)
        ready_up([host, friend])
        for page in host, friend:
            page.get_by_role("switch", name="Autoplay").click()
        expect(friend.locator("[data-result]")).to_be_visible()
        button(friend, "Leave").click()
        button(friend, "End match").click()
        expect(host.get_by_role("region", name="Final standing")).to_contain_text(re.compile("early: .Friend. left"))

        newcomer = visit(server.url, "Newcomer")
        newcomer.goto(link)
        button(newcomer, "Score sheet, 1").click()
        expect(newcomer.locator(".sheet thead th")).to_have_text(["Hand", "Host", "Friend", "Club bot"])


def test_quick_match_counts_down_starts_now_and_matches_afresh(visit, url):
    first, second = pages = [visit(url), visit(url)]
    for page in pages:
        button(page, "Play now").click()
    expect(second.get_by_role("timer")).to_have_text(re.compile(r"Get ready within \d+ s"))
    button(first, "Ready").click()
    expect(second.get_by_text("1 of 2 confirmed")).to_be_visible()
    expect(button(first, "Start now")).to_be_hidden()
    button(second, "Ready").click()
    countdown = first.get_by_role("timer").filter(has_text="Bots join in")
    expect(countdown).not_to_have_text(countdown.inner_text())
    button(first, "Start now").click()
    expect(second.locator("[data-hand] [data-card]").first).to_be_visible()
    button(second, "Chat").click()
    expect(button(second, "Hello!")).to_be_visible()
    expect(second.get_by_label("Message")).to_be_hidden()

    # Whoever is left alone and plays again is matched afresh, here with the one who left.
    button(first, "Leave").click()
    button(first, "Leave the hand").click()
    button(first, "Play now").click()
    expect_phase([first], "wait")
    second.keyboard.press("Escape")
    second.get_by_role("switch", name="Autoplay").click()
    button(second, "Ready").click()
    expect(first.get_by_text("1 of 2 confirmed")).to_be_visible()


def test_quick_match_says_when_its_bots_are_held_back(visit, tmp_path):
    command = [sys.executable, __file__.replace("test_friends", "overloaded_server")]
    with Server(tmp_path, command=command, bot_fill_seconds=0) as server:
        page = visit(server.url)
        button(page, "Play now").click()
        button(page, "Ready").click()
        expect(page.get_by_text("The bots are all busy")).to_be_visible()
        page.close()
