"""The lobby as a stream of changes, which costs a phone little however busy the server is."""

from collections.abc import Sequence
from typing import Any

import orjson

from landlord.protocol import wire
from landlord.protocol.options import with_defaults

BYTES_A_ROUND = 900
_ENVELOPE = 80  # bytes of a message with no desks in it, with its frame
_USUAL = with_defaults()


class Changes:
    """The list as its viewers have it. Each call of `towards` is a round, and what does not fit waits for the next."""

    def __init__(self, online: int, listings: Sequence[wire.Listing]) -> None:
        self._online, self._shown, self._credit = online, _rows(listings), 0

    def whole(self) -> dict[str, Any]:
        return {"reset": True, "online": self._online, "gone": [], "desks": list(self._shown.values())}

    def towards(self, online: int, listings: Sequence[wire.Listing]) -> dict[str, Any] | None:
        rows, shown = _rows(listings), self._shown
        gone = [desk for desk in shown if desk not in rows]
        for desk in gone:
            del shown[desk]
        self._credit = min(self._credit, 0) + BYTES_A_ROUND - _ENVELOPE - len(orjson.dumps(gone))
        changed = []
        # Rows that show a free seat go first, since a stale one would invite a tap that fails.
        for desk in sorted(rows, key=lambda desk: desk not in shown or None not in shown[desk]["players"]):
            if self._credit > 0 and rows[desk] != (before := shown.get(desk, {})):
                changed.append({"desk": desk} | {key: new for key, new in rows[desk].items() if before.get(key) != new})
                self._credit -= len(orjson.dumps(changed[-1])) + 1
                shown[desk] = rows[desk]
        if not gone and not changed and online == self._online:
            return None
        self._online = online
        return {"reset": False, "online": online, "gone": gone, "desks": changed}


def _rows(listings: Sequence[wire.Listing]) -> dict[str, dict[str, Any]]:
    return {
        listing["desk"]: {
            "desk": listing["desk"],
            "playing": listing["phase"] != "wait",
            "quick": listing["quick"],
            "players": [seat and seat["player"] for seat in listing["seats"]],
            "options": {key: value for key, value in listing["options"].items() if value != _USUAL.get(key)},
        }
        for listing in listings
    }
