"""An arena game as a hand record, which verifies and replays like one from a server."""

import time
from collections.abc import Sequence
from hashlib import sha256

import orjson

from landlord.protocol import wire
from landlord.protocol.options import ruleset_of
from landlord.records.build import timestamp


def kept(record: wire.Record, names: Sequence[str]) -> bytes:
    """One line of JSON. `names` are by seat."""
    players: list[wire.Player] = [
        {"id": f"seat-{seat}", "name": name.encode(errors="replace").decode(), "bot": False, "program": True}
        for seat, name in enumerate(names)
    ]
    bids = record["bids"] or _auction_for_seat_0(record)
    # A desk's id for a hand follows from the seed alone, which every game of one deck shares.
    game = [record["id"], players, record["options"], bids, record["doubles"], record["moves"]]
    own_id, now = sha256(orjson.dumps(game)).hexdigest()[:24], timestamp(time.time_ns() // 10**6)
    changes = {"id": own_id, "started_at": now, "ended_at": now, "players": players, "bids": bids}
    return orjson.dumps({**record, **changes, "result": {**record["result"], "hand": own_id}}) + b"\n"


def _auction_for_seat_0(record: wire.Record) -> list[wire.TimedBid]:
    """Card play alone has no auction, but a record needs one. This gives the same landlord and the same stake."""
    fairness = record["result"]["fairness"]
    assert fairness["seed"]  # Only a tournament withholds it.
    first = ruleset_of(record["options"]).deal(fairness["seed"], fairness["entropy"], fairness["deal"]).first
    seats = [(first + turn) % 3 for turn in range(3)]
    return [{"seat": seat, "value": int(seat == 0), "by": "stand_in", "ms": 0} for seat in seats]
