"""On a phone, either way up and in either language, nothing on the table or in a replay lies over anything else."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import button
from tests.browser.table_support import EVERY_MODE, NAMES, SPRING, lasting, phone, resize
from tests.support.players import Player

SIZES = [(320, 568), (390, 844), (568, 320), (844, 390)]
ANNOUNCEMENT = "The server restarts at ten tonight, and your hands will carry on afterwards. " * 3
LONG_LINE = "I would have played the pair of kings there, but then I never count the twos"

TABLE = """.notice, .dialog, .table-bar > button, .tools > button, .kitty, .board dl, .counter, .guide, .seat-face,
  .seat-cards, .seat-plate, .chat-bubble, .spot-room > *, .actions > *, .status > *, .hand, .result, .wait-panel,
  .open-hand"""
REPLAY = """.notice, .frame-bar, .replay-facts > *, .replay-who, .replay-shown > :not(.badge), .replay-hand > *,
  .replay-controls"""

# Lists each of these parts that leaves the screen or meets another, each cut name short of 20 hanzi, and tiny cards.
CLASHES = """selector => {
  const label = part => `${part.className || part.tagName} "${part.textContent.slice(0, 20)}"`;
  const parts = [...document.querySelectorAll(selector)].filter(part => part.getClientRects().length);
  const mayMeet = (one, other) =>
    other.matches(".dialog") ? !one.matches(".notice")
    : other.matches(".seat > .chat-bubble") && other.parentNode.contains(one);
  const found = [];
  parts.forEach((one, at) => {
    const a = one.getBoundingClientRect();
    if (Math.min(a.left, a.top, innerWidth - a.right, innerHeight - a.bottom) < -1) found.push(`${label(one)} is out`);
    for (const other of parts.slice(at + 1)) {
      const b = other.getBoundingClientRect();
      const depth = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
      if (depth > 1 && !mayMeet(one, other) && !mayMeet(other, one)) found.push(`${label(one)} meets ${label(other)}`);
    }
  });
  for (const name of document.querySelectorAll("bdi.clip")) {
    const cut = name.scrollHeight > name.clientHeight + 4 || name.scrollWidth > name.clientWidth + 1;
    if (cut && !name.textContent.startsWith("一二三")) found.push(`${label(name)} is cut`);
  }
  for (const tile of document.querySelectorAll(".open-hand .card")) {
    if (tile.getBoundingClientRect().width < 13) return [...found, "an open hand is too small to read"];
  }
  for (const card of document.querySelectorAll(".laid .card, .replay-hand .card")) {
    if (card.getBoundingClientRect().width < 20) return [...found, "a card is too small to read"];
  }
  return found;
}"""

# Bubbles and toasts go after a few seconds, which a slow machine would spend on the first size.
LINGER = "{ const real = setTimeout; window.setTimeout = (run, ms) => real(run, [4000, 5000].includes(ms) ? 1e6 : ms) }"

both_languages = pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])


def open_phone(desk, at=0, **options):
    return desk.open(at, before=lambda page: page.add_init_script(LINGER), **phone(*SIZES[0]), **options)


def sizes(page):
    for size in SIZES:
        resize(page, *size)
        yield size


def expect_apart(page, parts=TABLE):
    found = {size: lasting(page, CLASHES, parts) for size in sizes(page)}
    assert {size: clashes for size, clashes in found.items() if clashes} == {}


def talk(desk, page):
    for player, text in zip(desk.players, [LONG_LINE, "快点吧，等得花儿都谢了", LONG_LINE], strict=True):
        desk.run(player.ok("desk:chat", text=text))
    expect(page.locator(".chat-bubble")).to_have_count(3)


def announce(desk, page):
    desk.server.admin("POST", "/announcements", {"text": ANNOUNCEMENT})
    expect(page.locator(".announcement")).to_be_visible()


@both_languages
def test_a_hand_with_long_plays_chat_and_an_announcement(desk, locale):
    page = open_phone(desk.deal(match={"hands": 3}), at=2, locale=locale)
    desk.answer(0, 3)
    desk.moves("3456789TJQ - - 333Q 5552 JJJ8 - KKKK - - 66677788")
    expect(page.locator(".seat-warning")).to_be_visible()
    expect_apart(page)
    talk(desk, page)
    expect_apart(page)
    announce(desk, page)
    expect_apart(page)
    desk.moves("TTT999QA -", first=2)
    expect(page.locator(".spot-self .laid")).to_be_visible()
    expect_apart(page)


@both_languages
def test_the_result_leaves_the_seats_their_chat_and_the_invitation_in_view(desk, locale):
    page = open_phone(desk.deal(doubling=True), locale=locale)
    desk.answer(0, 3)
    for at, doubles in [(1, False), (2, True), (0, True)]:
        desk.answer(at, doubles)
    desk.moves(SPRING)
    expect(page.locator("[data-result]")).to_be_visible()
    talk(desk, page)
    expect_apart(page)

    desk.run(desk.players[1].ok("desk:leave"))
    expect(page.locator(".result li").nth(1)).to_contain_text("Left" if locale == "en-GB" else "已离开")
    expect(page.locator(".wait-panel .row button")).to_have_count(2)  # Invite and Add bot
    expect_apart(page)
    for _ in sizes(page):
        expect(page.locator(".result-sum")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".wait-panel .row")).to_be_in_viewport(ratio=0.99)

    newcomer = Player(desk.server, desk.server.guest("Newcomer"))
    desk.players.append(newcomer)
    desk.run(newcomer.connect())
    desk.run(newcomer.ok("desk:join", **desk.address))
    expect(page.locator(".seat-right")).to_contain_text("Newcomer")
    expect(page.locator(".seat-right .chat-bubble")).to_have_count(0)
    page.reload()
    expect(page.locator(".result li").nth(1)).to_contain_text(NAMES[1])


@both_languages
def test_every_mode_with_all_three_hands_open(desk, locale):
    parts = f"{TABLE}, .board-causes"
    page = open_phone(desk.deal(open_seats=[0, 1, 2], match={"hands": 3}, **EVERY_MODE), at=2, locale=locale)
    desk.answer(0, 3)
    desk.answer(1, 2)
    expect(page.locator("[data-turn-kind=double] button")).to_have_count(3)
    expect(page.locator(".open-hand")).to_have_count(2)
    expect_apart(page, parts)
    desk.answer(2, 4)
    desk.answer(0, 4)
    desk.moves("56789TJQ:straight 6667:soft_bomb")
    expect(page.locator(".spot-left .laid")).to_be_visible()
    expect_apart(page, parts)
    talk(desk, page)
    expect_apart(page, parts)

    desk.moves("AAAA BR - - 3333QQ - - 4444", first=2)
    expect(page.locator("[data-result]")).to_be_visible()
    expect_apart(page)
    page.locator("[data-result] header button").first.tap()
    expect(page.locator(".actions button")).to_have_count(3)  # the last hand, and Ready both ways
    expect_apart(page)


def test_a_watcher_sees_three_open_hands_and_two_long_multipliers(desk, visit):
    desk.deal(open_seats=[0, 1, 2], **EVERY_MODE)
    for at, answer in [(0, 3), (1, 2), (2, 4), (0, 4)]:
        desk.answer(at, answer)
    desk.moves("3333 KKKK AAAA BR - - 56789TJQ:straight")
    page = visit(f"{desk.server.url}/#/join/{desk.address['desk']}/{desk.address['invite']}", **phone(*SIZES[0]))
    expect(page.locator(".open-hand")).to_have_count(3)
    expect(page.locator(".board dd").last).to_have_text("×10240/×20480")
    expect_apart(page, f"{TABLE}, .board-causes")


def test_a_toast_and_an_announcement_can_be_closed_over_a_dialog(desk):
    page = open_phone(desk.seat(), at=1)
    talk(desk, page)
    announce(desk, page)
    expect_apart(page)
    button(page, "Settings").tap()
    desk.run(desk.players[0].ok("desk:options", options={"doubling": True}))
    for notice in [page.locator(".toast"), page.locator(".announcement")]:
        expect(notice).to_be_visible()
        expect_apart(page)
        notice.get_by_role("button").tap()
        expect(notice).to_have_count(0)
    expect(page.get_by_role("dialog")).to_be_visible()


@both_languages
def test_the_guided_hands_tip_covers_no_play(desk, locale):
    desk.deal().answer(0, 3)
    desk.moves("3456789TJQ - - 333Q 5552 JJJ8")
    page = open_phone(desk, at=2, locale=locale)
    page.evaluate("desk => sessionStorage['landlord:/:guided'] = JSON.stringify(desk)", desk.address["desk"])
    page.reload()
    expect(page.locator(".guide")).to_be_visible()
    expect_apart(page)


@both_languages
def test_a_replay_fits_with_its_controls(desk, locale):
    page = open_phone(desk.deal(), locale=locale)
    desk.answer(0, 3)
    desk.moves(SPRING)
    page.locator("[data-result] a").click()
    for step in ["1", "8"]:  # all twenty cards, then the longest play
        page.get_by_role("slider").fill(step)
        page.evaluate("scrollTo(0, 0)")
        expect_apart(page, REPLAY)


def test_off_the_table_an_announcement_moves_the_page_down(desk, visit):
    page = visit(desk.server.url, "Ann", **phone(*SIZES[0]))
    announce(desk, page)
    expect(page.locator("nav a").first).to_be_visible()
    expect_apart(page, ".notice, nav a, .name-field")
