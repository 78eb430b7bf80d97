"""A club's evening, from its link to its score table."""

import json
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.support import MARKUP, axe, button, overflows_sideways, ready_up
from tests.browser.table_support import SPRING
from tests.browser.test_chat_apps import WECHAT, token_of
from tests.browser.test_connection import BANNER, FAILED_REQUEST
from tests.support.clubs import Club
from tests.support.server import Server

CROWDED = True
SET_CLOCK = [sys.executable, str(Path(__file__).with_name("set_clock.py"))]


def start_at(server, time):
    server.kill()
    server.env["STARTS_AT"] = f"2027-01-{time}+08:00"
    server.start()


def join(visit, link, name, **options):
    page = visit(link, name, **options)
    button(page, "Join the club").click()
    expect(button(page, "Invite")).to_be_visible()
    return page


def play(seated, moves, first=0):
    """Seat 0 bids first and holds a spring, which is worth 24 from each peasant."""
    for step, ranks in enumerate(moves, first):
        page = seated[step % 3]
        expect(page.locator("[data-turn-kind=play]")).to_be_visible()
        page.keyboard.type(ranks.replace("-", "p"))
        if ranks != "-":
            page.keyboard.press("Enter")


def begin(seated):
    ready_up(seated)
    expect(seated[0].locator("[data-turn-kind=bid]")).to_be_visible()
    seated[0].keyboard.press("3")


def expect_places(seated, queued):
    for at, page in enumerate(seated):
        expect(page.locator("main.table[data-phase=wait]:not([data-watching]) .seat-self")).to_have_attribute(
            "data-seat", str(at)
        )
    expect(queued.locator(".wait-panel")).to_contain_text("You sit out one hand")


def expect_table(page, period, rows):
    button(page, period).click()
    expect(page.locator(".club-ranking tbody tr")).to_have_text(rows)


def test_four_people_rotate_through_three_hands_and_find_their_scores_a_week_later(tmp_path, visit):
    visit.allow(FAILED_REQUEST)
    server, moves = Server(tmp_path, SET_CLOCK, time_zone="Asia/Shanghai"), SPRING.split()
    try:
        start_at(server, "08T23:30")  # a Friday
        ann = visit(server.url, "Ann", user_agent=WECHAT)
        ann.get_by_role("link", name="Clubs").click()
        button(ann, "Make a club").click()
        ann.get_by_label("Club name").fill(MARKUP)
        button(ann, "Create club").click()
        button(ann, "Invite").click()
        link = ann.get_by_label("Club link", exact=True).input_value()
        ann.keyboard.press("Escape")
        button(ann, "Sit down").click()

        # The address at the club's desk is the club's link, also once a chat app has cut its fragment off.
        path = link.partition("#")[2]
        expect(ann.locator("main.table")).to_be_visible()
        expect(ann).to_have_url(f"{server.url}/?to={path}#{path}")
        bo = join(visit, ann.url.partition("#")[0] + "&from=groupmessage", "Bo", user_agent=WECHAT)
        cy, di = join(visit, link, "Cy"), join(visit, link, "Di")
        expect(di.get_by_role("heading", name=MARKUP)).to_be_visible()
        for page, label in (bo, "Sit down"), (cy, "Sit down"), (di, "Queue for a seat"):
            button(page, label).click()
            expect(page.locator("main.table")).to_be_visible()
        expect_places([ann, bo, cy], di)

        begin([ann, bo, cy])
        expect(di.locator(".status")).to_have_text("You play the next hand")
        expect(di.locator("[data-hand]")).to_have_count(0)
        button(di, "Chat").click()
        di.get_by_label("Message").fill("加油")
        button(di, "Send").click()
        di.keyboard.press("Escape")
        expect(cy.locator(".chat-bubble")).to_have_text("Di 加油")
        play([ann, bo, cy], moves)
        expect_places([di, bo, cy], ann)
        expect(ann.locator("#result-title")).to_have_text("You win")

        begin([di, bo, cy])
        play([di, bo, cy], moves[:4])
        expect(bo.locator("[data-turn-kind=play]")).to_be_visible()
        server.kill()
        for page in ann, bo, cy, di:
            expect(page.locator(BANNER)).to_be_visible()
        start_at(server, "09T00:10")
        for page in ann, bo, cy, di:
            expect(page.locator(BANNER)).to_be_hidden()
        expect(ann.locator(".status")).to_have_text("You play the next hand")
        play([di, bo, cy], moves[4:], first=4)
        expect_places([di, ann, cy], bo)
        expect(ann.locator(".seat-self .seat-total")).to_contain_text("+48")

        begin([di, ann, cy])
        _, club = server.request("POST", f"/api/v1/clubs/{path.split('/')[2]}/invite", token_of(ann))
        link = f"{server.url}/#/club/{club['id']}/{club['invite']}"
        play([di, ann, cy], moves)
        expect(cy).to_have_url(link)  # What a chat app would forward has followed the owner's change.
        expect_places([di, ann, bo], cy)
        rows = ["1Di2/2+96", "2Ann1/2+24", "3Bo0/2\u221248", "4Cy0/3\u221272"]
        for page in cy, ann, bo, di:
            button(page, "Leave").click()
            expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
        for period in "Tonight", "This week", "All time":
            expect_table(di, period, rows)
        for page in ann, bo, di:
            page.close()

        cy.goto("about:blank")
        start_at(server, "15T20:00")
        cy.goto(server.url)
        cy.get_by_role("link", name=f"Clubs {MARKUP}").click()
        expect(cy).to_have_url(link)
        expect_table(cy, "All time", rows)
        assert not axe(cy) and not overflows_sideways(cy)
        button(cy, "Di").click()
        expect(cy.locator(".club-records li").first).to_have_text("CyAgainst: 2\u20130+48")
        cy.keyboard.press("Escape")
        button(cy, "Save as picture").click()
        expect(cy.get_by_role("dialog").get_by_role("img", name="1 Di 2/2 +96")).to_be_visible()
        cy.keyboard.press("Escape")
        for period in "Tonight", "This week":
            expect_table(cy, period, [])
        button(cy, "Hands").click()
        expect(cy.locator(".hand-row")).to_have_count(3)
    finally:
        server.kill()
    assert "Traceback" not in server.output


def test_the_owner_approves_removes_replaces_the_link_and_deletes(desk, visit):
    visit.allow("status of 40[04]")
    club = Club(desk.seat(bots=1).players)
    link = f"{desk.server.url}/#/club/{club.id}/{club.invite}"
    token = json.dumps(json.dumps(club.owner.token))
    owner = visit(link, before=lambda page: page.add_init_script(f"localStorage['landlord:/:token'] = {token}"))
    button(owner, "Manage").click()
    owner.get_by_role("switch", name="Newcomers need my approval").click()
    owner.get_by_label("Club name").fill("x" * 21)
    button(owner, "Save").click()
    expect(owner.get_by_role("alert")).to_contain_text("1 to 20 characters")
    owner.get_by_label("Club name").fill("Office")
    button(owner, "Save").click()
    expect(owner.get_by_role("heading", name="Office")).to_be_visible()

    guest = visit(link, "Eve")
    button(guest, "Ask to join").click()
    button(owner, "1 person asks to join").click()
    button(owner, "Approve").click()
    guest.set_viewport_size({"width": 568, "height": 320})
    expect(button(guest, "Sit down")).to_be_in_viewport(ratio=1)
    button(guest, "Sit down").click()
    expect(guest.locator("main.table")).to_be_visible()
    button(owner.get_by_role("region", name="Members").get_by_role("listitem").last, "Manage").click()
    button(owner, "Remove from the club").click()
    button(owner.get_by_role("dialog", name="Remove from the club"), "Remove from the club").click()
    expect(guest.get_by_role("heading", name="This club cannot be found")).to_be_visible()

    button(owner.locator(".club-head"), "Manage").click()
    for action in "Replace the link", "Delete the club":
        button(owner, action).click()
        button(owner.get_by_role("dialog", name=action), action).click()
        expect(owner).not_to_have_url(link)
    expect(button(owner, "Make a club")).to_be_visible()
    club.call(club.owner, "GET", status=404)
