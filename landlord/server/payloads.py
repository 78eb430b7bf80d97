"""What each intent takes."""

from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field, with_config

from landlord.protocol.options import Options, with_defaults
from landlord.protocol.wire import Level
from landlord.rules.cards import CARD_INDEX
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


class Nothing(Strict):
    pass


@with_config(ConfigDict(extra="forbid", strict=True))
class SentOptions(Options):
    pass


class LobbyWatch(Strict):
    on: bool = True


class Create(Strict):
    private: bool = False
    options: SentOptions = Field(default_factory=with_defaults)


class SetOptions(Strict):
    options: SentOptions


class Address(Strict):
    desk: PlainText
    invite: str | None = None


class Code(Strict):
    code: str = Field(pattern=r"^[0-9]{8}$")


class Ready(Strict):
    ready: bool = True
    entropy: str = Field("", pattern=r"^[0-9a-f]{0,64}$")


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


class SayPhrase(Strict):
    phrase: Phrase


class OnTurn(Strict):
    turn: int = Field(ge=-(2**63), lt=2**63)


class Bid(OnTurn):
    value: int = Field(ge=-(2**63), lt=2**63)


class Double(OnTurn):
    double: bool


class Play(OnTurn):
    cards: Annotated[list[str], AfterValidator(_check_cards)]


class Challenge(Strict):
    player: PlainText


class ChallengeAnswer(Strict):
    challenge: PlainText
    accept: bool
