"""Wild cards: what a set of ranks can be read as, and every play of a hand that holds some.

Both work from a combination's body. The natural cards of a play split into those within the body's ranks and the
kickers, and wild cards fill whatever is missing, so no substitution ever has to be tried.
"""

from functools import cache

from landlord.rules.cards import BLACK_JOKER, RANK_INDEX, RANKS, RED_JOKER, WILD_RANKS, count_ranks
from landlord.rules.combos import ROCKET, SHAPES, Combo, Kind, Play, beats, classify, each_body, kicker_limit

ALONE = (Kind.SOLO, Kind.PAIR, Kind.TRIO, Kind.WILD_BOMB)  # what one to four wild cards form by themselves
# Parts of a play are written low to high, with these marks where the body and the wild cards go, so none is sorted.
_BODY, _WILD = "|", "*"


def readings(ranks: str, wild: str | None = None) -> list[Combo]:
    """Every combination that these ranks can form with this rank wild. Raises ValueError for text that is not ranks."""
    if wild is None:
        return list(filter(None, [classify(ranks)]))
    naturals, wilds = _split(ranks, wild)
    if not wilds:
        return readings(ranks)
    if wilds == len(ranks):
        return [Combo(ALONE[wilds - 1], wild, 1)]
    return [_softened(body) for body in _bodies_of_size(len(ranks)) if _fits(naturals, body)]


def wild_plays(hand: str, over: Combo | None, wild: str) -> list[Play]:
    """`legal_plays` with this rank wild."""
    naturals, wilds = _split(hand, wild)
    alone = [Play(wild * count, Combo(ALONE[count - 1], wild, 1)) for count in range(1, wilds + 1)]
    if naturals[BLACK_JOKER] and naturals[RED_JOKER]:
        alone.append(Play("BR", ROCKET))
    plays = [play for body in _bodies_within(over, len(hand)) for play in _plays_on(body, naturals, wilds, wild)]
    plays += alone
    return plays if over is None else [play for play in plays if beats(play.combo, over)]


def _split(ranks: str, wild: str) -> tuple[list[int], int]:
    """The counts of the natural cards by rank, and the number of wild ones."""
    if not isinstance(wild, str) or len(wild) != 1 or wild not in WILD_RANKS:
        raise ValueError(f"the wild rank must be one of {WILD_RANKS}, not {wild!r}")
    counts = count_ranks(ranks)
    wilds, counts[RANK_INDEX[wild]] = counts[RANK_INDEX[wild]], 0
    return counts, wilds


def _softened(body: Combo) -> Combo:
    return body._replace(kind=Kind.SOFT_BOMB) if body.kind is Kind.BOMB else body


@cache
def _bodies_of_size(size: int) -> list[Combo]:
    """The combinations of this many cards, kickers included."""
    return [combo for combo in _bodies_over(None) if SHAPES[combo.kind].size(combo.length) == size]


@cache
def _bodies_within(over: Combo | None, size: int) -> list[Combo]:
    return [combo for combo in _bodies_over(over) if SHAPES[combo.kind].size(combo.length) <= size]


@cache
def _bodies_over(over: Combo | None) -> list[Combo]:
    combos = [body.combo for body in each_body() if body.combo != ROCKET]
    return [combo for combo in combos if over is None or beats(combo, over)]


def _fits(naturals: list[int], body: Combo) -> bool:
    """Whether wild cards complete these natural ones, given that the number of cards is right."""
    width, _, kicker_width, kickers = SHAPES[body.kind]
    low = RANK_INDEX[body.rank]
    if max(naturals[low : low + body.length]) > width:
        return False
    outside = {rank: count for rank, count in enumerate(naturals) if count and not low <= rank < low + body.length}
    if any(count > kicker_limit(rank, low, body.length, kicker_width) for rank, count in outside.items()):
        return False
    jokers = naturals[BLACK_JOKER] + naturals[RED_JOKER]
    if kicker_width == 2:
        return not jokers and len(outside) <= kickers * body.length
    return jokers < 2 and sum(outside.values()) <= kickers * body.length


def _plays_on(body: Combo, naturals: list[int], wilds: int, wild: str) -> list[Play]:
    """Every play on this body that has at least one natural card."""
    shape, low = SHAPES[body.kind], RANK_INDEX[body.rank]
    spare = wilds - sum([max(0, shape.width - held) for held in naturals[low : low + body.length]])
    if spare < 0:
        return []
    fewest = max(0, shape.width - wilds)
    cores = [("", 0)]  # the body's natural cards so far, and how many wild cards they need
    for rank in range(low, low + body.length):
        parts = [
            (RANKS[rank] * held, shape.width - held) for held in range(fewest, min(shape.width, naturals[rank]) + 1)
        ]
        if RANKS[rank] == wild:
            parts = [(_WILD, shape.width)]
        cores = [(core + part, used + more) for core, used in cores for part, more in parts if used + more <= wilds]
    kickers = _kickers(body, naturals, spare, wild)
    most = min(wilds, shape.size(body.length) - 1)
    fills, soft = [wild * count for count in range(wilds + 1)], _softened(body)
    # For each number of wild cards in the body: the kickers that still fit, and the wild cards of the whole play.
    within = {
        used: [(sides, fills[used + more]) for more, sides in kickers if used + more <= most]
        for used in {used for _, used in cores}
    }
    new = tuple.__new__  # A lead can have ten thousand plays, and a named tuple's own constructor is slow.
    return [
        new(Play, (core.join(sides).replace(_WILD, fill), soft if used else body))
        for core, used in cores
        for sides, fill in within[used]
    ]


def _kickers(body: Combo, naturals: list[int], wilds: int, wild: str) -> list[tuple[int, list[str]]]:
    """Every choice of kickers: how many are wild, and the natural ones below and above the body."""
    _, _, width, kickers = SHAPES[body.kind]
    low, wanted, own = RANK_INDEX[body.rank], kickers * body.length, RANK_INDEX[wild]
    if not wanted:
        return [(0, [_WILD * (own < low), _WILD * (own >= low + body.length)])]
    chosen = [("", 0)]  # the choices so far, and how many kickers each has begun
    for rank, count in enumerate(naturals):
        if rank == low:
            chosen = [(text + _BODY, begun) for text, begun in chosen]
        elif low < rank < low + body.length:
            continue
        elif rank == own:
            chosen = [(text + _WILD, begun) for text, begun in chosen]
        elif count and (width == 1 or rank < BLACK_JOKER):
            # One or two cards of a rank begin one kicker pair, which a wild card may complete.
            room = min(count, kicker_limit(rank, low, body.length, width))
            parts = [(RANKS[rank] * held, held if width == 1 else 1) for held in range(1, room + 1)]
            chosen += [(text + part, begun + n) for text, begun in chosen for part, n in parts if begun + n <= wanted]
    full = wanted * width + len(chosen[0][0])
    return [
        (full - len(text), text.split(_BODY))
        for text, _ in chosen
        if full - len(text) <= wilds and not text.endswith("BR")
    ]
