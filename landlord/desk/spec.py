"""What a desk is made from."""

from msgspec import Struct

from landlord.desk.policy import PolicyName
from landlord.desk.state import Board, Player
from landlord.protocol.options import Options


class DeskSpec(Struct, frozen=True):
    players: tuple[Player, ...]  # They are seated in this order when the desk opens.
    options: Options
    policy: PolicyName = "hosted"
    code: str | None = None  # A desk with a code is private.
    boards: tuple[Board, ...] = ()  # A desk that is given deals plays those, and no others.
    absent: tuple[str, ...] = ()  # The ids of those players who are busy elsewhere. Their seats are held for them.
    club: str | None = None
