"""Duplicate tournaments as their players and directors see them."""

import csv
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.support import MARKUP, PHONE, button, overflows_sideways, take_turn
from tests.browser.table_support import Desk
from tests.browser.test_identity import lose_one_reply
from tests.browser.test_records import as_player, check_access_and_width, submit
from tests.support.accounts import PASSWORD, call, register
from tests.support.players import Player
from tests.support.server import Server
from tests.support.tournaments import Event, finish

CROWDED = True


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tournaments"), daily_boards=2, break_seconds=0) as running:
        yield running
    assert "Traceback" not in running.output, running.output


class Room(Desk):
    """Plays the boards through the protocol, as one more connection of each player, since taps are slow."""

    def connect(self, guest):
        self.players.append(player := Player(self.server, guest))
        self.run(player.connect())
        return player

    def play(self, players, board):
        return self.run(finish(players, board))[0]


@pytest.fixture
def room(server, visit):
    with closing(Room(server, visit)) as opened:
        yield opened


def signed(score):
    return f"{score:+}".replace("-", "\u2212") if score else "0"


def create(page, name, *choices, **counts):
    """Fills in the form, and returns the route of the tournament whose page then opens."""
    button(page, "New tournament").click()
    page.get_by_label("Name", exact=True).fill(name)
    for choice in choices:
        button(page, choice).click()
    for label, count in counts.items():
        page.get_by_role("combobox", name=label).select_option(str(count))
    button(page, "Create tournament").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    return "/tournaments/" + page.url.split("/")[-2]


def test_one_person_alone_plays_the_days_deals(server, visit, room):
    ann = register(server, "Ann")
    page = visit(server.url, before=as_player(ann), **PHONE)
    page.get_by_role("link", name="Today's deals").tap()
    button(page, "Play board 1").dblclick()
    expect(page.locator("[data-hand] [data-card]")).to_have_count(17)
    expect(button(page, "Standings, Board 1 of 2")).to_be_visible()
    expect(page.get_by_role("switch", name="Autoplay")).to_have_count(0)

    player, percents = room.connect(ann), []
    take_turn(page)
    for number, onward in enumerate(["Next board", "See how you did"], 1):
        own = room.play([player], number)["scores"][0]
        champion = call(server, "GET", "/tournaments/daily", ann)["deals"][number - 1]["reference"]["scores"][0]
        percents.append(100 if own > champion else 50 if own == champion else 0)
        expect(page.locator(".comparison dd")).to_have_text([signed(own), signed(champion), f"{percents[-1]}%"])
        expect(page.locator("[data-verdict=waiting]")).to_be_visible()
        button(page, onward).tap()

    expect(page.locator(".entry-score")).to_contain_text(f"{sum(percents) / 2:.1f}%Place 1 of 1")
    expect(page.locator(".standings [aria-current]")).to_contain_text("Ann")
    check_access_and_width(page)
    page.get_by_role("link", name="Lobby").tap()
    expect(page.get_by_role("link", name="Today's deals")).to_contain_text("2/2 · 1-day streak")
    page.goto(f"{server.url}/#/profile")
    expect(page.get_by_text("1-day streak")).to_be_visible()


def test_a_solo_tournament_hides_its_boards_until_the_director_ends_it(server, visit, room):
    visit.allow("ERR_FAILED")
    dora, rival = server.guest("=1+1"), server.guest("小明")
    page = visit(f"{server.url}/#/tournaments", before=as_player(dora))
    lose_one_reply(page, "tournaments")
    path = create(page, MARKUP, "Those I let in", Boards=1)
    assert len(call(server, "GET", "/me/tournaments", dora)["tournaments"]) == 1

    invite = page.get_by_label("Invite link", exact=True).input_value().split("/")[-1]
    call(server, "POST", f"{path}/entries", rival, {"invite": invite})
    button(page, "Let in").click()
    expect(page.locator(".standings")).to_contain_text("小明")
    player = room.connect(rival)
    room.run(player.ok("tournament:play", tournament=path.split("/")[-1]))
    room.run(player.ok("desk:ready"))
    theirs = room.play([player], 1)
    expect(page.get_by_role("img", name="Played, and hidden")).to_be_visible()
    for viewer, score in [(dora, ""), (rival, str(theirs["scores"][0]))]:
        [row] = csv.DictReader(call(server, "GET", f"{path}/standings.csv", viewer).splitlines())
        assert row["Board 1 score"] == score
    button(page, "Board 1").click()
    commitment = theirs["fairness"]["commitment"]
    expect(page.get_by_role("dialog")).to_contain_text(commitment)
    expect(page.locator(".hand-row")).to_have_count(0)
    page.keyboard.press("Escape")

    button(page, "Play board 1").click()
    own = room.play([room.connect(dora)], 1)
    button(page, "See how you did").click()
    button(page, "End now").click()
    button(page.get_by_role("dialog"), "End now").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
    scores = {row["Name"]: int(row["Board 1 score"]) for row in rows}
    assert scores == {"'=1+1": own["scores"][0], "小明": theirs["scores"][0]}

    button(page.locator(".standings"), "Board 1").click()
    expect(page.locator("[data-verdict=pass]")).to_be_visible()
    page.get_by_role("link", name="小明").click()
    expect(page.locator(".replay-who").last).to_contain_text("小明")
    assert page.url.endswith(theirs["hand"])


def test_a_guest_makes_the_account_that_it_needs_and_an_early_end_leads_to_the_standings(server, visit):
    event = Event(server, admit="accounts")
    page = visit(f"{server.url}/#/tournament/{event.id}/{event.invite}", before=as_player(server.guest()), **PHONE)
    submit(page, "Create account", Username="newcomer", Password=PASSWORD)
    button(page, "Play board 1").tap()
    expect(page.locator("[data-hand] [data-card]")).to_have_count(17)
    expect(button(page, "Standings, Board 1 of 1")).to_be_visible()
    event.call("POST", "/end")
    expect(page.locator(".tournament-head .progress")).to_have_text("Ended")


def test_a_live_evening_seats_a_latecomer_at_the_next_round(server, visit, room):
    visit.allow("ERR_FAILED")
    dora, ann, bob, lee = (server.guest(name) for name in ["Dora", "Ann", "Bob", "Lee"])
    director = visit(f"{server.url}/#/tournaments", before=as_player(dora))
    path = create(director, "Friday", "Live", **{"Boards a round": 1, "Rounds": 2})
    link = director.get_by_label("Invite link", exact=True).input_value()
    code = director.locator(".invite-code").inner_text()
    for guest in (ann, bob):
        call(server, "POST", f"{path}/entries", guest, {"invite": link.split("/")[-1]})
    early = [room.connect(ann), room.connect(bob)]
    expect(director.locator(".waiting-room bdi")).to_have_count(2)
    button(director, "Start the tournament").click()
    expect(director.locator(".progress-names")).to_contain_text("Ann")
    button(director, "Pause after this round").click()

    late = visit(server.url, before=as_player(lee), **PHONE)
    button(late, "Enter a code").tap()
    late.locator(".code-input").fill(code)
    button(late, "Join").tap()
    button(late, "Enter").tap()
    expect(late.get_by_text("You will be seated at the next round.", exact=True)).to_be_visible()
    button(late, "Withdraw").tap()
    button(late, "Return").tap()
    expect(button(late, "Withdraw")).to_be_visible()
    late.get_by_role("link", name="Lobby").tap()
    lose_one_reply(director, "tournaments/*/messages")
    director.get_by_label("Say to everyone").fill(MARKUP)
    button(director, "Send").click()
    expect(late.locator(".announcement")).to_contain_text(MARKUP)
    expect(director.get_by_label("Say to everyone")).to_have_value("")
    button(director, "Entrants").click()
    button(director.get_by_role("dialog").get_by_role("listitem").filter(has_text="Lee"), "Remove").click()
    button(director, "Let back in").click()
    expect(button(director, "Remove")).to_have_count(3)
    director.keyboard.press("Escape")

    room.play(early, 1)
    assert len(early[0].received("tournament:message")) == 1
    expect(director.locator(".progress")).to_have_text("Paused by the director")
    check_access_and_width(director)
    late.get_by_role("link", name="Rules").tap()
    button(director, "Resume").click()
    director.get_by_role("link", name="Projector view").click()
    expect(late.locator("[data-hand] [data-card]")).to_have_count(17)
    room.play([*early, room.connect(lee)], 2)

    expect(late.locator(".tournament-head .progress")).to_have_text("Ended")
    standings = call(server, "GET", path, dora)["standings"]
    missed = {row["player"]["name"]: [board is None for board in row["boards"]] for row in standings}
    assert missed == {"Ann": [False, False], "Bob": [False, False], "Lee": [True, False]}
    for page in (late, director):
        expect(page.locator(".standings tbody bdi")).to_have_text([row["player"]["name"] for row in standings])
        expect(page.locator(".standings tbody b")).to_have_text([f"{row['percent']:.1f}%" for row in standings])
        assert not overflows_sideways(page)
    button(late, "Save as picture").tap()
    expect(late.get_by_role("dialog").get_by_role("img")).to_be_visible()
