import random
from statistics import stdev

import pytest

from landlord.arena.contest import Contest, run
from landlord.arena.contestant import Contestant
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.arena.players import load
from landlord.arena.report import estimate, report
from landlord.client.answers import Forfeit, checked, legal_answers
from landlord.rules import classify
from landlord.rules.cards import DECK, ranks_of
from landlord.rules.deal import deal

EVERY_RULE = [ArenaRules(), ArenaRules("points"), ArenaRules("rob", True)]


def result(*arguments, workers=1, **options):
    contest = Contest(*arguments, **options)
    return report(contest, run(contest, workers))


def watched(seed, rules):
    """A game of random moves: its outcome, and each view with its answer."""
    random.seed(seed)
    player, turns = load("random"), []

    def noting(view):
        turns.append((view, player(view)))
        return turns[-1][1]

    return ArenaHand([noting] * 3, seed, rules).play(), turns


def cards_in(value):
    if isinstance(value, dict | list):
        return {card for part in (value.values() if isinstance(value, dict) else value) for card in cards_in(part)}
    return {value} & set(DECK)


def test_without_bidding_a_game_is_worth_two_doubled_for_each_bomb():
    worths = set()
    for number in range(60):
        (landlord, scores), turns = watched(f"{number:064x}", ArenaRules())
        bombs = sum(classify(ranks_of(cards)).kind in ("bomb", "rocket") for _, cards in turns if cards)
        unit = 2**bombs * (1 if turns[-1][0]["you"] == 0 else -1)
        assert (landlord, scores) == (0, (2 * unit, -unit, -unit))
        worths.add(scores[0])
    assert {2, -2, -4} <= worths


@pytest.mark.parametrize(("rules", "scores"), [(ArenaRules(), (2, -1, -1)), (ArenaRules("points"), (4, -2, -2))])
def test_a_spring_counts_only_in_whole_hands_and_passing_ends_at_the_third_deal(rules, scores):
    asked = []

    def meek(view):
        asked.append(view["turn"]["kind"])
        return 0 if asked[-1] == "bid" else [] if view["turn"]["beat"] else view["hand"]["cards"][:1]

    landlord, points = ArenaHand([meek] * 3, "00" * 32, rules).play()
    assert points[landlord:] + points[:landlord] == scores
    assert asked.count("bid") == (9 if rules.bidding else 0)


@pytest.mark.parametrize("rules", EVERY_RULE)
def test_a_view_shows_no_hidden_card(rules):
    seed = "11" * 32
    deals = [deal(seed, ("", "", ""), number) for number in range(3)]
    for view, _ in watched(seed, rules)[1]:
        public = {card for move in view["hand"]["moves"] for card in move["cards"]} | {*(view["hand"]["kitty"] or ())}
        assert any(cards_in(view) - public <= set(dealt.hands[view["you"]]) for dealt in deals)
        assert (view["hand"]["kitty"] is None) == (view["turn"]["kind"] == "bid")
        assert seed not in str(view)


@pytest.mark.parametrize("rules", EVERY_RULE)
def test_a_player_against_itself_is_exactly_even(rules):
    overall = result("random", "random", 12, rules=rules)["overall"]
    assert overall == {
        "games": 72 if rules.bidding else 24,
        "wp": {"mean": 0.5, "margin": None},
        "adp": {"mean": 0, "margin": None},
    }


@pytest.mark.parametrize("rules", EVERY_RULE)
def test_swapping_the_players_mirrors_the_result(rules):
    ours, theirs = result("easy", "random", 6, rules=rules), result("random", "easy", 6, rules=rules)
    assert ours["overall"]["adp"]["mean"] == -theirs["overall"]["adp"]["mean"] != 0
    assert ours["landlord"]["wp"]["mean"] == pytest.approx(1 - theirs["peasants"]["wp"]["mean"])


def test_the_seed_alone_fixes_the_result():
    def figures(**options):
        return [result("easy", "random", 20, **options)[role] for role in ("landlord", "peasants")]

    assert figures(workers=1) == figures(workers=2) != figures(seed=1)


def test_rlcards_agent_beats_random_as_it_does_under_its_own_referee():
    """With RLCard's move generator as the referee, 10,000 decks give 0.942 and 2.48."""
    found = result("rlcard", "random", 200)
    assert found["overall"]["wp"]["mean"] == pytest.approx(0.942, abs=0.035)
    assert found["overall"]["adp"]["mean"] == pytest.approx(2.48, abs=0.35)
    assert [player["forfeits"] for player in found["players"]] == [0, 0]


def test_with_one_card_player_the_two_only_bid():
    found = result("club", "random", 3, rules=ArenaRules("points"), cards="easy")
    first, second, cards = (player["moves"] for player in found["players"])
    assert 18 <= first + second <= 18 * 9 < cards


def test_the_interval_is_taken_over_decks():
    decks = [[2, -2], [4, 2], [-2, -8], [2, 2]]
    means = [sum(deck) / 2 for deck in decks]
    assert estimate(decks) == {"mean": 0, "margin": pytest.approx(3.182 * stdev(means) / 2, rel=2e-3)}
    assert estimate([[2, 4], []]) == {"mean": 3, "margin": None}
    assert estimate([[1, 1], [1], [1, 1]]) == {"mean": 1, "margin": None}  # three clean sweeps prove no certainty
    assert estimate([[], []]) == {"mean": None, "margin": None}


@pytest.mark.parametrize(("count", "most_games"), [(100, 5), (4, 1)])
def test_the_interval_covers_the_truth_nineteen_times_in_twenty(count, most_games):
    chance = random.Random(0)

    def covers():
        decks = [[luck] * chance.randint(1, most_games) for luck in (chance.gauss(1, 2) for _ in range(count))]
        found = estimate(decks)
        return abs(found["mean"] - 1) < found["margin"]

    assert 0.92 < sum(covers() for _ in range(1000)) / 1000 < 0.97


@pytest.fixture(scope="module")
def views():
    turns = [view for view, _ in watched("22" * 32, ArenaRules("points", True))[1]]
    first = {view["turn"]["kind"]: view for view in reversed(turns)}
    first["play"]["hand"]["cards"] = ["3S", "3H", "4S", "BJ"]
    follow = {**first["play"], "turn": {**first["play"]["turn"], "beat": {"kind": "solo", "rank": "3", "length": 1}}}
    return {**first, "follow": follow}


def test_legal_answers(views):
    assert {kind: legal_answers(view) for kind, view in views.items()} == {
        "bid": [0, 1, 2, 3],
        "double": [False, True],
        "play": ["3", "4", "B", "33"],
        "follow": ["4", "B", ""],
    }


def test_a_play_may_be_cards_or_ranks(views):
    assert checked(views["play"], "33") == checked(views["play"], ("3H", "3S")) == ["3S", "3H"]
    assert checked(views["follow"], "") == checked(views["follow"], []) == []


@pytest.mark.parametrize(
    ("kind", "answer", "reason"),
    [
        *(("bid", answer, "must be one of") for answer in (4, True, 1.0, "1", None)),
        ("double", 1, "True or False"),
        ("play", "", "the seat that leads cannot pass"),
        ("play", "34", "cannot play 34: a straight needs five cards"),
        ("play", "3S", "'S' is not a rank"),
        ("play", "44", "the hand lacks 4"),
        ("play", ["3S", "3S"], "does not hold"),
        ("play", ["3D"], "does not hold"),
        ("play", None, "list of cards or a rank string"),
        ("play", [["3S"]], "list of cards or a rank string"),
        ("follow", "3", "does not beat"),
        ("follow", "33", "does not beat"),
    ],
)
def test_an_illegal_answer_is_named(views, kind, answer, reason):
    with pytest.raises(Forfeit, match=reason):
        checked(views[kind], answer)


def test_a_bot_cannot_cheat_by_changing_its_view():
    def cheat(view):
        view["hand"]["cards"][:] = ["BJ", "RJ", "XX"]
        view["turn"]["beat"] = None
        for move in view["hand"]["moves"]:
            move["cards"].clear()
        view["hand"]["kitty"].clear()
        return ["XX"]

    player, club = Contestant(cheat), load("club")
    outcome = ArenaHand([player, club, club], "00" * 32, ArenaRules()).play()
    assert outcome == ArenaHand([load("easy"), club, club], "00" * 32, ArenaRules()).play()
    assert player.stats.forfeits == player.stats.moves > 0
    assert club.stats.forfeits == 0
