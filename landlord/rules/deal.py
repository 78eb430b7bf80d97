"""The deal that follows from the server's seed and the players' entropy."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from landlord.rules.cards import DECK, WILD_RANKS, sort_cards

SHUFFLED = 22  # the cards that a no-shuffle deal still mixes


class Deal(NamedTuple):
    hands: tuple[tuple[str, ...], ...]  # by seat, each low to high
    kitty: tuple[str, ...]
    first: int  # the seat that bids first
    wild: str | None = None


def commitment(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def deal(seed: str, entropy: Sequence[str], number: int, *, no_shuffle: bool = False, wild: bool = False) -> Deal:
    key = "|".join(["landlord/1", seed, *entropy, str(number), ""])

    def digest(label: str) -> bytes:
        return sha256((key + label).encode()).digest()

    def draw(label: str, choices: int) -> int:
        return int.from_bytes(digest(label), "big") % choices

    deck = sorted(DECK, key=digest)
    if no_shuffle:
        mixed, refill = set(deck[:SHUFFLED]), iter(deck)
        by_rank = sorted(deck, key=lambda card: digest(f"rank|{card[0]}"))
        pile = [next(refill) if card in mixed else card for card in by_rank]
        cut = draw("cut", len(pile))
        deck = pile[cut:] + pile[:cut]
    hands = tuple(sort_cards(deck[start : start + 17]) for start in (0, 17, 34))
    wild_rank = WILD_RANKS[draw("wild", len(WILD_RANKS))] if wild else None
    return Deal(hands, sort_cards(deck[51:]), draw("first", 3), wild_rank)
