"""The desks that a tournament asks for."""

from collections.abc import Sequence
from secrets import token_hex

from landlord.desk.draft import BOT_NAMES
from landlord.desk.policy import PolicyName
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Board, Player
from landlord.store.tournaments.rows import Tournament


def board_desk(
    tournament: Tournament, people: dict[int, Player], boards: Sequence[Board], code: str | None = None
) -> DeskSpec:
    """`people` is by seat, and champions take the other seats."""
    players = tuple(people.get(seat) or _champion() for seat in range(3))
    policy: PolicyName = "solo_board" if tournament.format == "solo" and people else "live_board"
    return DeskSpec(players, tournament.options, policy, code, tuple(boards))


def _champion() -> Player:
    return Player(f"bot-{token_hex(8)}", BOT_NAMES["champion"], "champion")
