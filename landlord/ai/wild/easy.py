"""The simplest play with wild cards: shed low cards, and spend wild cards and bombs last."""

from landlord.protocol.wire import Hand, Turn
from landlord.rules import Combo, legal_plays
from landlord.rules.answers import Choice
from landlord.rules.cards import RANK_INDEX, cards_for, ranks_of
from landlord.rules.combos import Play, is_bomb


def play(hand: Hand, turn: Turn, wild: str) -> Choice:
    def cost(option: Play) -> tuple[bool, bool, int, int, int]:
        keeps_cards = len(option.ranks) < len(hand["cards"])
        low = RANK_INDEX[option.combo.rank]
        return keeps_cards, is_bomb(option.combo), option.ranks.count(wild), low, -len(option.ranks)

    beat = turn.get("beat")
    best = min(legal_plays(ranks_of(hand["cards"]), Combo(**beat) if beat else None, wild), key=cost, default=None)
    return {"cards": cards_for(best.ranks, hand["cards"]), "combo": best.combo._asdict()} if best else []
