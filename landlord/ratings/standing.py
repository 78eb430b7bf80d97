"""What a player's finished hands add up to: tallies, two ratings, and a wait for one who keeps abandoning hands."""

from collections.abc import Sequence
from typing import NamedTuple

from landlord.desk.absence import Absence
from landlord.protocol.wire import Record
from landlord.ratings import rating
from landlord.ratings.rating import Skill
from landlord.records.build import FinishedHand

REMEMBERED = 10  # how many recent quick-match hands count towards a wait
FORGIVEN = 2  # how many of those may be abandoned without one
FIRST_WAIT, LONGEST_WAIT = 120_000, 3_600_000
ATTENDING = frozenset({Absence.PRESENT, Absence.AUTOPLAY})


class Rated(NamedTuple):
    """One of a player's two ratings. Hands with wild cards move one, and all other hands the other."""

    skill: Skill
    hands: int

    @property
    def rating(self) -> int | None:
        return self.skill.rating if self.hands else None


class Standing(NamedTuple):
    mu: float = Skill().mu
    sigma: float = Skill().sigma
    rated_hands: int = 0
    landlord_hands: int = 0
    landlord_wins: int = 0
    peasant_hands: int = 0
    peasant_wins: int = 0
    abandoned: int = 0  # a bit for each remembered hand, the latest lowest
    wait_until: int = 0
    wild_mu: float = Skill().mu
    wild_sigma: float = Skill().sigma
    wild_hands: int = 0

    def rated(self, wild: bool) -> Rated:
        if wild:
            return Rated(Skill(self.wild_mu, self.wild_sigma), self.wild_hands)
        return Rated(Skill(self.mu, self.sigma), self.rated_hands)

    def after_rated_hand(self, wild: bool, skill: Skill) -> "Standing":
        if wild:
            return self._replace(wild_mu=skill.mu, wild_sigma=skill.sigma, wild_hands=self.wild_hands + 1)
        return self._replace(mu=skill.mu, sigma=skill.sigma, rated_hands=self.rated_hands + 1)


def after_hand(hand: FinishedHand, before: Sequence[Standing], shares: Sequence[float] = (1, 1, 1)) -> list[Standing]:
    """By seat; what comes back for a bot's means nothing. `shares` say how much the hand counts for each rating."""
    record = hand.record
    if "board" in record:  # A profile is public, and its tallies would tell how an open board went.
        return list(before)
    after = [_tallied(standing, record, seat) for seat, standing in enumerate(before)]
    if hand.rated:
        wild = record["options"]["wild"]
        skills = [
            rating.bot_skill(player["level"]) if player["bot"] else standing.rated(wild).skill
            for player, standing in zip(record["players"], before, strict=True)
        ]
        for seat, skill in enumerate(rating.rate(record, skills, shares)):
            after[seat] = after[seat].after_rated_hand(wild, skill)
    for seat, absence in enumerate(hand.absences if hand.cooldown else ()):
        abandoned = absence not in ATTENDING and rating.carried(record, seat)
        after[seat] = _remembering(after[seat], abandoned, hand.ended_at)
    return after


def _tallied(standing: Standing, record: Record, seat: int) -> Standing:
    won = record["result"]["scores"][seat] > 0
    if seat == record["result"]["landlord"]:
        return standing._replace(landlord_hands=standing.landlord_hands + 1, landlord_wins=standing.landlord_wins + won)
    return standing._replace(peasant_hands=standing.peasant_hands + 1, peasant_wins=standing.peasant_wins + won)


def _remembering(standing: Standing, abandoned: bool, now: int) -> Standing:
    bits = (standing.abandoned << 1 | abandoned) % (1 << REMEMBERED)
    if abandoned and (excess := bits.bit_count() - FORGIVEN) > 0:
        return standing._replace(abandoned=bits, wait_until=now + min(FIRST_WAIT << excess - 1, LONGEST_WAIT))
    return standing._replace(abandoned=bits)
