"""The limits of reports, and how long they and chat are kept, on both databases."""

import pytest

from landlord.protocol.refusal import Refusal
from landlord.store import accounts, players, reports
from landlord.store.reports import CHAT_KEPT, DAY, REPORTS_KEPT, Filing, Line


async def guests(database, count):
    return [(await database.write(players.create_guest, "guest", 0))[0].id for _ in range(count)]


async def report(database, at, reporter, player):
    await database.write(reports.file, Filing(at, reporter, player, "chat", "", None))


async def queue(database, after=None, limit=25):
    return await database.read(reports.page, False, True, after, limit)


def say(connection, at, speaker, hearer, texts):
    for text in texts:
        reports.keep_line(connection, Line(at, "desk", speaker, str(text), False, f"{speaker} {hearer}"))


async def test_chat_is_kept_for_an_hour_and_a_report_for_thirty_days(database):
    ann, rude = await guests(database, 2)
    await database.write(say, 0, rude, ann, ["too old"])
    await database.write(say, 1, rude, ann, ["quoted"])
    await report(database, CHAT_KEPT, ann, rude)
    for now, kept in (CHAT_KEPT - 1, ["too old", "quoted"]), (CHAT_KEPT + REPORTS_KEPT - 1, ["quoted"]):
        await database.write(reports.expire, now, 100)
        assert [line["text"] for line in await database.read(reports.said_by, rude)] == kept
        assert [line["text"] for _, found in await queue(database) for line in found["chat"]] == ["quoted"]
    await database.write(reports.expire, CHAT_KEPT + REPORTS_KEPT, 100)
    assert await queue(database) == await database.read(reports.said_by, rude) == []


async def test_a_player_makes_ten_reports_a_day_and_the_queue_is_oldest_first(database):
    ann, *others = await guests(database, 12)
    for at, other in enumerate(others[:10]):
        await report(database, at, ann, other)
    await report(database, 50, ann, others[0])  # This adds to an open one.
    with pytest.raises(Refusal) as refused:
        await report(database, 50, ann, others[10])
    assert (refused.value.code, refused.value.error["retry_ms"]) == ("rate_limited", DAY - 50)
    await report(database, DAY, ann, others[10])
    first = await queue(database, limit=4)
    rest = await queue(database, (first[-1][0], first[-1][1]["id"]))
    assert [found["player"]["id"] for _, found in first + rest] == others


async def test_evidence_is_bounded_and_others_cannot_crowd_it_out(database):
    ann, rude = await guests(database, 2)
    await database.write(say, 1, rude, ann, range(110))
    await database.write(say, 2, ann, rude, ["noise"] * 200)
    await report(database, 3, ann, rude)
    ((_, found),) = await queue(database)
    assert [line["text"] for line in found["chat"]] == [*map(str, range(10, 110)), *["noise"] * 50]
    for at in range(4, 9):
        await database.write(say, at, rude, ann, range(100))
        await report(database, at, ann, rude)
    ((_, found),) = await queue(database)
    assert len(found["chat"]) == reports.MOST_LINES


async def test_only_open_reports_outlast_the_reported_player_and_only_for_their_time(database):
    ann, bea = await guests(database, 2)
    rude, token = await database.write(players.create_guest, "Rude", 0)
    await database.write(say, 1, rude.id, f"{ann} {bea}", ["go away"])
    await database.write(say, 2, bea, ann, ["you too"])
    for reporter, player in (bea, rude.id), (ann, rude.id), (ann, bea):
        await report(database, 3, reporter, player)
    (closed,) = [found["id"] for _, found in await queue(database) if found["reporter"]["id"] == bea]
    await database.write(reports.close, closed, "closed")

    await database.write(accounts.erase, await database.read(players.identify, token))
    left = {found["name"]: [line["text"] for line in found["chat"]] for _, found in await queue(database)}
    assert left == {"Rude": ["go away", "you too"], "guest": ["you too"]}
    assert await database.read(reports.count_open, False) == 2
    assert await database.read(reports.page, True, True, None, 25) == []
    await database.write(reports.expire, 3 + REPORTS_KEPT, 100)
    assert await queue(database) == []
