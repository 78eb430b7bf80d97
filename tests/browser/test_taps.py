"""No tap does what was not meant, and every tap that was meant counts."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.support import PHONE, button, expect_phase, open_desk, play_hand, ready_up
from tests.browser.table_support import middle, phone

# What a finger would press at a point, as soon as the page holds something that matches.
PRESSED_ONCE_THERE = """([x, y, selector]) => {
    window.pressed = new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            watcher.disconnect();
            resolve(document.elementFromPoint(x, y).closest('button')?.textContent ?? null);
        });
        watcher.observe(document.body, {childList: true, subtree: true});
    });
}"""


@pytest.fixture
def url(server):
    return server.url


def hold_timers(page, margin=0.25):
    """The clock pauses only at a later time, and a long jump would look like a lost connection."""
    try:
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + margin)
    except Error:
        if margin > 10:
            raise
        hold_timers(page, 2 * margin)


def double_tap(page, locator, between):
    """Taps one spot twice, with the page's timers held, so that a slow machine cannot pull the taps apart."""
    x, y = middle(locator)
    hold_timers(page)
    page.touchscreen.tap(x, y)
    between()
    page.touchscreen.tap(x + 3, y - 3)
    page.clock.resume()


def test_a_double_tap_ejects_one_friend_yet_counts_twice_on_a_stepper_and_keep_out_can_be_undone(visit, url):
    host = visit(url, before=lambda page: page.clock.install(), **PHONE)
    link = open_desk(host)
    friend = visit(link)
    expect_phase([friend], "wait")
    other = visit(link)
    expect_phase([other], "wait")
    button(host, "Desk").click()
    seats = host.locator(".seats li")
    expect(seats).to_have_count(3)
    double_tap(host, button(host, "Keep out").first, lambda: expect(button(host, "Let back in")).to_be_visible())
    button(host, "Let back in").click()
    expect(button(host, "Let back in")).to_be_hidden()
    expect(seats).to_have_count(2)
    friend.goto(link)
    expect(seats).to_have_count(3)

    double_tap(host, button(host, "Remove").first, lambda: expect(seats).to_have_count(2))
    button(host, "Remove").click()
    expect(seats).to_have_count(1)

    button(host, "Change house rules").click()
    button(host, "By hands").click()
    count = host.get_by_label("Number of hands")
    double_tap(host, button(host, "More"), lambda: expect(count).to_have_value("7"))
    expect(count).to_have_value("8")


def test_a_double_tap_on_play_with_bots_reaches_nothing_at_the_table(visit, url):
    page = visit(url, before=lambda page: page.clock.install(), **phone(390, 664))
    expect(page.get_by_label("Your name")).not_to_have_value("")
    page.evaluate("window.taps = []; addEventListener('click', (event) => taps.push(event.target.closest('main')))")
    double_tap(page, button(page, "Play with bots"), lambda: expect(page.locator("[data-hand]")).to_be_visible())
    page.wait_for_function("taps.length == 2")
    assert page.evaluate("taps[1]") is None


def test_a_button_that_takes_the_place_of_another_lets_the_tap_pass(visit, url):
    host = visit(url)
    link = open_desk(host)
    friends = [visit(link), visit(link)]
    expect_phase(friends, "wait")
    button(host, "Desk").click()
    for row in host.locator(".seats li").all():
        row.evaluate("row => row.closest('.backdrop').style.alignItems = 'start'")  # the rows move by whole places
    host.evaluate("dispatchEvent(new Event('resize'))")  # so that the guard learns of that move
    first = button(host, "Remove").first
    host.evaluate(PRESSED_ONCE_THERE, [*middle(first), ".seats li:nth-child(2):last-child"])
    button(next(page for page in friends if page.locator(".seat-self[data-seat='1']").count()), "Leave").click()
    assert host.evaluate("pressed") is None
    first.click()
    expect(host.locator(".seats li")).to_have_count(1)


def test_back_in_mid_hand_asks_first_and_afterwards_goes_back(visit, url):
    visit.allow("favicon")
    page = visit(url + "/healthz")
    page.goto(url)
    open_desk(page)
    for _ in range(2):
        button(page, "Add bot").click()
    ready_up([page])
    for answer in "Stay", "Leave the hand":
        page.evaluate("history.back()")
        button(page.get_by_role("dialog", name="Leave in mid-hand?"), answer).click()
    expect(button(page, "Play now")).to_be_visible()
    page.evaluate("history.back()")
    expect(page).to_have_url(url + "/healthz")


def test_the_result_arrives_whole_so_that_replay_is_not_pushed_aside(visit, url):
    page = visit(url, **PHONE)
    page.evaluate("""() => new MutationObserver(() => {
        const footer = document.querySelector('[data-result] footer');
        window.firstButtons ??= footer?.querySelectorAll('button, a').length;
    }).observe(document.body, {childList: true, subtree: true})""")
    button(page, "Play with bots").click()
    play_hand([page])
    expect(page.locator("[data-verdict=pass]")).to_be_visible()
    assert page.evaluate("firstButtons") == page.locator("[data-result] footer :is(button, a)").count() == 2
