"""Cards (`"3S"`, `"RJ"`) and rank strings (`"33BR"`)."""

from collections.abc import Iterable

RANKS = "3456789TJQKA2BR"
ACE, TWO, BLACK_JOKER, RED_JOKER = 11, 12, 13, 14  # places in RANKS
WILD_RANKS = RANKS[:BLACK_JOKER]  # the ranks that can be wild, and that a wild card can stand for
RANK_INDEX = {rank: index for index, rank in enumerate(RANKS)}
DECK = (*(rank + suit for rank in RANKS[:BLACK_JOKER] for suit in "SHDC"), "BJ", "RJ")
CARD_INDEX = {card: index for index, card in enumerate(DECK)}


def sort_cards(cards: Iterable[str]) -> tuple[str, ...]:
    """Low to high."""
    return tuple(sorted(cards, key=CARD_INDEX.__getitem__))


def ranks_of(cards: Iterable[str]) -> str:
    return "".join([card[0] for card in sort_cards(cards)])


def cards_for(ranks: str, held: Iterable[str]) -> list[str]:
    """Cards out of `held` that have these ranks."""
    wanted = count_ranks(ranks)
    picked = []
    for card in sort_cards(held):
        if wanted[index := RANK_INDEX[card[0]]]:
            wanted[index] -= 1
            picked.append(card)
    if any(wanted):
        raise ValueError(f"the hand lacks {spell(wanted)}")
    return picked


def count_ranks(ranks: str) -> list[int]:
    """How many of each rank, by place in RANKS. Raises ValueError unless one deck could supply them."""
    if not isinstance(ranks, str):
        raise ValueError(f"expected a string of the ranks {RANKS}, got {type(ranks).__name__}")
    counts = [0] * len(RANKS)
    for rank in ranks:
        index = RANK_INDEX.get(rank)
        if index is None:
            raise ValueError(f"{rank!r} is not a rank: the ranks are {RANKS}")
        counts[index] += 1
        if counts[index] > (4 if index < BLACK_JOKER else 1):
            raise ValueError(f"a deck has only {counts[index] - 1} of rank {rank}")
    return counts


def spell(counts: Iterable[int]) -> str:
    """The rank string with these counts."""
    return "".join([rank * count for rank, count in zip(RANKS, counts, strict=True)])
