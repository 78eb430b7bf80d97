"""Someone's program, as the people see it."""

from playwright.sync_api import expect

from tests.browser.support import PHONE, axe, button, overflows_sideways
from tests.support.accounts import call, finished_hand, store_hands


def test_a_program_is_marked_in_a_replay_and_has_its_own_ladder(server, visit):
    page = visit(f"{server.url}/#/leaderboard", **PHONE)
    button(page, "Programs").click()
    expect(page.get_by_text("No program has a rating yet")).to_be_visible()

    program = call(server, "POST", "/guests", body={"name": "Deep", "program": True})["player"]
    [record] = store_hands(server, [finished_hand(1, [server.guest("Ada")["player"], program])])
    page.reload()
    expect(page.locator(".ranking a")).to_have_text(["Deep"])
    assert (axe(page), overflows_sideways(page)) == ([], False)
    page.locator(".ranking a").click()
    expect(page.get_by_role("heading", name="Deep (program)")).to_be_visible()
    page.go_back()
    button(page, "People").click()
    expect(page.locator(".ranking a")).to_have_text(["Ada"])
    page.goto(f"{server.url}/#/replay/{record['id']}")
    expect(page.locator(".replay-who bdi")).to_contain_text(["Deep (program)"])
