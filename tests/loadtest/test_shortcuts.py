"""What was done for speed keeps the meaning of the plain way."""

import asyncio

import pytest
from sqlalchemy import event, func, select

from landlord.loadtest.sockets import Socket
from landlord.protocol.options import with_defaults
from landlord.server.link import Link, Outbox, frame, unframe
from landlord.service.accounts.identities import AT_ONCE, Identities
from landlord.service.clock import Clock, Tasks
from landlord.service.live.sessions import Message
from landlord.store import directory, players, tables
from landlord.store.errors import StorageError
from landlord.store.opening import open_database


@pytest.fixture
async def database(tmp_path):
    opened = await open_database(str(tmp_path / "test.db"))
    yield opened
    await opened.close()


class Tcp:
    def __init__(self):
        self.writes = []
        self.write = self.writes.append

    def is_closing(self):
        return False

    def get_write_buffer_size(self):
        return 0


@pytest.mark.parametrize(
    ("size", "header"), [(125, "817d"), (126, "817e007e"), (65535, "817effff"), (65536, "817f0000000000010000")]
)
async def test_frames_follow_rfc_6455_and_are_read_in_any_pieces(size, header):
    packet = f'42["{"x" * (size - 6)}"]'
    framed = frame(packet.encode())
    assert framed == bytes.fromhex(header) + packet.encode() and unframe(framed) == packet
    heard = []
    socket, stream = Socket(heard.append, None, None), b"HTTP/1.1 101 Switching Protocols\r\n\r\n" + framed * 2
    for piece in [*(stream[at : at + 1] for at in range(60)), stream[60:]]:
        socket.data_received(piece)
    assert heard == [["x" * (size - 6)]] * 2


async def test_an_event_and_the_ack_that_follows_it_share_a_write():
    link = Link(Outbox(500, None), "sid", "127.0.0.1", None)
    link.tcp, stored = Tcp(), asyncio.Future()

    async def intent():
        await stored
        link.put(frame(b"431[{}]"))

    waiting = asyncio.create_task(intent())
    await asyncio.sleep(0)
    link.send(Message("desk:event", {}))
    stored.set_result(None)
    await waiting
    await asyncio.sleep(0)
    assert link.tcp.writes == [frame(b'42["desk:event",{}]') + frame(b"431[{}]")]


async def test_a_commit_waits_for_the_disk(database):
    assert await database.write(lambda c: c.exec_driver_sql("PRAGMA synchronous").scalar()) == 2  # FULL


async def test_a_rush_is_identified_in_a_few_reads_and_marked_as_seen(database):
    guests = await database.write(lambda c: [players.create_guest(c, f"p{n}", 0) for n in range(2 * AT_ONCE)])
    tasks, reads = Tasks(), []
    event.listen(database.reader, "checkout", lambda *_: reads.append(1))
    identities = Identities(database, Clock(), tasks)
    stranger, *found = await asyncio.gather(*map(identities.of, ["unknown", *(token for _, token in guests)]))
    assert stranger is None and [each.player for each in found] == [player for player, _ in guests]
    assert len(reads) == 3
    while await database.read(lambda c: c.scalar(select(func.min(tables.players.c.seen_at)))) == 0:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await tasks.close()


async def test_a_failed_read_refuses_everyone_who_waits_and_no_one_later(database):
    identities = Identities(database, Clock(), Tasks())
    await database.write(lambda c: c.exec_driver_sql("ALTER TABLE tokens RENAME TO hidden"))
    answers = await asyncio.gather(*(identities.of("x") for _ in range(AT_ONCE + 1)), return_exceptions=True)
    assert all(isinstance(answer, StorageError) for answer in answers)
    await database.write(lambda c: c.exec_driver_sql("ALTER TABLE hidden RENAME TO tokens"))
    assert await identities.of("x") is None


@pytest.mark.parametrize(
    "query",
    [
        (directory.lobby, 50),
        (directory.open_quick, with_defaults(), 3),
        (directory.page, None, "m", 50),
        (directory.page, "play", "m", 50),
        (directory.offline, "m", 50),
    ],
    ids=lambda query: query[0].__name__,
)
async def test_no_list_scans_or_sorts_every_desk(database, query):
    asked = []
    event.listen(database.reader, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
    await database.read(*query)
    ((sql, values),) = asked
    plan = await database.read(lambda c: [row[-1] for row in c.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)])
    assert plan and all(step.startswith("SEARCH") for step in plan), plan
