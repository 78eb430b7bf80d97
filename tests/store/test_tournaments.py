"""What storage keeps of tournaments over time, and its limits."""

import asyncio
from datetime import date

from sqlalchemy import func, select

from landlord.app import HAND_END_HANDLERS
from landlord.desk.absence import Absence
from landlord.protocol.options import with_defaults
from landlord.protocol.refusal import Refusal
from landlord.records.build import FinishedHand
from landlord.store import hands, players, tables
from landlord.store.players import Identity
from landlord.store.tournaments import entries, lists, results, rows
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
