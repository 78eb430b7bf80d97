"""One seat's knowledge on its turn to play, checked to be possible."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from landlord.ai.actions import actions_of, answers
from landlord.ai.finish import Threat, sure_moves, threat_to
from landlord.ai.packed import DECK, holds, pack, size, unpack, without
from landlord.ai.shown import open_hands_in
from landlord.ai.table import NO_BIDS, PastAction, Seats, Table, bid_features
from landlord.protocol.wire import State
from landlord.rules import Combo, Play, classify, legal_plays
from landlord.rules.cards import count_ranks, ranks_of, spell

MAX_MOVES = 3 * 54  # A hand is over before this many, since a card is played at least every third move.


@dataclass(frozen=True)
class Position:
    hand: str
    history: tuple[str, ...]
    tables: tuple[Table, ...]  # before each of those moves, and now
    open_hands: Seats | None = None  # what each role holds, if another seat plays open
    no_shuffle: bool = False

    @property
    def table(self) -> Table:
        return self.tables[-1]

    @property
    def role(self) -> int:
        return self.table.turn

    @cached_property
    def cards(self) -> int:
        return pack(self.hand)

    @property
    def dealt(self) -> int:
        return self.cards + self.table.played[self.role]

    @property
    def unseen(self) -> int:
        return self.threat.unseen

    @property
    def beat(self) -> Combo | None:
        return classify(unpack(self.table.recent[0] or self.table.recent[1])) if self.table.target else None

    @property
    def partner_leads(self) -> bool:
        """Whether the play to beat is the other peasant's."""
        return bool(self.table.target and self.role and self.table.owner)

    @cached_property
    def threat(self) -> Threat:
        threat, hands = threat_to(self.table, self.dealt), self.open_hands
        return threat._replace(hands=hands[:1] if self.role else hands[1:]) if hands else threat

    @cached_property
    def sure_moves(self) -> list[str]:
        return sure_moves(self.table, self.dealt, self.threat)

    @property
    def others_actions(self) -> list[PastAction]:
        """The other seats' actions, latest first. Several kickers of one move are left out: their order is unknown."""
        choices = []
        for table, move in zip(self.tables, self.history, strict=False):
            if table.turn != self.role:
                body, *kickers = actions_of(move)
                choices.append(PastAction(table, body))
                if len(kickers) == 1:
                    choices.append(PastAction(table.after(body), kickers[0]))
        return choices[::-1]

    @cached_property
    def plays(self) -> list[Play]:
        return legal_plays(self.hand, self.beat)


def read_position(hand: str, role: int, kitty: str, history: Sequence[str], bids: Seats = NO_BIDS) -> Position:
    """Raises ValueError, naming the cause, unless a legal and unfinished hand can reach this position."""
    hand, kitty = _ranks("hand", hand), _ranks("kitty", kitty)
    if len(kitty) != 3:
        raise ValueError(f"the kitty has 3 cards, not {len(kitty)}")
    if isinstance(role, bool) or role not in (0, 1, 2):
        raise ValueError(f"role must be 0, 1 or 2, not {role!r}")
    if isinstance(history, str) or not isinstance(history, Sequence):
        raise ValueError(f"history must be a list of rank strings, not {type(history).__name__}")
    moves = tuple([_ranks("history", move, index) for index, move in enumerate(history)])
    position = Position(hand, moves, _tables(pack(kitty), bids, moves[:MAX_MOVES]))
    if role != position.role:
        raise ValueError(f"after {len(moves)} moves it is the turn of role {position.role}, not {role}")
    _check_cards(position)
    return position


def position_in(view: State) -> Position:
    """The position of the seat whose view this is, on its turn to play."""
    hand, seat = view["hand"], view["you"]
    if hand is None or seat is None or hand["landlord"] is None:
        raise ValueError("the view is not that of a seat during the play")
    history = ["".join([card[0] for card in move["cards"]]) for move in hand["moves"]]
    role = (seat - hand["landlord"]) % 3
    first = hand["bids"][0]["seat"] - hand["landlord"] if hand["bids"] else 0
    bids = bid_features(view["options"]["bidding"], first, [bid["value"] for bid in hand["bids"]])
    position = read_position(ranks_of(hand["cards"]), role, ranks_of(hand["kitty"] or ()), history, bids)
    return replace(position, open_hands=open_hands_in(view), no_shuffle=view["options"].get("no_shuffle", False))


def _ranks(name: str, text: str, index: int | None = None) -> str:
    try:
        return _in_order(text) if isinstance(text, str) else spell(count_ranks(text))
    except ValueError as error:
        raise ValueError(f"{name}{'' if index is None else [index]}: {error}") from None


@lru_cache(maxsize=1 << 10)
def _in_order(ranks: str) -> str:
    return spell(count_ranks(ranks))


@lru_cache(maxsize=1 << 13)
def _tables(kitty: int, bids: Seats, moves: tuple[str, ...]) -> tuple[Table, ...]:
    """The table before each move, and after the last. The cache lets a turn go on from its hand's previous turn."""
    if not moves:
        return (Table.after_auction(kitty, bids),)
    earlier = _tables(kitty, bids, moves[:-1])
    try:
        return *earlier, _checked_move(earlier[-1], moves[-1])
    except ValueError as error:
        raise ValueError(f"history[{len(moves) - 1}]: {error}") from None


def _checked_move(table: Table, move: str) -> Table:
    if not move and not table.target:
        raise ValueError("a lead cannot be a pass")
    if move and not answers(table.target) >> actions_of(move)[0] & 1:
        raise ValueError(f"{move} does not beat {unpack(table.recent[0] or table.recent[1])}")
    if len(move) > table.sizes[table.turn]:
        raise ValueError(f"role {table.turn} had only {table.sizes[table.turn]} cards left")
    table = table.after_move(move)
    if not holds(DECK, played := sum(table.played)):
        raise ValueError(f"a deck has too few of {unpack(without(played, DECK))}")
    if table.over:
        raise ValueError(f"role {table.owner} went out, so the hand is over")
    return table


def _check_cards(position: Position) -> None:
    table, role = position.table, position.role
    if len(position.hand) != table.sizes[role]:
        raise ValueError(f"role {role} should hold {table.sizes[role]} cards here, not {len(position.hand)}")
    if extra := without(position.cards + sum(table.played), DECK):
        raise ValueError(f"a deck has too few of {unpack(extra)} for both the hand and the history")
    kept = without(table.kitty, table.played[0])
    if not holds(position.unseen if role else position.cards, kept) or size(kept) > table.sizes[0]:
        raise ValueError(f"the landlord cannot have been given the kitty {unpack(table.kitty)}")
