"""How a finished hand lies in its row: the record through zlib, and a summary for lists. Neither names a person."""

import zlib
from typing import Any

import msgspec
import orjson

from landlord.protocol import wire
from landlord.ratings.rating import carried


class Summary(msgspec.Struct, array_like=True, omit_defaults=True):
    ended_at: str
    quick: bool
    players: list[Any]
    landlord: int | None
    carried: list[bool]  # by seat
    board: wire.Board | None = None


Fields = dict[str, msgspec.Raw]
read_summary = msgspec.json.Decoder(Summary).decode
_read_fields = msgspec.json.Decoder(Fields).decode


def pack(record: wire.Record) -> tuple[bytes, bytes]:
    """The record and the summary."""
    seated = [player if player["bot"] else _nameless(player) for player in record["players"]]
    helped = [carried(record, seat) for seat in range(3)]
    landlord = record["result"]["landlord"]
    summary = Summary(record["ended_at"], record["quick"], seated, landlord, helped, record.get("board"))
    # Level 3 shrinks a record to a fifth, and higher levels gain little.
    return zlib.compress(orjson.dumps({**record, "players": seated}), 3), msgspec.json.encode(summary)


def _nameless(player: wire.Player) -> wire.Player:
    kept = player.copy()
    kept["name"] = ""
    kept.pop("face", None)
    return kept


def fields_of(stored: bytes) -> Fields:
    """Each field is left as JSON, since parsing the moves would be most of the cost of passing a record on."""
    return _read_fields(zlib.decompress(stored))
