import random

import orjson

from landlord.protocol.options import with_defaults
from landlord.service.lobby.changes import Changes


def listing(number, seated=3, phase="wait", **options):
    players = [{"id": f"{number:08}{seat:08}", "name": "好运的金丝猴" * 2, "bot": False} for seat in range(seated)]
    seats = [{"player": player, "ready": False, "online": True} for player in players] + [None] * (3 - seated)
    return {
        "desk": f"{number:012}",
        "phase": phase,
        "quick": False,
        "seats": seats,
        "options": with_defaults() | options,
    }


def fold(rows, step):
    for desk in step["gone"]:
        del rows[desk]
    for change in step["desks"]:
        rows[change["desk"]] = rows.get(change["desk"], {}) | change


def test_only_what_the_page_shows_is_sent_and_only_once():
    changes = Changes(3, [listing(1, phase="bid", doubling=True)])
    assert changes.whole()["desks"][0]["options"] == {"doubling": True}
    assert changes.towards(3, [listing(1, phase="play", doubling=True)]) is None
    assert changes.towards(3, [listing(1, doubling=True)])["desks"] == [{"desk": "000000000001", "playing": False}]


def test_a_storm_costs_under_a_kilobyte_a_round_and_the_list_is_whole_once_it_passes():
    rng, changes, rows, sent = random.Random(0), Changes(0, []), {}, 0
    for _ in range(100):
        now = [listing(n, rng.randint(1, 3), rng.choice(["wait", "play"])) for n in rng.sample(range(80), 50)]
        step = changes.towards(rng.randrange(10_000), now)
        fold(rows, step)
        sent += len(orjson.dumps(["lobby:changes", step]))
        assert set(rows) <= {each["desk"] for each in now}
        assert rows == {row["desk"]: row for row in changes.whole()["desks"]}
    assert sent < 100 * 1000
    for _ in range(25):
        fold(rows, changes.towards(0, now) or {"gone": [], "desks": []})
    assert rows == {row["desk"]: row for row in Changes(0, now).whole()["desks"]}


def test_a_seat_that_was_taken_is_told_before_any_new_desk():
    changes = Changes(0, [listing(99, seated=2)])
    step = changes.towards(0, [*(listing(number, seated=2) for number in range(49)), listing(99)])
    assert step["desks"][0]["desk"] == "000000000099"
