import random

import pytest

from landlord.desk.absence import Absence
from landlord.ratings import standing
from landlord.ratings.rating import BOT_MEANS, LANDLORD_EDGE, Skill, bot_skill, carried, update
from landlord.ratings.standing import Standing
from landlord.records.build import FinishedHand
from tests.support.records import PLAYERS, played_record

PRESENT = [Absence.PRESENT] * 3
NEW = [Standing()] * 3
MINUTE = 60_000


def after_hand(record, before, absences, now):
    return standing.after_hand(FinishedHand(record, now, absences, record["quick"], record["quick"]), before)


def hand(stand_in=None, **fields):
    """A quick-match hand, its winning and losing seat, with the stand-in moving for the winner or the loser."""
    record = played_record(4, quick=True, **fields)
    scores = record["result"]["scores"]
    seats = {"winner": scores.index(max(scores)), "loser": scores.index(min(scores))}
    for move in record["moves"]:
        if move["seat"] == seats.get(stand_in):
            move["by"] = "stand_in"
    return record, seats["winner"], seats["loser"]


def chance(landlord, *peasants):
    return 1 / (1 + 10 ** ((sum(peasants) - 2 * landlord - LANDLORD_EDGE) / 800))


def test_the_landlord_counts_double_and_gains_less_than_it_risks():
    won, lost = ([after.mu - 1500 for after in update([Skill()] * 3, 1, outcome)] for outcome in (True, False))
    assert 0 < won[1] < -lost[1]
    assert won == pytest.approx([-won[1] / 2, won[1], -won[1] / 2])


def test_neither_role_is_a_way_to_gain_points():
    settled = [Skill(1500, 30)] * 3
    won, lost, odds = update(settled, 0, True), update(settled, 0, False), chance(1500, 1500, 1500)
    for seat in range(3):
        assert odds * won[seat].mu + (1 - odds) * lost[seat].mu == pytest.approx(1500, abs=0.05)


@pytest.mark.parametrize("true_skill", [1250, 1500, 1750])
def test_a_rating_finds_the_players_level_against_bots_that_stay_put(true_skill):
    rng, bots, skill, course = random.Random(1), [bot_skill("club"), bot_skill("champion")], Skill(), []
    for _ in range(1500):
        landlord, means = rng.randrange(3), [true_skill, *(bot.mu for bot in bots)]
        skill, *others = update([skill, *bots], landlord, rng.random() < chance(means.pop(landlord), *means))
        assert others == bots
        course.append(skill.mu)
    assert sum(course[500:]) / 1000 == pytest.approx(true_skill, abs=40)


def test_only_quick_match_hands_are_rated_but_all_are_tallied():
    record, winner, loser = hand()
    rated = after_hand(record, NEW, PRESENT, 0)
    assert rated[loser].rated(wild=False).rating < Skill().rating < rated[winner].rated(wild=False).rating
    private = after_hand(record | {"quick": False}, NEW, PRESENT, 0)
    assert [standing.rated(wild=False).rating for standing in private] == [None] * 3
    landlord = record["result"]["landlord"]
    assert [(each.landlord_hands, each.peasant_hands) for each in private].index((1, 0)) == landlord
    assert [each.landlord_wins + each.peasant_wins for each in private] == [s > 0 for s in record["result"]["scores"]]


def test_beating_a_stronger_bot_is_worth_more():
    record, winner, loser = hand()
    gains = []
    for level in BOT_MEANS:
        record["players"] = [{**p, "bot": True, "level": level} if at == loser else p for at, p in enumerate(PLAYERS)]
        gains.append(after_hand(record, NEW, PRESENT, 0)[winner].rated(wild=False).rating)
    assert gains[0] < gains[1] < gains[2]


def test_one_whom_the_stand_in_carried_can_lose_but_not_gain():
    record, winner, _ = hand("winner")
    assert after_hand(record, NEW, PRESENT, 0)[winner].rated(wild=False).skill == Skill()
    record, _, loser = hand("loser")
    assert after_hand(record, NEW, PRESENT, 0)[loser].rated(wild=False).rating < Skill().rating


@pytest.mark.parametrize(("by_stand_in", "expected"), [(0, False), (2, False), (3, True)])
def test_carried_means_over_a_third(by_stand_in, expected):
    moves = [{"seat": 0, "by": "stand_in" if at < by_stand_in else "player"} for at in range(6)]
    assert carried({"moves": [*moves, {"seat": 1, "by": "stand_in"}]}, 0) is expected


def waits(story, absence=Absence.GONE):
    """The minutes that each hand adds: `x` is one that the stand-in played, `.` one played in person."""
    standings, found = NEW, []
    for now, mark in enumerate(story):
        record, _, loser = hand("loser" if mark == "x" else None)
        standings = after_hand(record, standings, [absence] * 3, now)
        found.append(divmod(standings[loser].wait_until - now, MINUTE))
    return [minutes if not rest else 0 for minutes, rest in found]


def test_the_third_abandoned_hand_in_ten_starts_a_wait_that_doubles():
    assert waits("xxxxxxxxx") == [0, 0, 2, 4, 8, 16, 32, 60, 60]
    assert waits("x..x..x.", Absence.GRACE_OVER) == [0, 0, 0, 0, 0, 0, 2, 0]
    assert not any(waits("xx........xx"))


def test_autoplay_and_a_late_drop_are_not_abandoning():
    assert not any(waits("xxxx", Absence.AUTOPLAY))
    assert not any(waits("....", Absence.GRACE_OVER))
