"""What a seat can answer on its turn. The tags are stored, so they never change."""

from functools import lru_cache
from typing import Any, ClassVar, Literal

from msgspec import Struct

from landlord.rules.cards import sort_cards
from landlord.rules.combos import Combo, Kind, classify

Cards = tuple[str, ...]
TurnKind = Literal["bid", "double", "play"]


class Bid(Struct, frozen=True, array_like=True, gc=False, tag="bid"):
    kind: ClassVar[TurnKind] = "bid"
    value: int  # 0 passes


class Double(Struct, frozen=True, array_like=True, gc=False, tag="double"):
    kind: ClassVar[TurnKind] = "double"
    factor: int  # 1 declines


class Show(Struct, frozen=True, array_like=True, gc=False, tag="show"):
    """The landlord opens their hand before leading. The turn goes on."""

    kind: ClassVar[TurnKind] = "play"


class PlayCards(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False, tag="play"):
    kind: ClassVar[TurnKind] = "play"
    cards: Cards  # from low to high; none is a pass
    reading: Combo | None = None  # A hand with wild cards keeps it for every play.

    @property
    def combo(self) -> Combo | None:
        return (self.reading or _combo_of(self.cards)) if self.cards else None


Answer = Bid | Double | Show | PlayCards
# An answer as a bot gives it: a bid, whether to double, or cards. Where those cannot say it, a dict gives the fields
# of the intent: {"factor": 4}, or {"cards": [...], "combo": {...}}.
Choice = int | bool | list[str] | dict[str, Any]


def answer_of(choice: Choice) -> Answer:
    if isinstance(choice, dict):
        if "factor" in choice:
            return Double(choice["factor"])
        combo = choice.get("combo")
        return PlayCards(
            sort_cards(choice["cards"]), combo and Combo(Kind(combo["kind"]), combo["rank"], combo["length"])
        )
    if isinstance(choice, bool):
        return Double(2 if choice else 1)
    return Bid(choice) if isinstance(choice, int) else PlayCards(sort_cards(choice))


class IllegalAnswer(ValueError):
    """The rules refuse an answer. `code` and `details` are as in the protocol's refusals."""

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code, self.details = code, details


@lru_cache(maxsize=4096)  # Every view of a hand reads all its moves again.
def _combo_of(cards: Cards) -> Combo | None:
    return classify("".join([card[0] for card in cards]))
