"""A seat outlives refreshes, closed tabs, dead networks and dead servers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    MARKUP,
    button,
    expect_phase,
    has_turn,
    open_desk,
    own_cards,
    play_hand,
    play_until,
    ready_up,
    rename,
)
from tests.browser.support_proxy import under_path
from tests.support.server import Server

BANNER = "[data-banner=reconnecting]"
FAILED_REQUEST = r"net::ERR_(CONNECTION_(REFUSED|RESET)|EMPTY_RESPONSE|SOCKET_NOT)|WebSocket connection to .* failed"

CROWDED = True


def test_three_people_play_through_a_refresh_and_a_stand_in(visit, tmp_path):
    with Server(tmp_path, grace_seconds=2) as server:
        pages = [visit(server.url, name) for name in (MARKUP, "小东", "Zoë")]
        button(pages[0], "New desk").click()
        button(pages[0], "Anyone").click()
        button(pages[0], "Create desk").click()
        for page in pages[1:]:
            listed = page.locator(".desk-list li", has_text=MARKUP)
            button(listed, "Join").click()
            expect_phase([page], "wait")
        ready_up(pages)
        assert len({card for page in pages for card in own_cards(page)}) == 51

        play_until(lambda: any(0 < len(own_cards(page)) < 17 for page in pages), pages)
        landlord = min(pages, key=lambda page: len(own_cards(page)))
        stays, goes = (page for page in pages if page is not landlord)
        held = own_cards(landlord)
        landlord.reload()
        expect_phase([landlord], "play")
        assert own_cards(landlord) == held

        goes.close()
        expect(stays.locator(f"[data-seat='{pages.index(goes)}']")).to_contain_text("Stand-in")
        play_hand([landlord, stays])
        expect(stays.locator("[data-result]")).to_contain_text(MARKUP)
        assert stays.locator("img").count() == 0


def test_a_killed_server_comes_back_and_the_move_made_meanwhile_counts(visit, tmp_path):
    visit.allow(FAILED_REQUEST)
    with Server(tmp_path) as server:
        host = visit(server.url)
        link = open_desk(host)
        pages = [host, visit(link), visit(link)]
        ready_up(pages)
        play_until(lambda: any(has_turn(page, "play") for page in pages), pages)
        leader = next(filter(has_turn, pages))
        held = own_cards(leader)

        server.kill()
        for page in pages:
            expect(page.locator(BANNER)).to_be_visible()
        leader.locator("[data-hand] [data-card]").last.click()
        button(leader, "Play").click()
        server.start()

        for page in pages:
            expect(page.locator(BANNER)).to_be_hidden()
        play_until(lambda: any(has_turn(page) for page in pages if page is not leader), [leader], move=pytest.fail)
        assert own_cards(leader) == held[:-1]
        play_until(lambda: has_turn(leader), pages)


def test_a_phone_that_slept_replaces_its_dead_socket(visit, server):
    sockets = []

    def relay(socket):
        """Passes on what the server says, but only over the newest socket, and not while the phone sleeps."""
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda message: socket is not asleep and socket.send(message))

    asleep = None
    page = visit(server.url, before=lambda page: page.route_web_socket(re.compile("socket.io"), relay))
    link = open_desk(page)
    asleep = sockets[-1]
    expect_phase([visit(link)], "wait")
    expect(page.locator("[data-seat='1']")).to_contain_text("Empty seat")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("[data-seat='1']")).not_to_contain_text("Empty seat")
    assert len(sockets) > 1


def test_an_announcement_shows_as_text_until_dismissed(visit, server):
    page = visit(server.url)
    expect(page.locator(".online-count")).to_be_visible()
    server.admin("POST", "/announcements", {"text": MARKUP})
    expect(page.get_by_text(MARKUP)).to_be_visible()
    button(page, "Dismiss").click()
    expect(page.get_by_text(MARKUP)).to_be_hidden()


def test_a_stale_client_reloads_once(visit, server):
    loads = []

    def relay(socket):
        server_side = socket.connect_to_server()
        server_side.on_message(lambda message: socket.send(message.replace('"client":"index-', '"client":"newer-')))
        if outdated:
            socket.on_message(lambda message: server_side.send(message.replace('"protocol":1', '"protocol":0')))

    def watch(page):
        page.route_web_socket(re.compile("socket.io"), relay)
        page.on("request", lambda request: request.is_navigation_request() and loads.append(page))

    outdated = False
    page = visit(server.url, before=watch)
    expect(page.locator(".online-count")).to_be_visible()
    assert loads.count(page) == 2

    outdated = True
    page = visit(server.url, before=watch)
    play_until(lambda: loads.count(page) > 1, [page])
    expect(page.get_by_text("does not match the server's version")).to_be_visible()
    assert loads.count(page) == 2


def test_getting_in_by_password_as_a_tab_of_ones_own_and_after_a_lost_token(visit, tmp_path):
    def give(page, password):
        page.get_by_label("Site password").fill(password)
        button(page, "Enter").click()

    visit.allow("401|403")
    with Server(tmp_path, site_password="芝麻 open") as server:
        page = visit(server.url)
        give(page, "wrong")
        expect(page.get_by_text("That is not the password.")).to_be_visible()
        give(page, "芝麻 open")
        link = open_desk(page)

        tab = page.context.new_page()
        tab.goto(server.url)
        expect_phase([tab], "wait")
        button(tab, "Settings").click()
        button(tab, "Be a new guest in this tab").click()
        give(tab, "芝麻 open ")
        rename(tab, "Second")
        tab.goto(link)
        expect(page.locator("[data-seat='1']")).to_contain_text("Second")
        tab.reload()
        expect(tab.locator(".seat-self")).to_contain_text("Second")

        page.evaluate("localStorage.setItem('landlord:/:token', JSON.stringify('forgotten'))")
        page.context.clear_cookies()
        page.goto("about:blank")
        page.goto(link)
        button(page, "Continue as a new guest").click()
        give(page, "芝麻 open")
        expect(page.locator(".seat-self")).to_have_attribute("data-seat", "2")


def test_the_client_works_under_a_sub_path(visit, server):
    with under_path(server.url, "/games/cards/") as url:
        page = visit(url)
        link = open_desk(page)
        assert link.startswith(f"{url}#/join/")
        friend = visit(link)
        button(friend, "Rules").click()
        expect(friend.get_by_role("heading", name="Combinations")).to_be_visible()
