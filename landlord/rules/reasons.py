"""Why some ranks form no combination. Other programs allow plays that we refuse, so a refusal names the rule."""

from collections.abc import Sequence

from landlord.rules.cards import BLACK_JOKER, RED_JOKER, TWO, count_ranks

RULES = {
    "both_jokers": "both jokers together are the rocket, and are never kickers",
    "kicker_pairs": "kicker pairs must differ in rank, so four of a rank cannot be kickers",
    "kicker_rank": "a kicker cannot have the rank of one of the plane's trios",
    "kicker_trio": "three of a rank that would lengthen the plane cannot be its kickers",
    "chain_range": "chains run from 3 to A, without 2s or jokers",
    "short_chain": "a straight needs five cards, and a chain of pairs three pairs",
    "chain_gap": "the ranks of a chain must follow each other",
    "kickers": "a trio takes one card or one pair, and four of a rank take two cards or two pairs",
    "plane_kickers": "a plane takes one card for each trio, or one pair for each",
    "wild": "no choice of ranks for the wild cards makes a combination, and they never stand for a joker",
    "no_shape": "these cards form no combination",
}


def broken_rule(ranks: str) -> str:
    """The key in RULES that best explains ranks for which `classify` gives None."""
    counts = count_ranks(ranks)
    held = [rank for rank, count in enumerate(counts) if count]
    widths = {counts[rank] for rank in held}
    if not held:
        return "no_shape"
    if counts[BLACK_JOKER] and counts[RED_JOKER] and max(widths) >= 3:
        return "both_jokers"
    if len(ranks) == 8 and widths == {4}:
        return "kicker_pairs"
    if rule := _wrong_kicker(counts):
        return rule
    if len(widths) > 1:
        return _wrong_body_or_number(counts) if max(widths) >= 3 else "no_shape"
    long_enough = len(held) >= {1: 5, 2: 3, 3: 2}.get(min(widths), 1)
    unbroken = held[-1] - held[0] + 1 == len(held)
    if long_enough:
        return "chain_range" if held[-1] >= TWO else "chain_gap"
    return "short_chain" if unbroken and held[-1] < TWO else "no_shape"


def _planes(counts: Sequence[int], length: int) -> list[range]:
    """The ranks of each plane of this length that could be taken from the cards."""
    bodies = [range(low, low + length) for low in range(TWO - length + 1)]
    return [body for body in bodies if length > 1 and all(counts[rank] >= 3 for rank in body)]


def _wrong_kicker(counts: Sequence[int]) -> str | None:
    """What is wrong with a plane that has the right number of kickers, if the cards are one."""
    size = sum(counts)
    for width in 1, 2:
        for body in [] if size % (3 + width) else _planes(counts, size // (3 + width)):
            kickers = [count - 3 * (rank in body) for rank, count in enumerate(counts)]
            if any(count % width for count in kickers):
                continue
            if any(kickers[rank] for rank in body):
                return "kicker_rank"
            return "kicker_pairs" if 4 in kickers else "kicker_trio"
    return None


def _wrong_body_or_number(counts: Sequence[int]) -> str:
    trios = [rank for rank, count in enumerate(counts) if count >= 3]
    plane = bool(_planes(counts, 2))
    meant_as_plane = sum(counts) in (4 * len(trios), 5 * len(trios)) or not (plane or 4 in counts)
    if len(trios) > 1 and meant_as_plane and not _planes(counts, len(trios)):
        return "chain_range" if trios[-1] >= TWO else "chain_gap"
    return "plane_kickers" if plane else "kickers"
