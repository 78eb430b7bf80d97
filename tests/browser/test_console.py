"""The operator's console at /admin."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.support import MARKUP, PHONE, axe, button, expect_phase, overflows_sideways
from tests.browser.table_support import NAMES, Desk
from tests.support.players import deal, play_out
from tests.support.server import Server
from tests.support.services import new_database

REFUSED = r"status of 40[134] .*/api/v1/admin/"


def sign_in(visit, server, url=None, **options):
    page = visit(f"{url or server.url}/admin", **options)
    page.locator("input[type=password]").fill(server.admin_token)
    page.keyboard.press("Enter")
    expect(page.get_by_role("navigation")).to_be_visible()
    return page


def open_tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def confirm(page, verb):
    button(page.get_by_role("dialog"), verb).click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_only_the_admin_token_signs_in_and_no_address_holds_it(server, visit):
    visit.allow(REFUSED)
    addresses = []
    page = visit(f"{server.url}/admin", before=lambda new: new.on("request", lambda sent: addresses.append(sent.url)))
    for wrong in (server.guest()["token"], "令牌"):
        page.get_by_label("Admin token").fill(wrong)
        button(page, "Sign in").click()
        expect(page.get_by_role("alert")).to_have_text("That is not the admin token.")
    assert axe(page) == []

    page.get_by_label("Admin token").fill(f" {server.admin_token} ")
    button(page, "Sign in").click()
    expect(page.get_by_role("heading", name="Overview")).to_be_visible()
    page.reload()
    expect(page.locator(".load-line")).to_have_count(9)
    assert axe(page) == []
    assert server.admin_token not in repr([*addresses, page.url, page.evaluate("({...localStorage})")])

    button(page, "Sign out").click()
    page.reload()
    expect(page.get_by_label("Admin token")).to_be_visible()


@pytest.fixture
def bidding(server, visit):
    """Three people, since a bot might end the bidding at once."""
    with closing(Desk(server, visit)) as desk:
        yield desk.deal()


def test_an_admin_watches_a_hand_and_moderates_its_player(server, visit, bidding):
    visit.allow(REFUSED)
    player = bidding.open(at=NAMES.index(MARKUP))
    expect_phase([player], "bid")
    page = sign_in(visit, server)

    page.get_by_role("link", name="1 Desks bidding").click()
    expect(page.get_by_role("row", name=MARKUP)).to_contain_text("Private")
    assert axe(page) == []
    page.get_by_role("row", name=MARKUP).get_by_role("link").first.click()
    expect(page.locator(".card-back")).to_have_count(54)
    expect(page.locator("svg.card")).to_have_count(0)
    assert axe(page) == []
    desk = page.url

    button(page, "Announce").click()
    page.get_by_label("Message").fill("<b>Closing</b> at ten")
    confirm(page, "Send")
    expect(player.get_by_text("<b>Closing</b> at ten")).to_be_visible()

    page.get_by_role("link", name=MARKUP).click()
    button(page, "Mute").click()
    page.get_by_label("For how long").select_option("A day")
    page.get_by_label("Reason").fill(MARKUP)
    assert axe(page) == []
    confirm(page, "Mute")
    expect(page.get_by_text("Muted until")).to_be_visible()

    page.goto(desk)
    button(page, "Close desk").click()
    confirm(page, "Close desk")
    expect(page.get_by_text("No desks just now.")).to_be_visible()
    expect(player.locator("main[data-phase]")).to_be_hidden()

    open_tab(page, "Log")
    expect(page.locator("tbody tr")).to_contain_text(["Closed a desk", f"1 d: {MARKUP}", "<b>Closing</b> at ten"])
    assert axe(page) == []


def test_a_desk_is_found_by_its_code_and_its_hand_replayed_with_no_guest_made(server, visit):
    with closing(Desk(server, visit)) as desk:
        desk.deal(bots=1)
        desk.run(play_out(desk.players))
        desk.run(deal(desk.players))
        desk.run(desk.players[1].ok("desk:leave"))
        players, code = server.admin("GET", "/players?limit=200"), desk.players[0].state["code"]
        page = sign_in(visit, server, **PHONE)
        open_tab(page, "Desks")
        expect(page.get_by_role("row", name=desk.address["desk"]).locator(".badge.red")).to_have_text(["Left"])
        page.get_by_label("Desk code or id").fill(f"{code[:4]} {code[4:]}")
        assert not overflows_sideways(page)
        button(page, "Find").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(desk.address["desk"])

        page.get_by_role("link", name="Replay the last hand").click()
        expect(page.locator(".replay-board")).to_be_visible()
        assert axe(page) == [] and not overflows_sideways(page)
        assert page.url.startswith(f"{server.url}/admin#") and "token" not in page.evaluate(
            "Object.keys(localStorage)+''"
        )
        assert server.admin("GET", "/players?limit=200") == players
        server.admin("DELETE", f"/desks/{code}")


def test_players_are_paged_searched_and_banned_on_a_phone(server, visit):
    for number in range(26):
        server.guest(f"{'W' * 12}crowd {number:02}")
    page = sign_in(visit, server, color_scheme="dark", **PHONE)
    open_tab(page, "Players")
    page.get_by_role("searchbox").fill("crowd")
    expect(page.locator("tbody tr")).to_have_count(25)
    with page.expect_response(re.compile(r"search=crowd")):
        button(page, "Muted").click()
    expect(page.get_by_text("No player matches.")).to_be_visible()
    button(page, "All").click()
    button(page, "Next").click()
    expect(page.locator("tbody tr")).to_have_count(1)

    button(page, "Ban").click()
    assert not overflows_sideways(page)
    confirm(page, "Ban")
    expect(button(page, "Unban")).to_be_visible()
    assert len(server.admin("GET", "/players?only=banned")["players"]) == 1
    assert axe(page) == []
    button(page, "Unban").click()
    confirm(page, "Unban")
    assert server.admin("GET", "/players?only=banned")["players"] == []

    button(page, "中文").click()
    for tab in ("概览", "牌桌", "离线", "玩家", "节点", "日志"):
        open_tab(page, tab)
        expect(page.get_by_role("heading", level=1)).to_contain_text(tab)
        expect(page.get_by_text("加载中")).to_be_hidden()
        assert not overflows_sideways(page)


@pytest.fixture
def nodes(tmp_path, postgres, nats_url):
    settings = {"db": new_database(postgres), "nats": nats_url}
    with Server(tmp_path / "one", **settings) as one, Server(tmp_path / "other", **settings) as other:
        yield one, other


def test_a_node_is_drained_through_nginx_but_not_the_last(nodes, nginx, visit):
    visit.allow(REFUSED)
    front = nginx([node.settings["port"] for node in nodes], path="/cards/")
    page = sign_in(visit, nodes[0], front.url)
    open_tab(page, "Nodes")
    expect(button(page, "Drain")).to_have_count(2)
    button(page, "Drain").first.click()
    confirm(page, "Drain")
    expect(page.get_by_text("Drained", exact=True)).to_be_visible()
    assert axe(page) == []

    button(page, "Drain").click()
    button(page.get_by_role("dialog"), "Drain").click()
    expect(page.get_by_role("alert")).to_contain_text("no other node could take its desks")
    assert [entry["action"] for entry in nodes[1].admin("GET", "/log")["actions"]] == ["drain"]
