"""How a rated hand moves each player's rating: OpenSkill's Bradley-Terry model, one against two."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from landlord.protocol.wire import Level, Record

# `benchmarks/ratings.py` measures the landlord's edge and the bots.
LANDLORD_EDGE = 150.0  # whoever wins the bidding tends to hold the better cards
BOT_MEANS: dict[Level, float] = {"easy": 960.0, "club": 1500.0, "champion": 1680.0}
DRIFT = 5.0  # Added to sigma for each hand, so that a rating can follow a player who improves

# Beta sets Elo's scale: a side that is 400 points better wins at ten times the odds. Gamma 1 is the full Bayesian
# step, which the library's default damps for the sake of games between many teams.
_MODEL = BradleyTerryFull(beta=245.0, tau=0.0, gamma=lambda *_: 1.0)


class Skill(NamedTuple):
    mu: float = 1500.0
    sigma: float = 120.0

    @property
    def rating(self) -> int:
        """What players see: a level that they very likely have, so that a few lucky hands top no leaderboard."""
        return round(self.mu - 2 * self.sigma)


def bot_skill(level: Level) -> Skill:
    return Skill(BOT_MEANS[level], 0.0)


def update(skills: Sequence[Skill], landlord: int, landlord_won: bool) -> list[Skill]:
    """The three seats' skills after a hand. A bot's has a sigma of 0, and stays as it is."""
    sigmas = [hypot(sigma, DRIFT) if sigma else 1e-3 for _, sigma in skills]
    peasants = [seat for seat in range(3) if seat != landlord]
    # The model adds up a team's skills, so the landlord enters at twice the scale.
    sides = [
        [_MODEL.rating(2 * skills[landlord].mu + LANDLORD_EDGE, 2 * sigmas[landlord])],
        [_MODEL.rating(skills[seat].mu, sigmas[seat]) for seat in peasants],
    ]
    (alone,), pair = _MODEL.rate(sides, ranks=[0, 1] if landlord_won else [1, 0])
    after = {seat: Skill(each.mu, each.sigma) for seat, each in zip(peasants, pair, strict=True)}
    after[landlord] = Skill((alone.mu - LANDLORD_EDGE) / 2, alone.sigma / 2)
    return [after[seat] if skill.sigma else skill for seat, skill in enumerate(skills)]


def part_way(before: Skill, after: Skill, share: float) -> Skill:
    """The skill after a hand that counts for only this share."""
    return Skill(before.mu + share * (after.mu - before.mu), before.sigma + share * (after.sigma - before.sigma))


def carried(record: Record, seat: int) -> bool:
    """Whether the stand-in made over a third of this seat's moves."""
    makers = [move["by"] for move in record["moves"] if move["seat"] == seat]
    return 3 * makers.count("stand_in") > len(makers)


def rate(record: Record, skills: Sequence[Skill], shares: Sequence[float]) -> list[Skill]:
    """The seats' skills after this hand. A player whom the stand-in carried can lose rating but not gain it."""
    after = update(skills, record["moves"][0]["seat"], record["result"]["winner"] == "landlord")
    for seat, before in enumerate(skills):
        after[seat] = part_way(before, after[seat], shares[seat])
        if carried(record, seat):
            # Sigma stays too, because a smaller one would raise the rating for a hand that they did not play.
            after[seat] = Skill(min(before.mu, after[seat].mu), before.sigma)
    return after
