"""Reads a hand record and replays it from its seed, with no server."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from landlord.protocol.options import ruleset_of
from landlord.protocol.wire import Record
from landlord.rules.answers import Answer, Bid, Double, IllegalAnswer, PlayCards, Show
from landlord.rules.bidding import LAST_DEAL
from landlord.rules.cards import CARD_INDEX, DECK, WILD_RANKS, sort_cards
from landlord.rules.combos import Combo
from landlord.rules.deal import Deal, commitment
from landlord.rules.hand import Hand, start
from landlord.rules.score import OPEN_FROM_DEAL, OPEN_FROM_LEAD

MAX_BYTES = 1 << 20
MAX_VALUES = 5000  # The longest hand has under 1,500, and the parser is slow on many wrong values.
CLOSED = [1, 1, 1]
Part = Literal["file", "seed", "deal", "bids", "moves", "result"]

_SHAPE = TypeAdapter(Record)


class BadRecord(ValueError):
    """Names the first thing that is wrong with a record, and the part that it is in."""

    def __init__(self, part: Part, message: str) -> None:
        super().__init__(message)
        self.part = part


def read_record(data: bytes, *, needs_seed: bool = True) -> Record:
    """The verified record in a file's bytes, in any Unicode encoding. Raises BadRecord."""
    if len(data) > MAX_BYTES:
        raise BadRecord("file", "it is larger than 1 MiB, which no hand record is")
    # Only names reach beyond ASCII, so a file saved in a legacy code page is still the same hand.
    text = data.decode(json.detect_encoding(data), "replace")
    if not text.strip():
        raise BadRecord("file", "it is empty")
    if text.count(",") > MAX_VALUES:
        raise BadRecord("file", "it holds far more than one hand does")
    try:
        record = _SHAPE.validate_json(text, strict=True)
    except ValidationError as error:
        raise BadRecord("file", _describe(error)) from None
    verify(record, needs_seed=needs_seed)
    return record


def verify(record: Record, *, needs_seed: bool = True) -> None:
    """Raises BadRecord unless the deal follows from the seed, every move is legal and the score is right.

    Without `needs_seed`, a board whose seed is still withheld need only have been dealt from one deck.
    """
    _same("file", "format", record["format"], 1, "this version reads")
    _check_result(record, replay(record, _check_deal(record, needs_seed))[-1])
    _check_times(record)


def replay_calls(record: Record, dealt: Deal) -> list[Hand]:
    """The hand before each of the record's bids and doubles, and after the last. Raises BadRecord."""
    opened = record["result"].get("open", CLOSED)
    open_seats = [seat for seat, factor in enumerate(opened) if factor == OPEN_FROM_DEAL]
    hands = [start(ruleset_of(record["options"]), dealt, record["result"]["fairness"]["deal"], open_seats)]
    for index, bid in enumerate(record["bids"]):
        hands.append(_step(hands[-1], f"bids[{index}]", bid["seat"], Bid(bid["value"])))
    if hands[-1].landlord is None and not (hands[-1].passed_out and "board" in record):
        raise BadRecord("bids", "the bids end before anyone is landlord")
    for index, double in enumerate(record["doubles"]):
        factor = double.get("factor", 2 if double["double"] else 1)
        hands.append(_step(hands[-1], f"doubles[{index}]", double["seat"], Double(factor)))
        _same("bids", f"doubles[{index}].double", double["double"], factor > 1, "its factor gives")
    if (ask := hands[-1].asks) and ask.kind == "double":
        raise BadRecord("bids", f"the doubles end before seat {ask.seat} has answered")
    return hands


def replay(record: Record, dealt: Deal) -> list[Hand]:
    """The hand before each of the record's moves, and after the last. Raises BadRecord at the first illegal step."""
    hand, opened = replay_calls(record, dealt)[-1], record["result"].get("open", CLOSED)
    if OPEN_FROM_LEAD in opened:
        hand = _step(hand, "result.open", opened.index(OPEN_FROM_LEAD), Show())
    hands = [hand]
    for index, move in enumerate(record["moves"]):
        play = PlayCards(tuple(move["cards"]), Combo(**move["combo"]) if hand.wild and move["combo"] else None)
        hands.append(_step(hands[-1], f"moves[{index}]", move["seat"], play))
        combo = hands[-1].moves[-1].answer.combo
        _same("moves", f"moves[{index}].combo", move["combo"], combo and combo._asdict(), "its cards form")
    return hands


def _step(hand: Hand, where: str, seat: int, answer: Answer) -> Hand:
    part: Part = "moves" if answer.kind == "play" else "bids"
    if (ask := hand.asks) and ask.kind == answer.kind:
        _same(part, f"{where}.seat", seat, ask.seat, "the turn was with seat")
    try:
        return hand.after(answer)
    except IllegalAnswer as illegal:
        cards = f", {_show(answer.cards)}," if isinstance(answer, PlayCards) else ""
        raise BadRecord(part, f"{where}{cards} is not legal: {illegal}") from None


def _describe(error: ValidationError) -> str:
    first = error.errors(include_url=False, include_input=False)[0]
    where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"]).lstrip(".")
    if first["type"] == "json_invalid":
        problem = str(first["ctx"]["error"])
        if problem.startswith("EOF"):
            return f"it is cut short: {problem}"
        if problem.startswith("trailing characters"):
            return f"it holds more than one record, or other text: {problem}"
        return f"it is not JSON: {problem}"
    if first["type"] == "missing":
        return f"{where} is missing"
    return f"{where or 'the record'}: {first['msg']}"


def _show(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 160 else f"{text[:157]}..."


def _same(part: Part, where: str, found: object, expected: object, source: str) -> None:
    if found != expected:
        raise BadRecord(part, f"{where} is {_show(found)}, but {source} {_show(expected)}")


def _same_cards(part: Part, where: str, found: Sequence[str], expected: Iterable[str], source: str) -> None:
    right = set(expected)
    for card in found:
        if card not in right:
            raise BadRecord(part, f"{where} has {_show(card)}, which is not among the cards that {source}")
        if found.count(card) > 1:
            raise BadRecord(part, f"{where} has {card} twice")
    if missing := right.difference(found):
        raise BadRecord(part, f"{where} lacks {min(missing, key=CARD_INDEX.__getitem__)}, which {source}")


def _check_deal(record: Record, needs_seed: bool) -> Deal:
    result, fairness = record["result"], record["result"]["fairness"]
    by_seat: dict[str, Sequence[object]] = {
        "players": record["players"],
        "hands": record["hands"],
        "result.remaining": result["remaining"],
        "result.fairness.entropy": fairness["entropy"],
    }
    for where, entries in by_seat.items():
        _same("file", f"the length of {where}", len(entries), 3, "the number of seats is")
    if "board" in record and (fairness["deal"] or any(fairness["entropy"])):
        raise BadRecord("deal", "a board is dealt as deal 0, with no entropy")
    if fairness["seed"] is None:
        if needs_seed or "board" not in record:
            raise BadRecord("seed", "its seed is withheld; get the record again once its board has closed")
        return _claimed_deal(record)
    if not re.fullmatch("[0-9a-f]{64}", fairness["seed"]):
        raise BadRecord("deal", "result.fairness.seed is not 64 lower-case hex digits")
    for seat, entropy in enumerate(fairness["entropy"]):
        if not re.fullmatch("[0-9a-f]{0,64}", entropy):
            raise BadRecord("deal", f"result.fairness.entropy[{seat}] is not up to 64 lower-case hex digits")
        if entropy and record["players"][seat]["bot"]:
            raise BadRecord("deal", f"result.fairness.entropy[{seat}] is a bot's, and so must be empty")
    if not 0 <= fairness["deal"] <= LAST_DEAL:
        raise BadRecord("deal", f"result.fairness.deal is not from 0 to {LAST_DEAL}")
    hashed = commitment(fairness["seed"])
    _same("deal", "result.fairness.commitment", fairness["commitment"], hashed, "the seed's hash is")
    dealt = ruleset_of(record["options"]).deal(fairness["seed"], fairness["entropy"], fairness["deal"])
    for seat, cards in enumerate(record["hands"]):
        _same_cards("deal", f"hands[{seat}]", cards, dealt.hands[seat], "the seed and entropy deal to that seat")
    _same_cards("deal", "kitty", record["kitty"], dealt.kitty, "the seed and entropy deal to the kitty")
    return dealt


def _claimed_deal(record: Record) -> Deal:
    hands, kitty, wild = record["hands"], record["kitty"], record["result"].get("wild")
    if any(len(cards) != 17 for cards in hands) or sorted(chain(*hands, kitty)) != sorted(DECK):
        raise BadRecord("deal", "hands and kitty are not one deck, dealt 17 to each seat")
    if wild not in (None, *WILD_RANKS) or (record["moves"] and bool(wild) != record["options"]["wild"]):
        raise BadRecord("deal", "result.wild does not fit the options")
    first = record["bids"][0]["seat"] % 3 if record["bids"] else 0
    return Deal(tuple(map(sort_cards, hands)), sort_cards(kitty), first, wild)


def _check_result(record: Record, hand: Hand) -> None:
    result, outcome = record["result"], hand.result
    if outcome is None and not hand.passed_out:
        raise BadRecord("moves", f"the moves stop after {len(record['moves'])}, while every seat still holds cards")
    expected = {
        "hand": record["id"],
        "landlord": hand.landlord,
        "stake": hand.stake,
        "doubles": [{key: value for key, value in each.items() if key != "ms"} for each in record["doubles"]],
        "winner": outcome and ("landlord" if outcome.landlord_won else "peasants"),
        "bombs": outcome.bombs if outcome else 0,
        "spring": outcome.spring if outcome else False,
        "scores": list(hand.scores),
    }
    modes = {"wild": outcome and hand.wild, "soft_bombs": outcome.soft_bombs if outcome else 0}
    expected |= modes | {"open": list(hand.opened), "super_double": hand.ruleset.super_double}
    found = {"wild": None, "soft_bombs": 0, "open": CLOSED, "super_double": False} | dict(result)
    for field, value in expected.items():
        _same("result", f"result.{field}", found[field], value, "the replay gives")
    for seat, cards in enumerate(result["remaining"]):
        _same_cards("result", f"result.remaining[{seat}]", cards, hand.held[seat], "that seat has left")
    last = record["moves"][-1]["cards"] if outcome else []
    _same_cards("result", "result.last", result["last"], last, "the last move plays")


def _check_times(record: Record) -> None:
    """Only the form: a server's clock may be set back in mid-hand, so the order of times proves nothing."""
    for where, text in (("started_at", record["started_at"]), ("ended_at", record["ended_at"])):
        try:
            datetime.fromisoformat(text)
        except ValueError:
            raise BadRecord("file", f"{where} is not an ISO 8601 time") from None
