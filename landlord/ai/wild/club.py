"""The `club` level with wild cards: its classic rules of thumb, for the meanings that leave the easiest hand."""

from collections.abc import Iterator

from landlord.ai.club import follow_cost, lead_cost, tie_break
from landlord.ai.meanings import beam_search, meanings, separate
from landlord.ai.packed import pack, unpack
from landlord.ai.split import hand_cost
from landlord.ai.wild.finish import checked, sure_play
from landlord.ai.wild.position import Move, WildPosition, action_of
from landlord.rules import Combo, Play, legal_plays
from landlord.rules.cards import RANK_INDEX

MEANINGS = 3  # How many are tried for the wild cards that an answer leaves in the hand.
WILD_COST = 0.2  # A wild card that is kept can still change its meaning.


def ranked(position: WildPosition) -> list[Move]:
    """The moves worth a look, its choice first."""
    moves = by_rule_of_thumb(position)
    return list(dict.fromkeys([checked(position, moves[0], moves), *moves]))


def by_rule_of_thumb(position: WildPosition) -> list[Move]:
    costs: dict[Move, float] = dict(_follow_costs(position) if position.beat else _lead_costs(position))
    if sure := sure_play(position):
        costs[sure] = float("-inf")
    return sorted(costs, key=costs.__getitem__)


def _lead_costs(position: WildPosition) -> Iterator[tuple[Move, float]]:
    """Only the best meaning is led from, since a hand with wild cards can have thousands of leads."""
    meaning = meanings(position.classic.cards, position.wild)[0]
    for ranks, combo in legal_plays(unpack(meaning), None):
        action, meant = action_of(combo), pack(ranks)
        if play := position.real_play(action, meant):
            loss = hand_cost(meaning - meant) - hand_cost(meaning) + WILD_COST * play.ranks.count(position.wild)
            yield play, lead_cost(position.classic, action, loss) + tie_break(meaning, action, meant)


def _follow_costs(position: WildPosition) -> Iterator[tuple[Move, float]]:
    classic, wild = position.classic, position.wild
    yield None, 0
    naturals, wilds = separate(classic.cards, wild)
    for play in _thrifty(position.plays, wild):
        before = hand_cost(meanings(classic.cards, wild)[0])
        action, (spent, used) = action_of(play.combo), separate(pack(play.ranks), wild)
        kept = beam_search(naturals, wilds - used, RANK_INDEX[wild])[:MEANINGS]
        loss = min(hand_cost(meaning - spent) for meaning in kept) - before + WILD_COST * used
        yield play, follow_cost(classic, action, loss, before) + tie_break(naturals, action, spent)


def _thrifty(plays: list[Play], wild: str) -> list[Play]:
    """The plays that make their combination with as few wild cards as any does."""
    fewest: dict[Combo, int] = {}
    for ranks, combo in plays:
        fewest[combo] = min(fewest.get(combo, 4), ranks.count(wild))
    return [play for play in plays if play.ranks.count(wild) == fewest[play.combo]]
