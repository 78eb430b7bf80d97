"""What clients are told of a player's account and finished hands."""

from typing import Literal

from typing_extensions import TypedDict

from landlord.protocol.wire import Board, Player

# Why a rated hand counted for less than usual.
Discount = Literal["stand_in", "repeat", "newcomer"]


class Account(TypedDict):
    username: str | None


class AccountStatus(Account):
    muted_ms: int  # what is left of a mute; 0 if there is none


class HandSummary(TypedDict):
    """A finished hand from one player's side. The ratings are null unless it was rated."""

    id: str
    ended_at: str
    quick: bool
    wild: bool  # Such a hand had wild cards, and its ratings are the wild ones.
    players: list[Player]
    seat: int
    landlord: int | None
    score: int
    rating: int | None
    rating_change: int | None
    discount: Discount | None
    absent: bool
    board: Board | None


class Ranked(TypedDict):
    player: Player
    rating: int
    hands: int


class Tally(TypedDict):
    hands: int
    wins: int


class Rating(TypedDict):
    """`hands` counts the rated ones. `chart` is the rating before and after each of the latest."""

    rating: int | None
    hands: int
    chart: list[int]


class Profile(Rating):
    """Its own rating is that of hands without wild cards. The tallies count all hands."""

    player: Player
    wild: Rating
    landlord: Tally
    peasant: Tally
