"""A hand record that is safe to publish: the cards and the moves, and nothing that leads to a person or a replay."""

from collections.abc import Mapping
from typing import Any

from msgspec import Raw, json

# These list what may be seen, so a field that records gain later stays private until it is added here. The seed is
# left out because a hand's id follows from it. Players get no pseudonyms: one known hand would give away all of theirs.
_OF_RECORD = ("format", "quick", "options", "hands", "kitty", "bids", "doubles", "moves")
_OF_PLAYER = ("bot", "level", "program")
_OF_RESULT = ("winner", "landlord", "stake", "doubles", "bombs", "spring", "scores", "remaining", "last")
_OF_MODES = ("wild", "soft_bombs", "open", "super_double")


def anonymous(record: Mapping[str, Raw]) -> bytes:
    """Takes each field of a record as JSON, and gives JSON."""
    shown = _only(record, _OF_RECORD)
    shown["date"] = json.decode(record["ended_at"]).partition("T")[0]
    shown["players"] = [_only(player, _OF_PLAYER) for player in json.decode(record["players"])]
    shown["result"] = _only(json.decode(record["result"]), _OF_RESULT + _OF_MODES)
    return json.encode(shown)


def _only(fields: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: fields[key] for key in keys if key in fields}
