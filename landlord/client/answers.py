"""What a bot may answer to a view, and how a view reads as ranks."""

from collections.abc import Callable, Sequence
from operator import index
from reprlib import repr as short
from typing import SupportsIndex

from landlord.protocol.wire import Hand, State, Turn
from landlord.rules import Combo, Play, beats, classify, legal_plays, readings
from landlord.rules.answers import Choice, IllegalAnswer, PlayCards
from landlord.rules.cards import cards_for, ranks_of
from landlord.rules.hand import checked_play

Bot = Callable[[State], object]


class Forfeit(ValueError):
    """An answer that the rules refuse, or none at all."""


def asked(view: State) -> tuple[Hand, Turn]:
    hand, turn = view["hand"], view["turn"]
    if hand is None or turn is None:
        raise ValueError("this view has no turn to answer")
    return hand, turn


def to_beat(turn: Turn) -> Combo | None:
    beat = turn.get("beat")
    return Combo(beat["kind"], beat["rank"], beat["length"]) if beat else None


def legal_answers(view: State) -> Sequence[int | bool | str | Play]:
    """Each legal answer to the view's turn: bids from 0, False and True, or rank strings with the pass, "", last.

    With super double, the factor 4 follows True. With wild cards, each play is a `Play`, which names its reading.
    """
    hand, turn = asked(view)
    if turn["kind"] == "bid":
        return sorted(turn["options"])
    if turn["kind"] == "double":
        return [False, True, *(factor for factor in turn.get("options", ()) if factor > 2)]
    over, wild = to_beat(turn), hand.get("wild")
    plays = legal_plays(ranks_of(hand["cards"]), over, wild)
    return [*(play if wild else play.ranks for play in plays), *([""] if over else [])]


def checked(view: State, answer: object) -> Choice:
    """`answer` as the server takes it. Raises Forfeit unless it is legal."""
    hand, turn = asked(view)
    if turn["kind"] == "play":
        return _play(answer, hand, to_beat(turn))
    if turn["kind"] == "double":
        factor = answer.get("factor") if isinstance(answer, dict) else answer
        if isinstance(factor, bool):
            return factor
        if not view["options"].get("super_double"):
            raise Forfeit(f"a double is True or False, not {short(answer)}")
        return {"factor": _option(factor, turn, "factor")}
    return _option(answer, turn, "bid")


def _option(answer: object, turn: Turn, name: str) -> int:
    if isinstance(answer, bool) or not isinstance(answer, SupportsIndex) or index(answer) not in turn["options"]:
        raise Forfeit(f"the {name} must be one of {turn['options']}, not {short(answer)}")
    return index(answer)


def _play(answer: object, hand: Hand, over: Combo | None) -> Choice:
    """Cards or a rank string; or, to name a reading, a `Play` or the fields of `hand:play`."""
    reading, wild = None, hand.get("wild")
    if isinstance(answer, Play):
        answer, reading = answer
    elif isinstance(answer, dict):
        named = answer.get("combo")
        answer = answer.get("cards")
        reading = Combo(**named) if isinstance(named, dict) else named
    cards = _cards(answer, hand["cards"])
    natural = classify(ranks_of(cards)) if wild else None
    # A bot that knows nothing of wild cards means them as themselves.
    if natural and not reading and natural in readings(ranks_of(cards), wild) and (not over or beats(natural, over)):
        reading = natural
    try:
        play = checked_play(PlayCards(tuple(cards), reading), hand["cards"], over, wild)
    except IllegalAnswer as illegal:
        raise Forfeit(f"cannot play {ranks_of(cards)}: {illegal}" if cards else str(illegal)) from None
    return {"cards": cards, "combo": play.reading._asdict()} if play.reading else cards


def _cards(answer: object, held: list[str]) -> list[str]:
    if isinstance(answer, str):
        try:
            return cards_for(answer, held)
        except ValueError as error:
            raise Forfeit(f"cannot play {short(answer)}: {error}") from None
    if not isinstance(answer, list | tuple) or not all(isinstance(card, str) for card in answer):
        raise Forfeit(f"a play is a list of cards or a rank string, not {short(answer)}")
    cards = [card for card in held if card in answer]
    if len(cards) != len(answer):
        raise Forfeit(f"the hand does not hold {short(answer)}")
    return cards
