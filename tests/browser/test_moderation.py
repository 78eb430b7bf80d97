"""A site that approves its players: from the door, through a report, to a moderator's ban."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.support import MARKUP, PHONE, axe, button, expect_phase, overflows_sideways
from tests.browser.table_support import Desk
from tests.browser.test_console import confirm, open_tab, sign_in
from tests.support.accounts import PASSWORD, register
from tests.support.players import Player, seat
from tests.support.server import Server

CROWDED = True
NOTICE = f"At eight {MARKUP}" + " 周五晚八点开局" * 55
SITE = {"site_name": f"Fridays {MARKUP}", "site_notice": NOTICE, "site_links": "Mail = mailto:a@b.test"}


@pytest.fixture
def desk(tmp_path, visit):
    with Server(tmp_path, admit="approved", **SITE) as server, closing(Desk(server, visit)) as desk:
        yield desk
    assert "Traceback" not in server.output, server.output


def fill_login(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")


def test_a_report_goes_from_a_newcomer_to_a_moderators_ban(desk, visit):
    visit.allow(r"status of 403 .*/api/v1/")
    server = desk.server
    rude, moderator = Player(server, register(server, "Rude")), register(server, "Mo")
    server.admin("PUT", f"/players/{rude.id}/approval")
    server.admin("PUT", f"/players/{moderator['player']['id']}/moderator")
    desk.players = [rude]
    desk.run(rude.connect())
    address = desk.run(seat([rude], private=True))

    # The newcomer's invite outlasts making an account and waiting for the operator.
    ann = visit("{}/#/join/{desk}/{invite}".format(server.url, **address), **PHONE)
    expect(ann.get_by_role("heading")).to_have_text(SITE["site_name"])
    expect(ann.get_by_text(SITE["site_notice"])).to_be_visible()
    expect(ann.get_by_role("link", name="Mail")).to_have_attribute("href", "mailto:a@b.test")
    fill_login(ann, "ann")
    expect(ann.get_by_role("heading")).to_have_text("Waiting for approval")
    console = sign_in(visit, server, **PHONE)
    open_tab(console, "Players")
    button(console, "Approve").click()
    confirm(console, "Approve")
    expect_phase([ann], "wait")

    desk.run(rude.ok("desk:chat", text=f"go away {MARKUP}"))
    desk.run(rude.ok("desk:leave"))
    ann.locator(".chat-button").tap()
    expect(ann.get_by_role("log", name="Chat")).to_contain_text("go away")
    button(ann, "Report Rude").tap()
    ann.get_by_label("Anything to add?").fill("He said it and left")
    assert axe(ann) == []
    button(ann, "Send report").tap()
    expect(ann.locator(".toast")).to_contain_text("Your report is with the moderators")

    # However long the host's notice is, the smallest phone shows the site's name and the way to play.
    ann.keyboard.press("Escape")
    button(ann, "Leave").tap()
    for width, height in (320, 568), (568, 320):
        ann.set_viewport_size({"width": width, "height": height})
        for part in ann.locator(".hero h1"), ann.get_by_role("button", name="Play now"):
            expect(part).to_be_in_viewport(ratio=1)

    button(console, "Sign out").click()
    button(console, "Moderator").click()
    fill_login(console, moderator["login"]["username"])
    expect(console.get_by_role("navigation").get_by_role("link")).to_have_text(["Reports1", "Players"])
    open_tab(console, "Reports")
    report = console.get_by_role("article", name="Rude")
    expect(report).to_contain_text("He said it and left")
    expect(report.locator(".reported")).to_contain_text(f"go away {MARKUP}")
    assert axe(console) == [] and not overflows_sideways(console)
    button(report, "Ban").click()
    confirm(console, "Ban")
    expect(console.get_by_text("No reports.")).to_be_visible()

    last = server.admin("GET", "/log")["actions"][0]
    assert (last["action"], last["name"], last["username"]) == ("ban", "Rude", moderator["login"]["username"])
    own = f"localStorage.setItem('landlord:/:token', {json.dumps(json.dumps(rude.token))})"
    banned = visit(server.url, before=lambda page: page.add_init_script(own))
    expect(banned.get_by_role("heading", name="banned")).to_be_visible()
