import asyncio
import zlib

import pytest
from sqlalchemy import event, select, update

from landlord.desk.absence import Absence
from landlord.protocol.refusal import Refusal
from landlord.ratings.rating import Skill
from landlord.ratings.weights import HALF_LIFE
from landlord.store import accounts, hands, login_tries, players, standings, tables
from landlord.store.opening import open_database
from tests.support.accounts import finished_hand, save_hands


async def guest(database, name="guest"):
    _, token = await database.write(players.create_guest, name, 0)
    me = await database.read(players.identify, token)
    return me, {"id": me.player.id, "name": name, "bot": False}


async def test_hands_that_end_together_or_at_once_all_count_in_turn(database):
    (_, ann), (_, bob) = await guest(database), await guest(database)
    batches = [[finished_hand(n, [ann, bob]), finished_hand(n + 9, [bob, ann], quick=bool(n % 2))] for n in range(6)]
    await asyncio.gather(*(database.write(save_hands, batch) for batch in batches))
    history = [hand for _, hand in await database.read(hands.history, ann["id"], hands.NEWEST, 50)][::-1]
    rated = [hand for hand in history if hand["rating"] is not None]
    profile = await database.read(standings.profile, ann["id"])
    assert (len(history), len(rated), profile["hands"]) == (12, 9, 9)
    assert profile["chart"] == [Skill().rating, *(hand["rating"] for hand in rated)]
    assert profile["rating"] == Skill().rating + sum(hand["rating_change"] for hand in rated)
    assert profile["landlord"]["wins"] + profile["peasant"]["wins"] == sum(hand["score"] > 0 for hand in history)


async def test_hands_with_and_without_wild_cards_move_only_their_own_rating(database):
    mixed, plain, wild = [(await guest(database))[1] for _ in range(3)]
    for number in range(8):
        is_wild = number % 3 == 0
        twins = [finished_hand(number, [person], wild=is_wild) for person in (mixed, wild if is_wild else plain)]
        await database.write(save_hands, twins)
    both, only_plain, only_wild = [await database.read(standings.profile, each["id"]) for each in (mixed, plain, wild)]
    keys, unrated = ("rating", "hands", "chart"), {"rating": None, "hands": 0, "chart": []}
    assert [both[key] for key in keys] == [only_plain[key] for key in keys]
    assert (both["hands"], both["wild"]["hands"], len(both["wild"]["chart"])) == (5, 3, 4)
    assert both["wild"] == only_wild["wild"]
    assert only_plain["wild"] == {key: only_wild[key] for key in keys} == unrated
    history = await database.read(hands.history, mixed["id"], hands.NEWEST, 50)
    assert [hand["rating"] for _, hand in history[::-1] if hand["wild"]] == both["wild"]["chart"][1:]


async def test_repeated_meetings_count_for_less_until_they_fade_and_history_says_why(database):
    people = [(await guest(database))[1] for _ in range(3)]

    async def discounts(*finished):
        await database.write(save_hands, finished)
        rows = await database.read(hands.history, people[0]["id"], hands.NEWEST, len(finished))
        return [hand["discount"] for _, hand in rows[::-1]]

    assert await discounts(*(finished_hand(n, people, quick=False) for n in range(6))) == [None] * 6
    assert await discounts(*(finished_hand(n, people) for n in range(6))) == [None] * 5 + ["repeat"]
    assert await discounts(finished_hand(6, people[:2]), finished_hand(7, people[:1])) == ["repeat", None]
    assert await discounts(finished_hand(8, people, at=HALF_LIFE)) == [None]


async def test_a_win_by_the_stand_in_says_why_it_gained_nothing(database):
    people = [(await guest(database))[1] for _ in range(3)]
    await database.write(save_hands, [finished_hand(1, people, absence=Absence.AUTOPLAY)])
    for person in people:
        ((_, hand),) = await database.read(hands.history, person["id"], hands.NEWEST, 1)
        assert (hand["discount"] == "stand_in") == (hand["rating_change"] == 0) == (hand["score"] > 0)


async def test_after_erasing_no_table_holds_the_name(database):
    me, player = await guest(database, "Erasmus")
    await database.write(accounts.create, me, "Erasmus", "erasmus", "hash")
    await database.write(save_hands, [finished_hand(1, [player])])
    await database.write(accounts.erase, me)
    await database.write(save_hands, [finished_hand(2, [player])])
    rows = await database.read(lambda c: [c.execute(select(table)).all() for table in tables.metadata.sorted_tables])
    assert "erasmus" not in str([[tuple(row) for row in table] for table in rows]).lower()
    stored = await database.read(lambda c: c.scalars(select(tables.hands.c.record)).all())
    assert [b"Erasmus" in zlib.decompress(record) for record in stored] == [False, False]
    assert await database.read(hands.history, player["id"], hands.NEWEST, 50) == []


async def test_the_leaderboard_leaves_out_the_banned_and_the_unrated(database):
    people = [(await guest(database))[1] for _ in range(4)]
    await database.write(save_hands, [finished_hand(1, people[:3]), finished_hand(2, people[3:], quick=False)])
    ban = update(tables.players).where(tables.players.c.id == people[0]["id"]).values(banned=True)
    await database.write(lambda connection: connection.execute(ban))
    rows = await database.read(standings.leaderboard, None, 50)
    assert [person in [row["player"] for row in rows] for person in people] == [False, True, True, False]
    assert await database.read(standings.leaderboard, (rows[0]["rating"], rows[0]["player"]["id"]), 50) == rows[1:]


async def test_a_transfer_is_taken_once_and_in_time(database):
    me, _ = await guest(database)
    secret = await database.write(accounts.offer_transfer, me, 1000)
    assert await database.write(accounts.take_transfer, secret, 1000) is None
    taken = await asyncio.gather(*(database.write(accounts.take_transfer, secret, 999) for _ in range(5)))
    assert [each[0] for each in taken if each] == [me.player]


async def test_what_was_checked_before_a_reset_does_not_work_after_it(database):
    me, _ = await guest(database)
    await database.write(accounts.create, me, "Ann", "ann", "old hash")
    checked = await database.read(accounts.by_username, "ann")
    await database.write(accounts.reset_password, me.player.id, "new hash")
    assert await database.write(accounts.log_in, checked, 0) is None
    with pytest.raises(Refusal, match="token is unknown"):
        await database.write(accounts.change_password, me, "the thief's hash")


async def test_a_player_keeps_only_their_newest_tokens(database, monkeypatch):
    monkeypatch.setattr(accounts, "MOST_TOKENS", 2)
    me, _ = await guest(database)
    await database.write(accounts.create, me, "Bob", "bob", "hash")
    login = await database.read(accounts.by_username, "bob")
    tokens = [(await database.write(accounts.log_in, login, now))[1] for now in (1, 2, 3)]
    assert [bool(await database.read(players.identify, token)) for token in tokens] == [False, True, True]


async def test_login_tries_hold_against_a_burst_and_lapse(database):
    limits = {"address": 9, "name": 3}
    burst = await asyncio.gather(
        *(database.write(login_tries.take, limits, 0) for _ in range(6)), return_exceptions=True
    )
    assert sorted(str(getattr(each, "details", each)) for each in burst) == ["None"] * 3 + ["{'retry_ms': 60000}"] * 3
    await database.write(login_tries.take, {"name": 3}, login_tries.WINDOW)
    assert await database.read(lambda c: c.execute(select(tables.login_tries)).all()) == [("name", 120_000, 1)]


async def test_no_page_scans_or_sorts_a_table(tmp_path):
    database = await open_database(str(tmp_path / "plans.db"))
    _, player = await guest(database)
    await database.write(save_hands, [finished_hand(1, [player]), finished_hand(2, [player], wild=True)])
    asked = []
    event.listen(database.reader, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
    await database.read(hands.history, player["id"], hands.NEWEST, 50)
    await database.read(hands.records_after, 0, 50, player["id"])
    await database.read(standings.profile, player["id"])
    for below in (None, (1500, "a")):
        await database.read(standings.leaderboard, below, 50)
        await database.read(standings.leaderboard, below, 50, True)
    queries = asked[:]
    plans = await database.read(
        lambda c: [row[-1] for sql, values in queries for row in c.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)]
    )
    await database.close()
    assert [step for step in plans if not step.startswith("SEARCH")] == []
    assert any("ix_hand_players_rated" in step for step in plans)
