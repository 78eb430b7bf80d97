"""The action space, which is the same under every house rule.

One action for each play would make 27,472 of them, and far more with wild cards. So an action names a combination, and
where the hand can form that in several ways, further actions add one card each until only one way is left.
"""

from functools import reduce
from operator import and_, or_

from landlord.env.cards import bits_of
from landlord.rules.answers import Answer, Bid, Cards, Double, PlayCards, Show
from landlord.rules.cards import RANKS, WILD_RANKS
from landlord.rules.combos import Combo, Kind, Play, each_body
from landlord.rules.hand import Ask
from landlord.rules.plays import legal_plays

COMBOS = (
    *(body.combo for body in each_body()),
    *(Combo(kind, rank, 1) for kind in (Kind.SOFT_BOMB, Kind.WILD_BOMB) for rank in WILD_RANKS),
)
ACTIONS = (
    "pass",
    *(f"{kind} {rank}" + (f" x{length}" if length > 1 else "") for kind, rank, length in COMBOS),
    *(f"add {rank}" for rank in RANKS),
    *(f"bid {value}" for value in range(4)),
    *(f"double {factor}" for factor in (1, 2, 4)),
    "show",
)
PASS, ADD, BID, DOUBLE, SHOW = map(ACTIONS.index, ("pass", "add 3", "bid 0", "double 1", "show"))
_ACTION_OF = {combo: action for action, combo in enumerate(COMBOS, 1)}
_PASSING = PlayCards(())


class Turn:
    """One seat's turn, from its first action to its answer. `cards` are from low to high."""

    __slots__ = ("_cards", "_plays", "ask", "chosen", "combo", "mask")

    def __init__(self, ask: Ask, cards: Cards, wild: str | None, may_show: bool = False) -> None:
        self.ask, self._cards = ask, cards
        self.combo: Combo | None = None  # the combination whose cards are being chosen
        self.chosen = 0  # the cards that it is sure to have, as bits
        self.mask = mask = bytearray(len(ACTIONS))
        if ask.kind == "play":
            self._plays = legal_plays("".join([card[0] for card in cards]), ask.beat, wild)
            for play in self._plays:
                mask[_ACTION_OF[play.combo]] = 1
            mask[PASS], mask[SHOW] = ask.beat is not None, may_show
        else:
            for option in ask.options:
                mask[BID + option if ask.kind == "bid" else DOUBLE + option // 2] = 1

    def take(self, action: int) -> Answer | None:
        """The seat's answer, or None if it has more cards to choose. Raises ValueError for an illegal action."""
        if not (0 <= action < len(ACTIONS) and self.mask[action]):
            legal = ", ".join(f"{number} ({name})" for number, name in enumerate(ACTIONS) if self.mask[number])
            raise ValueError(f"action {action} is not legal now; the action mask allows {legal}")
        if action == PASS:
            return _PASSING
        if action >= BID:
            return Show() if action == SHOW else Bid(action - BID) if action < DOUBLE else Double(1 << action - DOUBLE)
        if action < ADD:
            self.combo = combo = COMBOS[action - 1]
            plays = [play for play in self._plays if play.combo == combo]
        else:
            one_more = ~self.chosen & 15 << 4 * (action - ADD)
            plays = [play for play in self._plays if bits_of(play.ranks) & one_more]
        if len(plays) == 1:
            return self._answer(plays[0])
        ways = [bits_of(play.ranks) for play in plays]
        self._plays, self.chosen = plays, reduce(and_, ways)
        undecided = reduce(or_, ways) ^ self.chosen
        self.mask = bytearray(len(ACTIONS))
        self.mask[ADD:BID] = [undecided >> 4 * rank & 15 > 0 for rank in range(len(RANKS))]
        return None

    def _answer(self, play: Play) -> PlayCards:
        """Both the hand and the play are from low to high, so one pass picks the cards."""
        held = iter(self._cards)
        picked = []
        for rank in play.ranks:
            for card in held:
                if card[0] == rank:
                    picked.append(card)
                    break
        return PlayCards(tuple(picked), play.combo)
