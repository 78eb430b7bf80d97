"""What each intent takes."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from landlord.desk.state import Cards, Goal, Options
from landlord.desk.wire import Level, OnBidLeave
from landlord.rules.bidding import Bidding
from landlord.rules.cards import CARD_INDEX, sort_cards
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


class MatchGoal(Strict):
    model_config = ConfigDict(extra="forbid")
    hands: int | None = Field(None, ge=1, le=100)
    wins: int | None = Field(None, ge=1, le=100)

    @model_validator(mode="after")
    def _one_goal(self) -> Self:
        if (self.hands is None) == (self.wins is None):
            raise ValueError("give either hands or wins")
        return self

    def goal(self) -> Goal:
        return Goal("hands", self.hands) if self.hands else Goal("wins", self.wins or 1)


class HouseRules(Strict):
    model_config = ConfigDict(extra="forbid")
    bidding: Bidding = "points"
    doubling: bool = False
    on_bid_leave: OnBidLeave = "stand_in"
    match: MatchGoal | None = None
    hints: bool = True
    counter: bool = True
    clock: int | None = Field(None, ge=5, le=600)

    def options(self) -> Options:
        return Options(**{**dict(self), "match": self.match.goal() if self.match else None})


class LobbyWatch(Strict):
    on: bool = True


class Create(Strict):
    private: bool = False
    options: HouseRules = HouseRules()


class SetOptions(Strict):
    options: HouseRules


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

    def sorted(self) -> Cards:
        return sort_cards(self.cards)


class Challenge(Strict):
    player: PlainText


class ChallengeAnswer(Strict):
    challenge: PlainText
    accept: bool
