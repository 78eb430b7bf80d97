"""Three browsers play a match with every mode on, on real deals, through a refresh and a restart."""

import pytest
from playwright.sync_api import expect

from tests.browser.faults import FAILED_REQUEST
from tests.browser.support import button, has_turn, open_desk, own_cards, play_hand, play_until, take_turn
from tests.support.server import Server

CROWDED = True
RULES = "Wild · No shuffle · Open hands · Super double · Call and rob · Cap 512 · 2 hands"


def super_double(page):
    take_turn(page, double=-1)


def view(page):
    """What the modes put on the table."""
    labels = "parts => parts.map(part => part.getAttribute('aria-label'))"
    return own_cards(page), page.locator(".open-hand, .wild-rank").evaluate_all(labels), page.inner_text(".board dl")


@pytest.mark.timeout(400)
def test_a_match_with_every_mode(visit, tmp_path):
    visit.allow(FAILED_REQUEST)
    with Server(tmp_path) as server:
        pages = [visit(server.url)]
        link = open_desk(
            pages[0],
            "No shuffle",
            "Wild cards",
            "Open hands",
            "Super double",
            "Call and rob",
            "512",
            "By hands",
            *["Fewer"] * 4,
        )
        for _ in range(2):
            pages.append(visit(link))
            expect(pages[-1].locator(".wait-rules")).to_contain_text(RULES)
        totals = [0, 0, 0]

        def finish_hand():
            play_hand(pages, super_double)
            hand = pages[0].locator("[data-result] a").get_attribute("href").split("/")[-1]
            result = server.request("GET", f"/api/v1/hands/{hand}")[1]["result"]
            for at, (page, score) in enumerate(zip(pages, result["scores"], strict=True)):
                totals[at] += score
                expect(page.locator(".result [data-you] b")).to_have_text(f"{score:+}".replace("-", "\N{MINUS SIGN}"))
                expect(button(page, "Fair deal")).to_be_visible()
                if at != result["landlord"]:
                    expect(page.locator(".result-sum b")).to_have_text(str(abs(score)))
            assert result["wild"]
            assert [answer["factor"] for answer in result["doubles"]] == [4, 4, 4]
            return result

        for page in pages:
            button(page, "Open ×5").click()
        play_until(lambda: pages[0].locator(".laid").count(), pages, super_double)
        for page in pages:
            expect(page.locator(".laid")).to_have_count(1)
            expect(page.locator(".open-hand")).to_have_count(2)
        before = [view(page) for page in pages]
        pages[1].reload()
        expect(pages[1].locator(".open-hand")).to_have_count(2)
        server.kill()
        for page in pages:
            expect(page.locator("[data-banner=reconnecting]")).to_be_visible()
        server.start()
        for page in pages:
            expect(page.locator("[data-banner=reconnecting]")).to_be_hidden()
            expect(page.locator(".open-hand")).to_have_count(2)
        assert [view(page) for page in pages] == before
        assert finish_hand()["open"] == [5, 5, 5]

        for page in pages:
            button(page, "Ready").click()
        play_until(lambda: any(has_turn(page, "play") for page in pages), pages, super_double)
        expect(pages[0].locator(".open-hand")).to_have_count(0)
        button(next(filter(has_turn, pages)), "Show ×2").click()
        for page in pages:
            expect(page.locator(".seat-open")).to_have_count(1)
        assert sorted(finish_hand()["open"]) == [1, 1, 2]
        for page, total in zip(pages, totals, strict=True):
            expect(button(page, "Rematch")).to_be_visible()
            expect(page.locator(".seat-self .seat-total")).to_contain_text(str(abs(total)))
