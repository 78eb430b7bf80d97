import pytest
from sqlalchemy import insert, select

from landlord.protocol.refusal import Refusal
from landlord.store import admin, challenges, players, tables
from landlord.store.admin import Action
from landlord.store.challenges import Challenge
from tests.store.test_tournaments import add as add_tournament

NOW = 2**41


async def guests(database, *names):
    return [await database.write(players.create_guest, name, NOW) for name in names]


async def found(database, search="", only=None, before=None, limit=9):
    return await database.read(admin.find_players, search, only, NOW, before, limit)


async def test_a_token_names_its_player_and_is_not_stored(database):
    [(player, token)] = await guests(database, "🃏'; --\\")
    assert (await database.read(players.identify, token)).player == player
    [stored] = await database.read(lambda connection: connection.execute(select(tables.tokens)).all())
    assert token not in stored
    assert await database.read(players.identify, stored.hash) is None


async def test_only_guests_with_nothing_to_lose_are_deleted(database):
    made = await guests(database, "unseen", "seen", "banned", "seated", "kept", "director")
    _, seen, banned, seated, kept, director = [player.id for player, _ in made]
    await database.write(players.mark_seen, [seen], NOW + 1)
    await database.write(admin.sanction, Action(NOW, "", "ban", banned), {"banned": True})
    seat = {"player_id": seated, "desk_id": "d", "seat": 0, "name": "", "offline": True}
    await database.write(lambda connection: connection.execute(insert(tables.seats), seat))
    keep = tables.players.update().where(tables.players.c.id == kept).values(kept=True)
    await database.write(lambda connection: connection.execute(keep))
    await database.write(add_tournament, "t", director_id=director)
    assert await database.write(players.delete_unseen_guests, NOW + 1, 9) == 1
    assert [bool(await database.read(players.identify, token)) for _, token in made] == [False] + [True] * 5


async def test_a_search_takes_its_text_literally(database):
    await guests(database, "McÉwan", "50%", "500", "a\\b", "a/b", "a_b", "Иван", "张三")
    assert [row.name for row in await found(database, "５００")] == ["500"]
    searches = {"mcÉ": "McÉwan", "0%": "50%", "\\": "a\\b", "/": "a/b", "_": "a_b", "ИВАН": "Иван", "三": "张三"}
    for search, name in searches.items():
        assert [row.name for row in await found(database, search)] == [name]


async def test_players_made_in_one_moment_are_paged_without_loss(database):
    await guests(database, *"abcde")
    first = await found(database, limit=2)
    rest = await found(database, before=(first[-1].created_at, first[-1].id))
    assert sorted(row.name for row in first + rest) == list("abcde")


async def test_a_sanction_and_its_log_entry_come_together(database):
    (lapsed, _), (muted, _) = await guests(database, "lapsed", "muted")
    for player, until in ((lapsed, NOW), (muted, NOW + 1)):
        await database.write(admin.sanction, Action(NOW, "::1", "mute", player.id), {"muted_until": until})
    with pytest.raises(Refusal):
        await database.write(admin.sanction, Action(NOW, "::1", "ban", "nobody"), {"banned": True})
    assert [row.name for row in await found(database, only="muted")] == ["muted"]
    newer, older = await database.read(admin.actions, None, 9)
    assert (newer.name, older.action) == ("muted", Action(NOW, "::1", "mute", lapsed.id))
    assert await database.read(admin.actions, newer.number, 9) == [older]


async def test_a_challenge_is_vetted_against_recent_ones_of_either_player(database):
    earlier = [
        Challenge("old", "ann", "bob", "d", NOW - 9),
        Challenge("same sender", "ann", "cy", "d", NOW),
        Challenge("same recipient", "cy", "bob", "d", NOW),
        Challenge("unrelated", "cy", "di", "d", NOW),
    ]
    for challenge in earlier:
        await database.write(challenges.add, challenge, 0, lambda *_: None)

    def refuse(recent, _):
        raise Refusal("rate_limited", ", ".join(sorted(each.id for each in recent)))

    with pytest.raises(Refusal, match=r"^same recipient, same sender$"):
        await database.write(challenges.add, Challenge("new", "ann", "bob", "d", NOW), NOW - 1, refuse)
    await database.write(challenges.end, "unrelated", "declined")
    await database.write(challenges.delete_before, NOW)
    assert [await database.read(challenges.find, name) for name in ("new", "old")] == [None, None]
    assert (await database.read(challenges.find, "unrelated")).outcome == "declined"
