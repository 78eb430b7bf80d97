"""What each intent takes."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from landlord.protocol.moderation import Reason
from landlord.protocol.options import ChosenOptions, with_defaults
from landlord.protocol.wire import Level
from landlord.rules import Kind
from landlord.rules.cards import CARD_INDEX, RANKS
from landlord.server.parsing import PlainText, Strict

Phrase = Literal[
    "hello", "good_luck", "hurry", "well_played", "thanks", "sorry", "oops", "good_game", "one_more", "bye",
    "smile", "laugh", "cry", "angry", "think", "thumbs_up", "clap", "tea",
]  # fmt: skip


def _check_cards(cards: list[str]) -> list[str]:
    named = set(cards)
    if not named <= CARD_INDEX.keys():
        raise ValueError('there is an unknown card; cards are written like "3S", "TH" and "RJ"')
    if len(named) < len(cards):
        raise ValueError("a card is named twice")
    return cards


Cards = Annotated[list[str], AfterValidator(_check_cards)]
Token = Annotated[PlainText, Field(max_length=100)]  # an id or a secret


def _check_factor(factor: int) -> int:
    if factor not in (1, 2, 4):
        raise ValueError("a factor is 1, 2 or 4")
    return factor


class Nothing(Strict):
    pass


class LobbyWatch(Strict):
    on: bool = True
    changes: bool = False


class Create(Strict):
    private: bool = False
    options: ChosenOptions = Field(default_factory=with_defaults)


class SetOptions(Strict):
    options: ChosenOptions


class Address(Strict):
    desk: PlainText
    invite: str | None = None


class ClubPlay(Strict):
    club: Annotated[PlainText, Field(max_length=100)]
    queue: bool = True


class Code(Strict):
    code: str = Field(pattern=r"^[0-9]{8}$")


class Ready(Strict):
    ready: bool = True
    entropy: str = Field("", pattern=r"^[0-9a-f]{0,64}$")
    open: bool = False


class AddBot(Strict):
    level: Level = "champion"


class Remove(Strict):
    seat: int = Field(ge=0, le=2)
    ban: bool = False


class LetIn(Strict):
    player: PlainText


class Autoplay(Strict):
    on: bool


class Chat(Strict):
    text: Annotated[PlainText, Field(min_length=1, max_length=200)]


class Report(Strict):
    player: Annotated[PlainText, Field(max_length=100)]
    reason: Reason
    note: Annotated[PlainText, Field(max_length=300)] = ""


class SayPhrase(Strict):
    phrase: Phrase


class OnTurn(Strict):
    turn: int = Field(ge=-(2**63), lt=2**63)


class Bid(OnTurn):
    value: int = Field(ge=-(2**63), lt=2**63)


class Double(OnTurn):
    double: bool | None = None
    factor: Annotated[int, AfterValidator(_check_factor)] | None = None

    @model_validator(mode="after")
    def _one_answer(self) -> Self:
        if self.factor is None and self.double is None:
            raise ValueError("give double or factor")
        if self.factor is not None and self.double not in (None, self.factor > 1):
            raise ValueError("double and factor disagree")
        return self


class Reading(Strict):
    kind: Annotated[Kind, Field(strict=False)]
    rank: str = Field(pattern=f"^[{RANKS}]$")
    length: int = Field(ge=1, le=12)


class Play(OnTurn):
    cards: Cards
    combo: Reading | None = None


class Challenge(Strict):
    player: PlainText


class ChallengeAnswer(Strict):
    challenge: PlainText
    accept: bool


class TournamentPlay(Strict):
    tournament: Token


class TournamentWatch(Strict):
    tournament: Token | None
    invite: Token | None = None
