"""What the table shows, at every size and to everyone, on the cards of stacked_deck.py."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.support import axe, button, own_cards
from tests.browser.table_support import NAMES, SPRING, Desk, card, expect_lifted, lasting, phone, resize, stacked_server
from tests.support.players import deal

MINUS, TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"

# Lists what leaves the screen, and each card or button that is too small or that a press on its middle would miss.
MISFITS = """() => {
  const found = [], page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) found.push("the page scrolls");
  for (const part of document.querySelectorAll("main :is(button, .card, .badge, .seat-plate, .counter, .status > *)")) {
    const {left, top, right, bottom, width, height} = part.getBoundingClientRect();
    const name = part.ariaLabel || part.textContent || part.parentNode.ariaLabel;
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5) found.push(`${name} is out`);
    if (!part.matches("button")) continue;
    if (width < 24 || height < 24) found.push(`${name} is small`);
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    if (!part.contains(hit)) found.push(`${name} is covered by ${hit?.className}`);
  }
  return found;
}"""

# Notes what comes and goes too fast to ask for afterwards. Headless Chromium has no voice, so it is lent one.
WITNESS = """
window.seen = {tones: 0, words: [], shows: []};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { seen.tones++; start.call(this, at); };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{lang: "en-US", localService: true}];
speechSynthesis.speak = words => seen.words.push(words.text);
new MutationObserver(() => {
  for (const show of document.querySelectorAll("[data-show]")) {
    if (show.getAnimations({subtree: true}).length) seen.shows.push(show.dataset.show);
  }
  const result = document.querySelector("[data-result]");
  if (!result && seen.result) seen.result.ms ??= performance.now() - seen.result.since;
  if (result) seen.result ??= {
    since: performance.now(),
    cards: [...result.querySelectorAll("li [role=img]")].map(row => row.ariaLabel),
    scores: [...result.querySelectorAll("li b")].map(score => score.textContent),
    sum: [...result.querySelectorAll(".result-sum p > *")].map(part => part.textContent.replace(/\\s/g, " ")),
  };
}).observe(document, {childList: true, subtree: true});
"""


def choices(page):
    return page.locator("[data-turn-kind] button")


def expect_fit(page):
    for width, height in [(390, 844), (568, 320), (844, 390), (1280, 800), (320, 568)]:
        resize(page, width, height)
        assert lasting(page, MISFITS) == [], (width, height)


def test_everything_fits_from_320_pixels_up(desk):
    page = desk.deal().open(**phone(320, 568))
    expect(choices(page)).to_have_text(["No bid", "1 point", "2 points", "3 points"])
    expect_fit(page)
    button(page, "3 points").tap()
    expect(page.locator("[data-hand] [data-card]")).to_have_count(20)
    expect_fit(page)

    button(page, "Settings").tap()
    page.get_by_role("switch", name="Large type").check()
    page.keyboard.press("Escape")
    desk.moves("3334 - - 56789TJ - - 3 8 2")
    expect(page.locator("[data-status]")).to_contain_text("To beat")
    expect_fit(page)

    notch = {"left": 47, "right": 47, "bottom": 21}
    page.set_viewport_size({"width": 844, "height": 390})
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": notch})
    page.wait_for_function(
        """notch => [...document.querySelectorAll("main :is(button, .card, .seat)")]
          .map(part => part.getBoundingClientRect())
          .every(box => box.left >= notch.left && innerWidth - box.right >= notch.right
            && innerHeight - box.bottom >= notch.bottom - 0.5)""",
        arg=notch,
    )


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_axe_finds_nothing_on_the_table_or_the_result_in_either_theme(desk, locale):
    def expect_clean():
        for theme in ["dark", "light"]:
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            assert axe(page) == []

    page = desk.deal().open(locale=locale, **phone(390, 844))
    desk.answer(0, 3)
    desk.moves("56789TJ - - 3334 5558 -")
    words = ["不出", "提示", "出牌"] if locale == "zh-CN" else ["Pass", "Hint", "Play"]
    expect(choices(page)).to_have_text(words)
    card(page, "3C").tap()
    expect_clean()
    desk.moves("QQQ3 - - BR - - 444")
    expect(page.locator("[data-result]")).to_be_visible()
    expect_clean()
    assert page.locator("main img").count() == 0


def test_seats_counter_kitty_and_absence(desk):
    def unseen():
        return "".join(page.locator("[data-counter] dd").all_text_contents())

    page = desk.deal().open()
    expect(page.locator(".seat-right")).to_contain_text(NAMES[1])
    expect(page.locator(".seat-left")).to_contain_text(NAMES[2])
    expect(page.locator("[data-seat='0'] .clock-bar")).to_be_visible()
    assert unseen() == "004442333333320"
    assert sum(map(int, unseen())) == 37

    button(page, "3 points").click()
    expect(page.locator("[data-hand] [data-kitty]")).to_have_count(3)
    expect_lifted(page, "")
    assert "".join(name[0] for name in own_cards(page)) == "RBQQQJT9876544443333"
    expect(card(page, "TS")).to_have_accessible_name("10 of spades")

    desk.moves("5 KKKK - - 555666777882")
    expect(page.locator("[data-seat='1']")).to_contain_text("1 card left")
    expect(page.locator("[data-spot='1']").get_by_role("img")).to_have_accessible_name("7 7 7 6 6 6 5 5 5 2 8 8")
    expect(page.locator(".board")).to_contain_text(f"Bombs {TIMES}2")
    assert unseen() == "003401333100000"
    button(page, "This hand").click()
    expect(page.locator(".log li")).to_have_count(6)
    page.keyboard.press("Escape")

    desk.run(desk.players[1].drop())
    expect(page.locator("[data-seat='1']")).to_contain_text("Offline")
    page.get_by_role("switch", name="Autoplay").click()
    expect(page.locator("[data-seat='0']")).to_contain_text("Stand-in")
    button(page, "Take my cards back").click()
    expect(page.get_by_role("switch", name="Autoplay")).not_to_be_checked()

    button(page, "Leave").click()
    button(page, "Leave the hand").click()
    expect(button(page, "Play now")).to_be_visible()


def test_rob_bidding_and_doubling_without_hints_or_counter(desk):
    page = desk.deal(bidding="rob", doubling=True, hints=False, counter=False).open(locale="zh-CN")
    expect(choices(page)).to_have_text(["不叫", "叫地主"])
    button(page, "叫地主").click()
    desk.answer(1, 1)
    desk.answer(2, 0)
    expect(choices(page)).to_have_text(["不抢", "抢地主"])
    expect(page.locator("[data-spot='1']")).to_have_text("抢地主")
    page.keyboard.press("y")
    desk.answer(1, True)
    desk.answer(2, False)
    expect(choices(page)).to_have_text(["不加倍", "再加倍"])
    button(page, "再加倍").click()
    expect(choices(page)).to_have_text(["不出", "出牌"])
    expect(page.locator(".board dd")).to_have_text(["4", f"{TIMES}1/{TIMES}4"])
    expect(page.locator("[data-counter]")).to_have_count(0)
    page.keyboard.type("59")
    expect_lifted(page, "59")


def test_a_watcher_sees_no_hand_and_has_no_buttons(desk, visit):
    desk.deal().answer(0, 3)
    page = visit(f"{desk.server.url}/#/join/{desk.address['desk']}/{desk.address['invite']}")
    expect(page.locator("[data-status]")).to_have_text("You are watching")
    expect(page.locator("[data-seat='0']").get_by_role("img", name="20 cards")).to_be_visible()
    expect(page.locator("[data-card], .actions button")).to_have_count(0)
    expect_fit(page)
    desk.moves(SPRING)
    expect(page.locator("[data-result] h2")).to_have_text("The landlord wins")


def test_the_end_of_a_hand_is_celebrated_explained_and_not_cut_short(desk):
    page = desk.deal().open(
        before=lambda page: page.add_init_script(WITNESS), reduced_motion="no-preference", **phone(320, 568)
    )
    button(page, "3 points").tap()
    desk.moves(SPRING)
    for player in desk.players:
        desk.run(player.ok("desk:ready"))
    expect(choices(page)).to_have_count(4)

    seen = page.evaluate("seen")
    assert seen["result"]["ms"] > 2900
    assert seen["result"]["cards"] == [
        "4 4 4 4 Q Q",
        "2 2 K K K K 8 8 7 7 7 6 6 6 5 5 5",
        "2 2 A A A A Q J J J 10 10 10 9 9 9 8",
    ]
    assert seen["result"]["scores"] == ["+48", f"{MINUS}24", f"{MINUS}24"]
    assert seen["result"]["sum"] == ["Stake 3", f"Bombs {TIMES}4", f"Spring {TIMES}2", "= 24 per peasant"]
    assert set(seen["shows"]) == {"bomb", "rocket", "spring"}
    assert seen["tones"] > 0
    assert seen["words"].count("Rocket") == 1


def test_guests_in_two_tabs_get_their_own_bids_and_results_also_after_a_reload(desk):
    winner = desk.deal().open()
    loser = winner.context.new_page()  # another guest in a tab of the same browser
    loser.add_init_script(f"sessionStorage.setItem('landlord:/:token', JSON.stringify('{desk.players[1].token}'))")
    loser.goto(desk.server.url)
    desk.answer(0, 2)
    expect(choices(loser)).to_have_text(["No bid", "3 points"])
    desk.answer(1, 0)
    desk.answer(2, 0)
    desk.moves(SPRING)
    for page, verdict in [(winner, "You win"), (loser, "You lose")]:
        page.reload()
        expect(page.locator("[data-result] h2")).to_have_text(verdict)


@pytest.mark.parametrize(
    ("doubles", "steps"),
    [
        ([True, True, False], [f"Doubled {TIMES}2", "= 48 per peasant"]),
        (
            [False, True, True],
            ["= 24 for you", f"Doubled {TIMES}2", f"Redoubled {TIMES}2", f"= 96 for \u2068{NAMES[2]}\u2069"],
        ),
    ],
)
def test_the_sum_comes_to_each_peasants_score(desk, doubles, steps):
    page = desk.deal(doubling=True).open(at=1)
    desk.answer(0, 3)
    for at, answer in zip([1, 2, 0], doubles, strict=True):
        desk.answer(at, answer)
    desk.moves(SPRING)
    expect(page.locator(".result-sum p > *")).to_have_text(["Stake 3", f"Bombs {TIMES}4", f"Spring {TIMES}2", *steps])
    paid = [f"{MINUS}48", f"{MINUS}48", "+96"] if doubles[0] else [f"{MINUS}24", f"{MINUS}96", "+120"]
    expect(page.locator("[data-result] > ul b")).to_have_text(paid)


def test_a_seat_shows_the_match_total_in_a_match_and_else_the_desk_total(desk):
    page = desk.deal(match={"hands": 2}).open()
    for hand, shown in enumerate(["Match 0", "Match +48", "Match 0"]):
        expect(page.locator(".seat-self .seat-total")).to_have_text(shown)
        desk.answer(0, 3)
        desk.moves(SPRING)
        if hand == 1:
            expect(page.locator(".seat-self .seat-total")).to_have_text("Desk +96")
        if hand < 2:
            desk.run(deal(desk.players))


def test_the_stand_ins_move_is_not_called_the_players(tmp_path, visit):
    with stacked_server(tmp_path, turn_seconds=3) as server, closing(Desk(server, visit)) as desk:
        page = desk.deal().open()
        button(page, "3 points").click()
        expect(page.locator("[data-status]")).to_contain_text("The stand-in moved for you")
        heard = page.locator("[data-announcer]")
        expect(heard).to_contain_text("The stand-in, for you: ")
        assert heard.inner_text().count("You: ") <= 1  # the bid
