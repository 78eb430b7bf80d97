import doctest
import json
import re
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from landlord.rules import Combo, Kind, classify, legal_plays
from landlord.rules.cards import DECK, cards_for, count_ranks, ranks_of, sort_cards, spell
from landlord.rules.reasons import RULES, broken_rule


def plays(hand, over=""):
    return {play.ranks for play in legal_plays(hand, classify(over))}


@pytest.mark.parametrize(
    ("ranks", "combo"),
    [
        ("R", ("solo", "R", 1)),
        ("RB", ("rocket", "R", 1)),
        ("3222", ("trio_solo", "2", 1)),
        ("33344455", ("plane_solos", "3", 2)),
        ("54354343", ("plane_solos", "3", 2)),
        ("333444555777", ("plane_solos", "3", 3)),
        ("QQQKKKAAA222", ("plane_solos", "Q", 3)),
        ("333444555666", ("plane", "3", 4)),
        ("333344", ("four_solos", "3", 1)),
        ("3456789TJQKA", ("straight", "3", 12)),
    ],
)
def test_readings(ranks, combo):
    assert classify(ranks) == combo
    assert json.dumps(classify(ranks)) == json.dumps(combo)


REFUSALS = {
    "both_jokers": ["333444BR", "3333BR", "333BR"],
    "kicker_pairs": ["33334444", "3334445555", "3334445556668888"],
    "kicker_rank": ["33344435", "34445555", "333344445555", "333444555578"],
    "kicker_trio": ["3334445556667778"],
    "chain_range": ["JQKA2", "AAA222", "KKAA22", "34AAA222", "3344AAA222", "KA2BR"],
    "short_chain": ["3456", "3344", "34"],
    "chain_gap": ["34568", "334466", "333555", "33355578", "3335557788", "3335557", "33335557"],
    "kickers": ["33345", "33334", "3333445", "33334456", "3333555"],
    "plane_kickers": ["6667773", "333444556", "3334445567", "33344455567", "3333444"],
    "no_shape": ["", "35", "334", "3355", "2B", "345677"],
}


@pytest.mark.parametrize(("ranks", "rule"), [(ranks, rule) for rule, cases in REFUSALS.items() for ranks in cases])
def test_a_refusal_names_the_rule(ranks, rule):
    assert classify(ranks) is None
    assert broken_rule(ranks) == rule


def test_a_plane_is_never_told_the_rule_for_trios_nor_that_the_right_number_of_kickers_is_wrong():
    for body in "333444", "777888999", "JJJQQQKKKAAA":
        for number in range(1, 5):
            for kickers in combinations_with_replacement("3456789TJQKA2B", number):
                ranks = body + "".join(kickers)
                if max(map(ranks.count, ranks)) <= 4 and ranks.count("B") < 2 and classify(ranks) is None:
                    assert broken_rule(ranks) != "kickers", ranks
                    assert broken_rule(ranks) != "plane_kickers" or number != len(body) // 3, ranks


def test_every_rule_is_given_for_something():
    assert {*REFUSALS, "wild"} == RULES.keys()


@pytest.mark.parametrize("ranks", ["3456789TJQK" * 2, "3456789" * 3, "345678" * 3 + "9TJQKA", ranks_of(DECK)])
def test_no_play_is_longer_than_twenty_cards(ranks):
    assert classify(ranks) is None


def test_a_follower_may_beat_in_kind_or_bomb():
    assert plays("R3A4K3Q4J3T4B", "9") == {*"TJQKABR", "BR"}
    assert plays("445555667BR", "33") == {"44", "55", "66", "5555", "BR"}
    assert plays("33335555BR", "4444") == {"5555", "BR"}
    assert plays("2222", "BR") == set()
    assert plays("456789", "34567") == {"45678", "56789"}
    assert plays("") == set()


def test_a_combination_may_be_built_from_wire_values():
    assert [play.ranks for play in legal_plays("3344", Combo("pair", "3", 1))] == ["44"]


def test_changing_the_list_does_not_change_the_next():
    legal_plays("3334", None).clear()
    assert plays("3334") == {"3", "4", "33", "333", "3334"}


@pytest.mark.parametrize("read", [classify, lambda ranks: legal_plays(ranks, None)])
@pytest.mark.parametrize(
    ("ranks", "cause"),
    [
        ("3S", "'S' is not a rank"),
        ("10", "'1' is not a rank"),
        ("t", "'t' is not a rank"),
        ("3 4", "' ' is not a rank"),
        ("３", "is not a rank"),
        ("BB", "only 1 of rank B"),
        *(("3" * count, "only 4 of rank 3") for count in (5, 8, 13, 16, 17, 256, 65_536)),
        *(("R" * count, "only 1 of rank R") for count in (2, 10, 16, 256, 4096)),
        (["3"], "got list"),
        (b"3", "got bytes"),
        (None, "got NoneType"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_is_not_ranks_is_refused_with_its_cause(read, ranks, cause):
    with pytest.raises(ValueError, match=cause):
        read(ranks)


@pytest.mark.parametrize(
    "over", ["33", {"kind": "solo"}, Combo(Kind.STRAIGHT, "3", 4), Combo(Kind.PAIR, "B", 1), Combo("run", "3", 1)]
)
def test_only_a_combination_can_be_played_over(over):
    with pytest.raises(ValueError, match=r"Combo|combination"):
        legal_plays("3344", over)


def test_cards_and_ranks():
    held = ["RJ", "3C", "TH", "3S", "2D"]
    assert len(set(DECK)) == 54
    assert sort_cards(held) == ("3S", "3C", "TH", "2D", "RJ")
    assert ranks_of(held) == spell(count_ranks("R3T32")) == "33T2R"
    assert cards_for("R3", held) == ["3S", "RJ"]
    with pytest.raises(ValueError, match="the hand lacks 3B"):
        cards_for("B333", held)


def test_the_manuals_examples_hold():
    manual = Path(__file__).parents[2] / "docs" / "rules.md"
    assert doctest.testfile(str(manual), module_relative=False, encoding="utf-8") == (0, 5)
    text = manual.read_text(encoding="utf-8")
    examples = re.findall(r"^\| `(\w+)` \| \S+ \|[^|]+\| `([^`]+)` \|", text, re.MULTILINE)
    assert [(kind, classify(ranks.replace(" ", "")).kind) for kind, ranks in examples] == [
        (k, k) for k in Kind if k not in ("soft_bomb", "wild_bomb")
    ]
    rows = re.findall(r"\. \| (`.+`) \| (`.+`) \|$", text, re.MULTILINE)
    assert len(rows) == 6
    for allowed, refused in ([re.sub("[ `]", "", cell).split(",") for cell in row] for row in rows):
        assert all(map(classify, allowed))
        assert not any(map(classify, refused))
