import pytest

from benchmarks.farming import SCHEMES, simulate
from landlord.ratings.rating import Skill
from landlord.ratings.weights import LEAST_WEIGHT, Meetings, Weight, weigh

NEW, REGULAR, HIGH = Skill(), Skill(1450, 60), Skill(1700, 60)


def weight(own, other, meetings=0):
    return weigh({"own": own, "other": other}, {("other", "own"): Meetings(meetings)}, 0)["own"]


def test_each_meeting_after_the_fifth_counts_for_less_than_the_last():
    shares = [weight(HIGH, REGULAR, meetings).share for meetings in range(40)]
    assert shares[:7] == pytest.approx([1, 1, 1, 1, 1, 0.8, 0.64]) and shares[-1] < 0.001
    assert weight(REGULAR, REGULAR, 1000) == Weight(LEAST_WEIGHT, "repeat")


def test_a_newcomer_counts_for_all_but_those_near_the_top():
    assert (
        weight(NEW, NEW) == weight(REGULAR, NEW) == weight(NEW, HIGH) == weigh({"own": HIGH}, {}, 0)["own"] == Weight()
    )
    assert weight(HIGH, NEW) == Weight(0, "newcomer")


@pytest.mark.parametrize("scheme", [scheme for scheme in SCHEMES if "a day" in scheme])
def test_farming_reaches_the_top_only_without_the_weights(scheme):
    plain, weighted = (simulate(scheme, 1, weighted=on, days=90) for on in (False, True))
    assert plain.place("farmer") == 1
    assert weighted.place("farmer") > 5
    assert weighted.order() > plain.order() - 0.03
