"""A request that is turned down, having changed nothing."""

from typing import Any

MESSAGES = {
    "already_seated": "you already have a seat",
    "not_found": "there is no such desk",
    "desk_full": "every seat at this desk is taken",
    "not_seated": "you have no seat",
    "stale_turn": "that is not the current turn",
    "not_your_turn": "it is another seat's turn",
    "unavailable": "the server cannot store anything just now; try again shortly",
}


class Refusal(Exception):
    def __init__(self, code: str, message: str | None = None, **details: Any) -> None:
        super().__init__(message or MESSAGES[code])
        self.code, self.details = code, details

    @property
    def error(self) -> dict[str, Any]:
        """As it goes on the wire."""
        return {"code": self.code, "message": str(self), **self.details}
