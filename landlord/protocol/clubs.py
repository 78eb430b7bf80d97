"""What clients are told of a club."""

from typing import Literal

from typing_extensions import TypedDict

from landlord.protocol.options import Options
from landlord.protocol.wire import ListedSeat, Phase, Player

ClubRole = Literal["owner", "member", "pending", "removed"]


class ClubSummary(TypedDict):
    id: str
    name: str
    role: ClubRole


class ClubPreview(TypedDict):
    """All that a club's link shows before it is used. `role` is null for someone who has not joined."""

    name: str
    approval: bool
    role: ClubRole | None


class ClubMember(TypedDict):
    player: Player
    role: ClubRole
    here: bool  # online, and at no desk outside the club


class ClubDesk(TypedDict):
    desk: str
    number: int
    phase: Phase
    seats: list[ListedSeat | None]
    queue: list[Player]


class Club(ClubSummary):
    """Only the owner's `members` has those who are pending or removed."""

    invite: str
    options: Options
    approval: bool
    members: list[ClubMember]
    desks: list[ClubDesk]
    hands: int  # It rises with each finished hand, so a page knows when to fetch the scores again.
    evening: str  # the date on which tonight began


class ClubScore(TypedDict):
    player: Player
    score: int
    hands: int
    wins: int


class ClubScores(TypedDict):
    """Each table is in order of score."""

    tonight: list[ClubScore]
    week: list[ClubScore]
    all_time: list[ClubScore]


class HeadToHead(TypedDict):
    """One person's record with `player`: on opposite sides, and together as the peasants."""

    player: Player
    against: int
    against_wins: int
    points: int  # won from them, less those lost to them
    together: int
    together_wins: int


class ClubHand(TypedDict):
    id: str
    ended_at: str
    players: list[Player]
    landlord: int
    scores: list[int]
