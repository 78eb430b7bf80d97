"""One seat's knowledge on its turn to play with wild cards, and the classic position that is most like it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from landlord.ai.actions import BODIES, KICKER, KINDS, PASS
from landlord.ai.certainty import Move as Move
from landlord.ai.meanings import separate
from landlord.ai.packed import count, pack, size, unpack, without
from landlord.ai.position import Position
from landlord.ai.shown import open_hands_in
from landlord.ai.table import Table
from landlord.protocol import wire
from landlord.rules import Combo, Kind, Play, beats, legal_plays
from landlord.rules.cards import RANK_INDEX, RANKS, ranks_of
from landlord.rules.combos import ROCKET
from landlord.rules.wild import ALONE

COMBOS = {action: Combo(kind, RANKS[b.low], b.length) for action, b in enumerate(BODIES) if (kind := KINDS[b.kind])}
COMBOS[KICKER - 1] = ROCKET
_ACTIONS = {combo: action for action, combo in COMBOS.items()}
# Every bomb beats a soft bomb, and only the rocket beats the wild bomb.
_LIKE_A_BOMB_OF = {Kind.SOFT_BOMB: "3", Kind.WILD_BOMB: "2"}


@dataclass(frozen=True)
class WildPosition:
    classic: Position  # The cards count as their own ranks, but each play as what it was read as.
    wild: str
    beat: Combo | None

    @property
    def hand(self) -> str:
        return self.classic.hand

    @cached_property
    def plays(self) -> list[Play]:
        return legal_plays(self.hand, self.beat, self.wild)

    def real_play(self, action: int, meant: int) -> Play | None:
        """The legal play that stands for the packed ranks `meant`, with the body `action`, using few wild cards."""
        naturals, held = separate(self.classic.cards, self.wild)
        missing, combo = without(meant, naturals), COMBOS[action]
        wilds = size(missing)
        if wilds > held:
            return None
        if missing == meant:
            if meant != pack(self.wild * wilds):
                return None
            combo = Combo(ALONE[wilds - 1], self.wild, 1)
        elif wilds and combo.kind is Kind.BOMB:
            combo = combo._replace(kind=Kind.SOFT_BOMB)
        if self.beat and not beats(combo, self.beat):
            return None
        return Play(unpack(meant - missing + pack(self.wild * wilds)), combo)


def action_of(combo: Combo) -> int:
    """The classic body that is nearest to the combination."""
    return _ACTIONS[combo._replace(kind=Kind.BOMB) if combo.kind in _LIKE_A_BOMB_OF else combo]


def actions_for(move: Move, wild: str) -> list[int]:
    """The actions of the classic move that this one stands for. A wild kicker counts as its own rank."""
    if move is None:
        return [PASS]
    body = BODIES[action := action_of(move.combo)]
    if not body.kickers:
        return [action]
    spare = without(separate(pack(move.ranks), wild)[0], body.cards)
    ranks = [rank for rank in range(15) for _ in range(0, count(spare, rank), body.kicker_width)]
    ranks += [RANK_INDEX[wild]] * (body.kickers - len(ranks))
    return [action, *(KICKER + 15 * (body.kicker_width - 1) + rank for rank in ranks)]


def after(table: Table, move: Move, wild: str) -> Table:
    seat, played = table.turn, list(table.played)
    for action in actions_for(move, wild):
        table = table.after(action)
    if move is None:
        return table
    played[seat] += pack(move.ranks)
    like = _LIKE_A_BOMB_OF.get(move.combo.kind)
    target = _ACTIONS[Combo(Kind.BOMB, like, 1)] if like else table.target
    return table._replace(played=(played[0], played[1], played[2]), target=target)


def wild_position_in(view: wire.State) -> WildPosition:
    hand, turn = view["hand"], view["turn"]
    if hand is None or turn is None or not (wild := hand.get("wild")):
        raise ValueError("the view is not that of a seat during a hand with wild cards")
    moves = tuple(map(move_of, hand["moves"]))
    tables, no_shuffle = _tables(pack(ranks_of(hand["kitty"] or ())), moves, wild), view["options"]["no_shuffle"]
    history, beat = tuple(move.ranks if move else "" for move in moves), turn.get("beat")
    classic = Position(ranks_of(hand["cards"]), history, tables, open_hands_in(view), no_shuffle)
    return wild_position(classic, wild, _combo(**beat) if beat else None)


def wild_position(classic: Position, wild: str, beat: Combo | None) -> WildPosition:
    # Search replays the other seats' moves by the classic rules, which can explain only those without wild cards.
    plain = [index for index, ranks in enumerate(classic.history) if wild not in ranks]
    history, tables = (classic.history[index] for index in plain), (classic.tables[index] for index in (*plain, -1))
    return WildPosition(replace(classic, history=tuple(history), tables=tuple(tables)), wild, beat)


def move_of(move: wire.Move) -> Move:
    return Play(ranks_of(move["cards"]), _combo(**move["combo"])) if move["combo"] else None


def _combo(kind: str, rank: str, length: int) -> Combo:
    return Combo(Kind(kind), rank, length)


@lru_cache(maxsize=1 << 11)
def _tables(kitty: int, moves: tuple[Move, ...], wild: str) -> tuple[Table, ...]:
    """The table before each move, and after the last."""
    if not moves:
        return (Table(kitty),)
    earlier = _tables(kitty, moves[:-1], wild)
    return *earlier, after(earlier[-1], moves[-1], wild)
