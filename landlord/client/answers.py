"""What a bot may answer to a view, and how a view reads as ranks."""

from collections.abc import Callable, Sequence
from operator import index
from reprlib import repr as short
from typing import SupportsIndex

from landlord.protocol.wire import Hand, State, Turn
from landlord.rules import Combo, legal_plays
from landlord.rules.answers import Choice, IllegalAnswer, PlayCards
from landlord.rules.cards import cards_for, ranks_of
from landlord.rules.hand import check_play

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


def legal_answers(view: State) -> Sequence[int | bool | str]:
    """Each legal answer to the view's turn: bids from 0, False and True, or rank strings with the pass, "", last."""
    hand, turn = asked(view)
    if turn["kind"] == "bid":
        return sorted(turn["options"])
    if turn["kind"] == "double":
        return [False, True]
    over = to_beat(turn)
    return [play.ranks for play in legal_plays(ranks_of(hand["cards"]), over)] + ([""] if over else [])


def checked(view: State, answer: object) -> Choice:
    """`answer` as the server takes it. A play may be cards or a rank string. Raises Forfeit unless it is legal."""
    hand, turn = asked(view)
    if turn["kind"] == "double":
        if not isinstance(answer, bool):
            raise Forfeit(f"a double is True or False, not {short(answer)}")
        return answer
    if turn["kind"] == "bid":
        if isinstance(answer, bool) or not isinstance(answer, SupportsIndex) or index(answer) not in turn["options"]:
            raise Forfeit(f"the bid must be one of {turn['options']}, not {short(answer)}")
        return index(answer)
    cards = _cards(answer, hand["cards"])
    try:
        check_play(PlayCards(tuple(cards)), hand["cards"], to_beat(turn))
    except IllegalAnswer as illegal:
        raise Forfeit(f"cannot play {ranks_of(cards)}: {illegal}" if cards else str(illegal)) from None
    return cards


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
