"""Regenerates the pictures in docs/img, from real hands against bots, and a link's preview: `make screenshots`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import expect

from tests.browser.support import PHONE, ROOT, Visits, chromium, has_result, has_turn, play_until, take_turn
from tests.support.server import Server

LAPTOP = {"viewport": {"width": 1200, "height": 720}}
PREVIEW = {"viewport": {"width": 1200, "height": 630}}
LONG_PLAY = 5


def save(page, path):
    page.mouse.move(0, 0)
    expect(page.locator(".toast")).to_be_hidden()
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    # 256 colours keep a picture small enough to live in the repository.
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    picture.quantize(palette=palette).save(ROOT / path, optimize=True)


def can_beat_a_long_play(page):
    on_top = page.locator(".spot .laid:not([data-faded]) .card")
    playing = page.locator("[data-turn-kind=play] button").last
    return has_turn(page, "play") and on_top.count() >= LONG_PLAY and "primary" in playing.get_attribute("class")


def reach_a_good_moment(page):
    """Plays as a peasant until there is a long play on the table, and lifts the cards that beat it."""
    page.locator(".split-button button").first.click()
    while True:
        play_until(lambda: can_beat_a_long_play(page) or has_result(page), [page], lambda _: take_turn(page, bid=0))
        if has_result(page):
            page.locator(".actions .primary").click()
            expect(page.locator("[data-result]")).to_be_hidden()
            continue
        lifted = page.locator("[data-hand] [aria-pressed=true]")
        while not lifted.count():  # the first hint may be to pass
            page.locator("[data-turn-kind] button").nth(1).click()
            page.wait_for_timeout(1000)
        if lifted.count() >= LONG_PLAY:
            return
        take_turn(page)


def draw_preview(page):
    """The lobby's fan of cards with no words, since the site has the host's name. Some apps show only the middle."""
    page.locator(".hero-fan").evaluate(
        """fan => {
            const felt = document.createElement("div");
            felt.style.cssText = "position: fixed; inset: 0; display: grid; place-content: center; background: #11644c";
            fan.style.cssText = "--card: 190px; margin: 0 0 50px";
            felt.append(fan);
            document.body.replaceChildren(felt);
        }"""
    )
    save(page, "web/public/preview.png")


def main():
    clocks = {"bid_seconds": None, "turn_seconds": None}
    with tempfile.TemporaryDirectory() as folder, Server(folder, **clocks) as server, chromium() as browser:
        visit = Visits(browser)
        laptop = visit(server.url, **LAPTOP)
        reach_a_good_moment(laptop)
        save(laptop, "docs/img/table.png")
        laptop.close()
        phone = visit(server.url, locale="zh-CN", device_scale_factor=1.5, **PHONE)
        reach_a_good_moment(phone)
        save(phone, "docs/img/phone.png")
        draw_preview(visit(server.url, **PREVIEW))
        assert not visit.problems, visit.problems


if __name__ == "__main__":
    main()
