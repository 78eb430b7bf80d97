from zlib import crc32

import pytest
from sqlalchemy import delete, func, select, update

from landlord.ai import choose
from landlord.app import HAND_END_HANDLERS
from landlord.desk import commands as c
from landlord.desk.codec import FORMAT, Damaged, Unreadable
from landlord.desk.deadlines import Timing
from landlord.desk.decide import decide
from landlord.desk.state import Desk, Player
from landlord.desk.views import state_for
from landlord.protocol.options import with_defaults
from landlord.rules.answers import answer_of
from landlord.rules.cards import sort_cards
from landlord.store import admin, directory, hands, set_aside, tables
from landlord.store.desks import SqlDeskStore
from landlord.store.errors import Conflict
from landlord.store.writes import SNAPSHOT_EVERY, Stored, write_of

TIMING = Timing(*[600_000] * len(Timing._fields))
NOW = 2**41  # beyond 32 bits, as real times are


class Scribe:
    """One desk in memory, and the writes that its commands make."""

    def __init__(self, name, **fields):
        self.desk = Desk(
            id=name,
            seed="ab" * 32,
            last_turn=2**52,
            waiting_since=NOW,
            active_at=NOW,
            **{"options": with_defaults(), **fields},
        )
        self.version = 0

    @property
    def stored(self):
        return {self.desk.id: Stored(self.desk, self.version)}

    def do(self, command):
        write = write_of(decide(self.desk, command, NOW, TIMING, "cd" * 32), self.version + 1, NOW)
        self.desk, self.version = write.desk, write.version
        return write

    def sit(self, *names):
        return [self.do(c.Sit(Player(name, name.title()), self.desk.invite)) for name in names]

    def move(self):
        turn = self.desk.turn
        answer = choose(state_for(self.desk, turn.seat, TIMING, NOW), "easy")
        answer = sort_cards(answer) if isinstance(answer, list) else answer
        return self.do(c.Move(self.desk.seat(turn.seat).player.id, turn.id, answer_of(answer)))


@pytest.fixture
def store(database):
    return SqlDeskStore(database, HAND_END_HANDLERS)


async def commit_each(store, writes):
    for write in writes:
        await store.commit([write])


def count(connection, table):
    return connection.scalar(select(func.count()).select_from(table))


async def test_a_desk_loads_as_it_stood_after_every_move(store, database):
    scribe = Scribe("d")
    await commit_each(store, [*scribe.sit("ann", "bob", "cy"), *(scribe.do(c.Ready(n)) for n in ("ann", "bob", "cy"))])
    hand = scribe.desk.hand.id
    while scribe.desk.hand:
        assert await database.read(hands.record, hand) is None
        await store.commit([scribe.move()])
        assert await store.load(["d", "missing"]) == scribe.stored
    assert (await database.read(hands.record, hand))["desk"] == "d"
    assert await database.read(count, tables.journal) == 1


async def test_a_snapshot_lets_the_journal_before_it_go(store, database):
    scribe = Scribe("d")
    await store.commit(scribe.sit("ann"))
    await store.commit([scribe.do(c.Ready("ann", turn % 2 == 0)) for turn in range(SNAPSHOT_EVERY + 2)])
    assert await database.read(count, tables.journal) == 3
    assert await store.load(["d"]) == scribe.stored


async def test_a_second_seat_refuses_the_whole_batch(store):
    await store.commit(Scribe("first").sit("ann"))
    with pytest.raises(Conflict):
        await store.commit([*Scribe("innocent").sit("bob"), *Scribe("second").sit("ann")])
    assert await store.ids() == ["first"]


async def test_a_version_is_written_once(store):
    ours, theirs = Scribe("d"), Scribe("d")
    theirs.sit("ann")
    await commit_each(store, ours.sit("ann", "bob"))
    with pytest.raises(Conflict):
        await store.commit(theirs.sit("cy"))
    assert await store.load(["d"]) == ours.stored


async def test_a_player_may_change_desks_within_one_batch(store, database):
    old, new = Scribe("old"), Scribe("new")
    await commit_each(store, [*old.sit("ann", "bob"), *new.sit("cy")])
    await store.commit([*new.sit("ann"), old.do(c.Leave("ann"))])
    assert await database.read(directory.desk_of, "ann") == "new"


async def test_a_closed_desk_leaves_no_row(store, database):
    scribe = Scribe("d")
    await commit_each(store, [*scribe.sit("ann", "bob"), scribe.do(c.Close("admin"))])
    assert [await database.read(count, table) for table in (tables.desks, tables.journal, tables.seats)] == [0, 0, 0]


@pytest.mark.parametrize("harm", [update(tables.journal).values(body=b"\x00\xff"), delete(tables.journal)])
async def test_damage_stays_with_its_desk(store, database, harm):
    sound = Scribe("sound")
    await store.commit([*sound.sit("ann"), *Scribe("harmed").sit("bob")])
    await database.write(lambda connection: connection.execute(harm.where(tables.journal.c.desk_id == "harmed")))
    loaded = await store.load(["harmed", "sound"])
    assert isinstance(loaded.pop("harmed"), Damaged)
    assert loaded == sound.stored
    rows = await database.read(count, tables.journal)
    await store.set_aside("harmed", "damaged", "", NOW)
    assert await store.bring_back() == []
    assert (await store.ids(), await database.read(directory.desk_of, "bob")) == (["sound"], None)
    assert await database.read(count, tables.set_aside) == rows - 1


def rewrite(connection, table, version, old, new, number):
    """Change a row as another release would have written it, with a good checksum."""
    row = table.c.version == version
    body = connection.scalar(select(table.c.body).where(row)).split(b"|", 2)[2].replace(old, new)
    connection.execute(update(table).where(row).values(body=b"%d|%08x|%s" % (number, crc32(body), body)))


@pytest.mark.parametrize(
    ("version", "old", "new", "number", "words"),
    [
        (2, b'"Seated"', b'"Perched"', FORMAT, "Perched"),
        (2, b'"seat":', b'"cushion":1,"seat":', FORMAT, "cushion"),
        (1, b'"doubling":', b'"jesters":4,"doubling":', FORMAT, "options.jesters"),
        (1, b'"points"', b'"dice"', FORMAT, "dice"),
        (1, b"", b"", FORMAT + 1, f"format {FORMAT + 1}"),
    ],
)
async def test_an_unreadable_desk_is_kept_until_a_release_can_read_it(
    store, database, version, old, new, number, words
):
    scribe = Scribe("d")
    await commit_each(store, scribe.sit("ann", "bob"))
    await database.write(rewrite, tables.journal, version, old, new, number)
    fault = (await store.load(["d"]))["d"]
    assert isinstance(fault, Unreadable) and words in str(fault)
    await store.set_aside("d", "unreadable", str(fault), NOW)
    assert (await store.bring_back(), await store.ids(), await database.read(directory.lobby, 9)) == ([], [], [])

    await database.write(rewrite, tables.set_aside, version, new, old, FORMAT)
    assert await store.bring_back() == ["d"]
    assert await store.load(["d"]) == scribe.stored
    assert await database.read(directory.desk_of, "bob") == "d"
    assert await database.read(count, tables.set_aside) == 0


async def test_a_desk_stays_aside_while_a_player_sits_elsewhere_and_goes_with_their_data(store, database):
    await commit_each(store, [*Scribe("old").sit("ann", "bob"), *Scribe("other").sit("cy")])
    await store.set_aside("old", "failing", "", NOW)
    await store.set_aside("other", "closed", "", NOW)
    await commit_each(store, Scribe("new").sit("bob"))
    assert (await store.bring_back(), await database.read(count, tables.set_aside)) == ([], 3)
    await database.write(set_aside.forget_player, "bob")
    assert await database.read(count, tables.set_aside) == 1


async def test_a_quick_desk_is_found_behind_many_with_other_rules(store):
    ids = [f"a{number:02}" for number in range(2 * directory.SPARE_ROWS + 5)]
    await commit_each(store, [write for each in ids for write in Scribe(each, policy_name="quick").sit(each)])
    await commit_each(store, Scribe("z", policy_name="quick", options=with_defaults(wild=True)).sit("z"))
    assert await store.open_quick(with_defaults(wild=True), 2) == [("z", 2)]
    assert await store.open_quick(with_defaults(), 1) == [("a00", 2)]


async def test_the_lists_follow_the_desks(store, database):
    full, hidden = Scribe("a"), Scribe("b", invite="secret", code="00000042")
    await commit_each(store, [*full.sit("a1", "a2", "a3"), *(full.do(c.Ready(f"a{n}")) for n in (1, 2, 3))])
    await commit_each(store, [full.do(c.Presence(frozenset({"a2"}))), *hidden.sit("b1")])
    await commit_each(
        store, [*Scribe("c", policy_name="quick").sit("c1"), *Scribe("d", policy_name="quick").sit("d1", "d2")]
    )

    assert [row["desk"] for row in await database.read(directory.lobby, 9)] == ["d", "c", "a"]
    assert await store.open_quick(with_defaults(), 9) == [("d", 1), ("c", 2)]
    assert [row["desk"] for row, _ in await database.read(directory.page, "wait", "b", 1)] == ["c"]
    assert [row.player_id for row in await database.read(directory.offline, "", 9)] == ["a1", "a3"]
    assert await database.read(directory.desk_with_code, "00000042") == "b"
    assert await database.read(admin.census) == ({"wait": 3, "bid": 1}, 2)


async def test_a_handler_that_fails_undoes_the_whole_end_of_the_hand(database):
    def refuse(connection, finished):
        assert [hand.record["desk"] for hand in finished] == ["d"] and count(connection, tables.hands) == 1
        raise RuntimeError("no")

    store, scribe = SqlDeskStore(database, [*HAND_END_HANDLERS, refuse]), Scribe("d")
    await commit_each(store, [*scribe.sit("ann", "bob", "cy"), *(scribe.do(c.Ready(n)) for n in ("ann", "bob", "cy"))])
    with pytest.raises(RuntimeError):
        while True:
            before = scribe.stored
            await store.commit([scribe.move()])
    assert await store.load(["d"]) == before
    assert await database.read(count, tables.hands) == 0
