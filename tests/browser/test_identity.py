"""A player is never thrown away: not by a stale tab, a ban, wiped storage or a lost reply."""

import json
import re
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from landlord.desk.absence import Absence
from tests.browser.support import PHONE, axe, button, insecure, open_desk, rename
from tests.browser.table_support import SPRING, Desk, phone, stacked_server
from tests.browser.test_records import as_player, link, submit
from tests.browser.test_table_overlap import expect_apart
from tests.support.accounts import PASSWORD, call, finished_hand, register, store_hands
from tests.support.players import Player, deal
from tests.support.server import Server

TOKEN = "localStorage['landlord:/:token']"


def name_field(page):
    return page.locator(".name-field input")


def stored(page):
    """The browser's player, as `call` takes one."""
    return {"token": json.loads(page.evaluate(TOKEN))}


def log_out_everywhere(server, account):
    call(server, "DELETE", "/me/sessions/others", call(server, "POST", "/sessions", body=account["login"]))


def lose_one_reply(page, path):
    def lose(route):
        route.fetch()
        route.abort()

    page.route(f"**/api/v1/{path}", lose, times=1)


@pytest.mark.parametrize("hears_other_tabs", [True, False])
def test_a_stale_tab_joins_the_guest_that_the_browser_has_become(server, visit, hears_other_tabs):
    visit.allow("401")
    account = register(server)
    first = visit(server.url, before=as_player(account))
    stale = first.context.new_page()
    if not hears_other_tabs:  # as when it is frozen in the background
        stale.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    stale.goto(server.url)
    expect(name_field(stale)).to_have_value("guest")
    log_out_everywhere(server, account)
    expect(button(stale, "Continue as a new guest")).to_be_visible()
    button(first, "Continue as a new guest").dblclick()
    rename(first, "Kept")
    kept = stored(first)
    if not hears_other_tabs:
        store_hands(server, [finished_hand(1, [call(server, "GET", "/me", kept)["player"]])])
        button(stale, "Log in to an account").click()
        expect(stale.get_by_text("This browser's guest has played hands")).to_be_visible()
        button(stale, "Back").click()
        button(stale, "Continue as a new guest").click()
    expect(name_field(stale)).to_be_enabled()
    stale.reload()
    expect(name_field(stale)).to_have_value("Kept")
    assert stored(stale) == kept


def test_a_ban_and_a_mute_are_shown_as_such_and_end_by_themselves(server, visit):
    visit.allow("403")
    guest = server.guest("Ann")
    player = f"/players/{guest['player']['id']}"
    page = visit(server.url, before=as_player(guest))
    expect(name_field(page)).to_have_value("Ann")
    server.admin("PUT", f"{player}/ban", {})
    expect(page.get_by_role("heading", name="You are banned from this server")).to_be_visible()
    page.goto(f"{server.url}/#/history")
    page.reload()
    expect(page.get_by_role("heading", name="You are banned from this server")).to_be_visible()
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
    server.admin("DELETE", f"{player}/ban")
    expect(page.get_by_text("Your ban has been lifted")).to_be_visible()

    server.admin("PUT", f"{player}/mute", {"seconds": 3600})
    until = re.compile(r"are muted until .*\d:\d\d")
    link(page, "Account").click()
    expect(page.get_by_role("main")).to_contain_text(until)
    button(page, "Rename").click()
    submit(page, "Save", Name="You all cheat")
    expect(page.get_by_role("alert")).to_contain_text(until)
    assert stored(page)["token"] == guest["token"]


def test_a_guest_comes_back_after_the_browser_wipes_its_storage(server, visit):
    page = visit("about:blank")
    visit.allow("another origin|ERR_FAILED")
    with page.expect_response("**/browser/memory"):
        page.goto(insecure(server.url))
    rename(page, "Ann")
    (cookie,) = page.context.cookies()
    assert (cookie["path"], cookie["httpOnly"], cookie["sameSite"]) == ("/api/v1/browser", True, "Strict")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.route("**/browser/recovery", lambda route: route.abort(), times=1)
    page.reload()
    expect(name_field(page)).to_have_value("Ann")


def test_every_page_leads_to_logging_in_and_then_on_to_where_the_person_was_going(visit, tmp_path):
    visit.allow("401")
    with Server(tmp_path, site_password="sesame") as server:
        host, guest = (call(server, "POST", "/guests", body={"name": name, "password": "sesame"}) for name in "HG")
        account = {"login": {"username": "gus", "password": PASSWORD}}
        call(server, "POST", "/me/account", guest, account["login"])
        (record,) = store_hands(server, [finished_hand(1, [guest["player"]])])
        invite = open_desk(visit(server.url, before=as_player(host)))
        page = visit(f"{server.url}/#/history")
        for address, arrived in [
            (f"{server.url}/#/history", ".hand-row"),
            (f"{server.url}/#/profile", ".profile-head"),
            (f"{server.url}/#/replay/{record['id']}", ".coach"),
            (invite, ".seat-self"),
        ]:
            page.goto(address)
            button(page, "Log in to an account").click()
            assert axe(page) == []
            submit(page, "Log in", Username="gus", Password=PASSWORD)
            expect(page.locator(arrived)).to_be_visible()
            log_out_everywhere(server, account)
            expect(page.get_by_text("This server no longer knows you")).to_be_visible()
        visit.close()


def test_a_lost_reply_leaves_the_page_right_and_deleting_leaves_no_notes(server, visit):
    visit.allow("ERR_FAILED|401|404")
    guest = server.guest("Erasmus")
    page = visit(server.url, before=as_player(guest))
    button(page, "Play with bots").click()
    expect(page.locator("[data-hand] [data-card]").first).to_be_visible()
    notes = "JSON.stringify([localStorage, sessionStorage])"
    assert f"deals:{guest['player']['id']}" in page.evaluate(notes)

    page.goto(f"{server.url}/#/account")
    expect(button(page, "Create account")).to_be_visible()
    lose_one_reply(page, "me/account")
    submit(page, "Create account", Username="erasmus", Password=PASSWORD)
    expect(page.get_by_text("Username: erasmus")).to_be_visible()

    lose_one_reply(page, "me/password")
    button(page, "Change password").click()
    submit(page, "Save", **{"Current password": PASSWORD, "New password": "oolong at five"})
    expect(page.get_by_text("Your password is changed")).to_be_visible()

    lose_one_reply(page, "me/deletion")
    button(page, "Delete my data").click()
    submit(page, "Delete for good", Password="oolong at five")
    expect(name_field(page)).to_have_value(re.compile("^(?!Erasmus$).+"))
    assert not re.search(f"Erasmus|{guest['player']['id']}|{guest['token']}", page.evaluate(notes))


def test_the_result_shows_the_change_of_rating_and_says_why_it_was_less(visit, tmp_path):
    with stacked_server(tmp_path) as server, closing(Desk(server, visit)) as desk:
        desk.players = [Player(server, server.guest(name)) for name in ("Ann", "Bob", "Cy")]
        for player in desk.players:
            desk.run(player.connect())
            desk.run(player.ok("desk:quick"))
        people, now = [player.guest["player"] for player in desk.players], int(time.time() * 1000)
        store_hands(server, [finished_hand(number, people, at=now) for number in range(6)])
        desk.run(deal(desk.players))
        page = desk.open(**phone(320, 568))
        desk.answer(0, 3)
        desk.moves(SPRING)
        hand = call(server, "GET", "/me/hands", desk.players[0].guest)["hands"][0]
        shown = page.locator("[data-result] .rating-change")
        expect(shown).to_contain_text(f"Rating {hand['rating']} (+{hand['rating_change']})")
        expect(shown).to_contain_text("Counts less: you have often met")
        expect_apart(page)
        page.close()


def test_history_keeps_its_place_on_back_and_the_profile_tells_rated_from_unrated(server, visit):
    guest = server.guest()
    store_hands(server, [finished_hand(number % 5, [guest["player"]], quick=number > 2) for number in range(44)])
    store_hands(server, [finished_hand(1, [guest["player"]], absence=Absence.AUTOPLAY)])
    page = visit(f"{server.url}/#/history", before=as_player(guest), **PHONE)
    expect(page.locator(".hand-row").first).to_contain_text(re.compile(r"Won.*Rating \+0.*the stand-in played for you"))
    button(page, "Show more").click()
    row = page.locator(".hand-row").nth(37)
    row.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    row.click()
    expect(page.locator(".replay-board")).to_be_visible()
    page.go_back()
    expect(page.locator(".hand-row")).to_have_count(45)
    expect(row).to_be_in_viewport()
    assert page.evaluate("scrollY") == place > 1000

    link(page, "Profile").click()
    expect(page.get_by_role("main")).to_contain_text("All hands: 4542 rated, 3 unrated")
    link(page, "My hands").click()
    expect(page.locator(".hand-row")).to_have_count(30)
