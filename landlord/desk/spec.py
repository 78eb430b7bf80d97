"""What a desk is made from."""

from msgspec import Struct

from landlord.desk.policy import PolicyName
from landlord.desk.state import Player
from landlord.protocol.options import Options


class DeskSpec(Struct, frozen=True):
    players: tuple[Player, ...]  # They are seated in this order when the desk opens.
    options: Options
    policy: PolicyName = "hosted"
    code: str | None = None  # A desk with a code is private.
    boards: tuple[str, ...] = ()  # The seeds of its first hands. Later hands get fresh ones.
