import asyncio
import json

import pytest
from typer.testing import CliRunner

from landlord.cli.errors import Failure
from landlord.cli.export import app
from landlord.records.build import FinishedHand
from landlord.store import hands
from landlord.store.opening import open_database
from tests.support.records import PLAYERS, played_record

BOT = {"id": "b", "name": "Club bot", "bot": True, "level": "club"}
PROGRAM = {"id": "p", "name": "Deep", "bot": False, "program": True}
HANDS = [
    ("2026-11-30T23:59:59.999Z", PLAYERS[2], {}),
    ("2026-12-01T00:00:00.000Z", BOT, {"wild": True}),
    ("2026-12-01T23:59:59.999Z", PROGRAM, {"wild": True, "no_shuffle": True}),
    ("2026-12-02T00:00:00.000Z", PLAYERS[2], {"super_double": True}),
    ("2027-01-01T12:00:00.000Z", BOT, {"doubling": True}),
]
RECORDS = [
    played_record(number, [*PLAYERS[:2], third], **options) | {"ended_at": ended_at}
    for number, (ended_at, third, options) in enumerate(HANDS)
]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    db = str(tmp_path_factory.mktemp("export") / "landlord.db")

    async def store():
        database = await open_database(db)
        await database.write(hands.archive, [FinishedHand(record, 0, (), False, False) for record in RECORDS])
        await database.close()

    def numbers(words):
        done = CliRunner().invoke(app, ["--db", db, *words.split()], catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return [
            [each["hands"] for each in RECORDS].index(json.loads(line)["hands"]) for line in done.stdout.splitlines()
        ]

    asyncio.run(store())
    return numbers


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ("", [0, 1, 2, 3, 4]),
        ("--since 2026-12-01", [1, 2, 3, 4]),
        ("--until 2026-12-1", [0, 1, 2]),
        ("--since 2026-12-01 --until 2026-12-01", [1, 2]),
        ("--mode classic", [0, 4]),
        ("--mode wild", [1, 2]),
        ("--mode no-shuffle --mode super-double", [2, 3]),
        ("--mode open-hands", []),
        ("--players people", [0, 3]),
        ("--players bots", [1, 2, 4]),
        ("--players programs", [2]),
        ("--players bots --mode classic --since 2026-12-01", [4]),
    ],
)
def test_the_filters_choose_the_same_hands_in_either_form(exported, filters, expected):
    assert exported(filters) == exported(f"--full {filters}") == expected


def test_days_in_the_wrong_order_are_refused(exported):
    with pytest.raises(Failure, match="--since is later than --until"):
        exported("--since 2026-12-02 --until 2026-12-01")
