"""Choosing a mode, and what follows it outside the table: lists, ratings, replays and an older page."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.support import axe, button, overflows_sideways
from tests.browser.table_support import Desk, phone
from tests.support.server import Server

EVERY_MODE = dict.fromkeys(["wild", "no_shuffle", "open_hands", "super_double"], True)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), quick_rules="wild,no_shuffle") as running:
        yield running


@pytest.fixture
def desk(server, visit):
    with closing(Desk(server, visit)) as opened:
        yield opened


def let_the_stand_in_finish(page):
    page.get_by_role("switch", name="Autoplay").click()
    expect(page.locator("[data-result]")).to_be_visible(timeout=120_000)


def test_a_preset_reaches_the_list_the_invite_and_a_challenge_and_the_host_can_change_it(server, visit):
    host, friend = visit(server.url, "Ann", **phone(320, 568)), visit(server.url, "Bob")
    button(host, "New desk").click()
    button(host, "Anyone").click()
    button(host, "High stakes").click()
    button(host, "More rules").click()
    expect(button(host, "Super double")).to_have_attribute("aria-pressed", "true")
    assert (axe(host), overflows_sideways(host)) == ([], False)
    button(host, "Create desk").click()
    expect(friend.locator(".desk-list li", has_text="Ann")).to_contain_text("High stakes")
    button(host, "Invite").click()
    expect(host.get_by_role("dialog")).to_contain_text("High stakes")
    button(host, "Challenge").click()
    expect(friend.locator(".offer")).to_contain_text("High stakes · Open hands · Super double · Call and rob · Cap 512")
    friend.get_by_role("button", name="Accept").click()

    host.keyboard.press("Escape")
    host.locator(".wait-rules").click()
    button(host, "Wild").click()
    button(host, "Save").click()
    expect(friend.locator(".wait-rules")).to_have_text("House rules: Wild · Points bidding")


def test_the_guided_hand_is_classic_whatever_was_chosen_for_bots(server, visit):
    page = visit(server.url)
    page.get_by_role("button", name="Bot level").click()
    button(page, "Wild").click()
    page.keyboard.press("Escape")
    expect(button(page, "Play with bots")).to_have_accessible_description("Wild")
    page.locator(".start-learn").click()
    button(page, "Desk").click()
    expect(page.get_by_role("dialog").locator(".badge")).to_have_text(["Classic", "Points bidding", "600 s a turn"])


def test_a_wild_quick_match_is_checked_rated_apart_and_replayed(server, visit):
    page = visit(server.url, "Cy")
    expect(button(page, "Play now")).to_have_accessible_description("Wild · No shuffle")
    button(page, "Play now").click()
    page.locator(".actions .primary").click()
    button(page, "Start now").click()
    expect(page.locator(".table-mode")).to_have_text("Wild · No shuffle")
    let_the_stand_in_finish(page)
    expect(button(page, "Fair deal")).to_be_visible()
    expect(page.locator(".rating-change")).to_contain_text("Wild rating")

    page.goto(f"{server.url}/#/leaderboard")
    page.get_by_role("link", name="Cy").click()
    expect(page.locator(".profile-rating")).to_have_text([re.compile(r"\d+ Wild rating")])
    page.go_back()
    button(page, "Classic").click()
    expect(page.get_by_text("Nobody has this rating")).to_be_visible()

    page.get_by_role("link", name="My hands").click()
    page.locator(".hand-row", has_text="Wild rating").click()
    expect(button(page, "Fair deal")).to_be_visible()
    expect(page.locator(".replay-board .card-wild")).to_have_count(0)
    button(page, "To the end").click()
    expect(page.locator(".replay-facts")).to_contain_text("Wild")


def test_a_page_of_another_release_reloads_into_the_hand(desk):
    loads = []

    def relay(socket):
        """The first page hears of a newer client, as one that was open during an upgrade does."""
        name = '"client":"newer-' if len(loads) == 1 else '"client":"index-'
        socket.connect_to_server().on_message(lambda message: socket.send(message.replace('"client":"index-', name)))

    def watch(page):
        page.route_web_socket(re.compile("socket.io"), relay)
        page.on("request", lambda request: request.is_navigation_request() and loads.append(request.url))

    desk.deal(**EVERY_MODE)
    desk.answer(desk.players[0].state["turn"]["seat"], 3)
    page = desk.open(before=watch)
    page.wait_for_function("performance.getEntriesByType('navigation')[0].type === 'reload'")
    expect(page.locator(".board .card-wild").first).to_be_visible()
    assert len(loads) == 2
