"""True hand records, played without a desk."""

import random

from landlord.rules import classify, legal_plays
from landlord.rules.bidding import Asking, auction, next_doubler
from landlord.rules.cards import cards_for, ranks_of, sort_cards
from landlord.rules.combos import is_bomb
from landlord.rules.deal import commitment, deal
from landlord.rules.score import is_spring, score

OPTIONS = {
    "bidding": "points",
    "doubling": False,
    "cap": None,
    **dict.fromkeys(["wild", "no_shuffle", "open_hands", "super_double"], False),
    "on_bid_leave": "stand_in",
    "match": None,
    "hints": True,
    "counter": True,
    "clock": None,
    "rotation": None,
}
PLAYERS = [{"id": f"p{seat}", "name": name, "bot": False} for seat, name in enumerate(["North", "小东", "Zoë"])]


def played_record(number, players=PLAYERS, quick=False, **options):
    """The record of a hand of random legal moves. The same number gives the same hand."""
    rng, options = random.Random(number), OPTIONS | options
    seed, entropy = rng.randbytes(32).hex(), [rng.randbytes(16).hex(), "", rng.randbytes(32).hex()]
    entropy = ["" if player["bot"] else given for player, given in zip(players, entropy, strict=True)]
    won, redeals = None, -1
    while won is None:
        redeals += 1
        dealt, bids = deal(seed, entropy, redeals), []
        while isinstance(won := auction(options["bidding"], dealt.first, [b["value"] for b in bids], redeals), Asking):
            bids.append({"seat": won.seat, "value": rng.choice([0, *won.options]), "by": "player"})
    doubles = []
    while options["doubling"] and (seat := next_doubler(won.landlord, [d["double"] for d in doubles])) is not None:
        doubles.append({"seat": seat, "double": rng.random() < 0.5, "by": "player"})
    held = [set(cards) for cards in dealt.hands]
    held[won.landlord].update(dealt.kitty)
    moves = _play_out(rng, held, won.landlord)
    bombs = sum(is_bomb(classify(ranks_of(move["cards"]))) for move in moves if move["cards"])
    spring, landlord_won = is_spring([move["cards"] for move in moves]), not held[won.landlord]
    result = {
        "hand": f"hand{number}",
        "winner": "landlord" if landlord_won else "peasants",
        "landlord": won.landlord,
        "stake": won.stake,
        "doubles": [dict(double) for double in doubles],
        "bombs": bombs,
        "spring": spring,
        "scores": list(
            score(won.landlord, landlord_won, won.stake << bombs + spring, [1 + d["double"] for d in doubles])
        ),
        "remaining": [list(sort_cards(cards)) for cards in held],
        "last": list(moves[-1]["cards"]),
        "fairness": {"commitment": commitment(seed), "seed": seed, "entropy": entropy, "deal": redeals},
    }
    for place, step in enumerate([*bids, *doubles, *moves], 1):
        step["ms"] = 1500 * place
    return {
        "format": 1,
        "id": result["hand"],
        "desk": "desk",
        "quick": quick,
        "options": options,
        "started_at": "2026-12-25T11:00:00Z",
        "ended_at": "2026-12-25T11:03:00Z",
        "players": [dict(player) for player in players],
        "hands": [list(cards) for cards in dealt.hands],
        "kitty": list(dealt.kitty),
        "bids": bids,
        "doubles": doubles,
        "moves": moves,
        "result": result,
    }


def _play_out(rng, held, landlord):
    moves, leader, to_beat = [], landlord, None
    while all(held):
        seat = (landlord + len(moves)) % 3
        plays = legal_plays(ranks_of(held[seat]), None if seat == leader else to_beat)
        play = rng.choice([*plays] if seat == leader else [*plays, None])
        cards = cards_for(play.ranks, held[seat]) if play else []
        if play:
            leader, to_beat = seat, play.combo
        held[seat].difference_update(cards)
        combo = play and {"kind": play.combo.kind.value, "rank": play.combo.rank, "length": play.combo.length}
        moves.append({"seat": seat, "cards": cards, "combo": combo, "by": "player"})
    return moves
