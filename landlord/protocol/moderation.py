"""Reports, and the chat that they quote."""

from typing import Literal

from typing_extensions import TypedDict

from landlord.protocol.wire import Player

Reason = Literal["chat", "name", "cheating", "other"]
Outcome = Literal["muted", "banned", "closed"]


class SaidLine(TypedDict):
    """It has a text or a phrase's key."""

    at: str
    desk: str
    text: str | None
    phrase: str | None


class Evidence(SaidLine):
    player: Player | None  # None for the reported player, once they have deleted their data


class Filed(TypedDict):
    at: str
    reason: Reason
    note: str
    outcome: Outcome | None  # None while it is open


class MyReport(Filed):
    player: str | None


class Report(Filed):
    id: str
    player: Player | None  # None once they have deleted their data
    name: str  # the player's, when they were reported
    banned: bool
    reporter: Player
    chat: list[Evidence]  # oldest first
