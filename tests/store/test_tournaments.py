"""What storage keeps of tournaments over time, and its limits."""

import asyncio
from datetime import date

import pytest
from sqlalchemy import func, select

from landlord.app import HAND_END_HANDLERS
from landlord.desk.absence import Absence
from landlord.protocol.options import with_defaults
from landlord.protocol.refusal import Refusal
from landlord.records.build import FinishedHand
from landlord.service.tournaments import slices
from landlord.service.tournaments.views import Views
from landlord.store import accounts, hands, players, tables
from landlord.store.players import Identity
from landlord.store.tournaments import entries, lists, results, rows, sheets
from tests.support.records import played_record

SAMPLE = played_record(1)


def add(connection, id, **values):
    new = rows.Tournament(id, "", "solo", "running", with_defaults(), 1, 1, 0, 100)._replace(**values)
    return rows.create(connection, new, ["ab" * 32])


def hand_of(connection, tournament, id, player=None):
    seated = [{"id": f"bot{seat}", "name": "", "bot": True, "level": "champion"} for seat in range(3)]
    if player:
        seated[0] = {"id": player.id, "name": player.name, "bot": False}
    board = rows.deals(connection, tournament)[0].label
    record = {**SAMPLE, "id": id, "players": seated, "board": board, "result": {**SAMPLE["result"], "hand": id}}
    return FinishedHand(record, 0, (Absence.PRESENT,) * 3, False, False)


def play(connection, tournament, player, id):
    for handle in HAND_END_HANDLERS:
        handle(connection, [hand_of(connection, tournament, id, player)])


async def test_old_ones_are_cleared_away_and_played_days_last_longer(database):
    def check(connection):
        player = players.create_guest(connection, "ann", 0)[0]
        own, day, _ = made = [add(connection, "a"), add(connection, "b", day="1"), add(connection, "c", day="2")]
        for tournament in (own, day):
            play(connection, tournament, player, f"hand-{tournament.id}")
            results.add_reference(connection, hand_of(connection, tournament, f"reference-{tournament.id}"))
        assert rows.first_old(connection, 999, 999) is None  # None has ended.
        for tournament in made:
            rows.change(connection, tournament.id, **rows.ending(tournament, 50), entrants=1)
        assert rows.first_old(connection, 50, 0) is None
        while old := rows.first_old(connection, 51, 0):
            rows.clear_away(connection, old)
        assert list(connection.scalars(select(tables.tournaments.c.id))) == ["b"]
        assert rows.first_old(connection, 51, 51).id == "b"
        assert hands.record(connection, "hand-a")["result"]["fairness"]["seed"]
        assert hands.record(connection, "reference-a") is None

    await database.write(check)


async def test_a_streak_runs_to_today_or_yesterday_and_an_export_passes_over_open_boards(database):
    def check(connection):
        player = players.create_guest(connection, "ann", 0)[0]
        for day in ("2026-12-28", "2026-12-30", "2026-12-31", "2027-01-01"):
            tournament = add(connection, day, day=day)
            play(connection, tournament, player, day)
        assert [lists.streak(connection, player.id, date(2027, 1, day)) for day in (1, 2, 3)] == [3, 3, 0]
        assert add(connection, "again", day=day).id == day

        play(connection, tournament, player, "a second try")
        assert connection.scalar(select(func.count()).select_from(tables.tournament_results)) == 4
        assert hands.anonymous_after(connection, 0, 1)[1] == []
        rows.change(connection, day, **rows.ending(tournament, 50))
        assert len(hands.anonymous_after(connection, 0, 1)[1]) == 1

    await database.write(check)


async def test_entrants_who_come_at_once_cannot_pass_the_limit(database, monkeypatch):
    monkeypatch.setattr(entries, "MAX_ENTRANTS", 3)
    await database.write(add, "a")
    people = [(await database.write(players.create_guest, "guest", 0))[0] for _ in range(8)]
    asking = (database.write(entries.enter, "a", Identity(person, ""), None, 0) for person in people)
    answers = await asyncio.gather(*asking, return_exceptions=True)
    assert answers.count("in") == 3
    assert [each.details["rule"] for each in answers if isinstance(each, Refusal)] == ["full"] * 5


async def test_guests_cannot_take_the_places_that_a_day_keeps_for_accounts(database, monkeypatch):
    monkeypatch.setattr(entries, "MAX_DAY_GUESTS", 2)
    await database.write(add, "a", day="1")
    made = [await database.write(players.create_guest, "guest", 0) for _ in range(4)]
    first, second, third, fourth = [await database.read(players.identify, token) for _, token in made]
    for who in (first, second, first):
        assert await database.write(entries.enter, "a", who, None, 0) == "in"
    with pytest.raises(Refusal, match="make an account"):
        await database.write(entries.enter, "a", third, None, 0)
    await database.write(accounts.create, third, "third", "third", "hash")
    assert await database.write(entries.enter, "a", third._replace(username="third"), None, 0) == "in"
    await database.write(accounts.create, first, "first", "first", "hash")  # This frees a guest's place.
    assert await database.write(entries.enter, "a", fourth, None, 0) == "in"


async def test_standings_made_in_slices_are_the_same_and_let_other_work_run(database, monkeypatch):
    def fill(connection):
        tournament = add(connection, "a")
        results.add_reference(connection, hand_of(connection, tournament, "reference"))
        for number in range(8):
            player = players.create_guest(connection, "guest", 0)[0]
            entries.enter(connection, "a", Identity(player, ""), None, -number)
            play(connection, tournament, player, f"hand-{number}")
        connection.execute(scored.update().where(scored.c.hand_id > "hand-4").values(score=9999))
        rows.change(connection, "a", closed=1)

    scored, turns = tables.tournament_results, 0
    await database.write(fill)
    whole = await sheets.read(database, "a")
    expected = await (await Views.of(whole)).view(None, None, 8, 0)
    assert [row["place"] for row in expected["standings"]] == [1] * 3 + [4] * 5
    monkeypatch.setattr(slices, "AT_ONCE", 2)
    for size in (3, 4):
        monkeypatch.setattr(sheets, "ROWS_AT_ONCE", size)
        assert await sheets.read(database, "a") == whole
    viewing = asyncio.create_task((await Views.of(whole)).view(None, None, 8, 0))
    while not viewing.done():
        await asyncio.sleep(0)
        turns += 1
    assert viewing.result() == expected and turns > 8
