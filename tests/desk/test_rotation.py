"""The fourth person: the queue for a seat, and who gets up for it."""

import pytest

from landlord.desk import commands as c
from landlord.desk.rotation import LONGEST_QUEUE
from landlord.desk.state import Player
from landlord.protocol.options import with_defaults
from tests.desk.table import TIMING, Table


class Friends(Table):
    def __init__(self, people="ABC", waiting="D", rotation="in_turn", private=True, **rest):
        super().__init__(people, private=private, rotation=rotation, **rest)
        for name in waiting:
            self.enqueue(name)

    def enqueue(self, name):
        self.online.add(name)
        return self.do(c.Sit(Player(name, name), self.desk.invite, queue=True))

    def play(self, landlord_wins=True):
        """Seat 0 is the landlord, and scores 2 or -2."""
        if not self.desk.hand:
            self.deal()
        if landlord_wins:
            return self.rig("3 A", "4 5", "6 7").answer("3", "4", "", "A")
        return self.rig("3 5 6", "4 A", "6 7").answer("3", "4", "", "5", "A")

    @property
    def places(self):
        return f"{self.names} {''.join(waiter['player']['id'] for waiter in self.view()['queue'])}"

    @property
    def totals(self):
        return {each["player"]["id"]: each["total"] for each in self.view()["seats"] + self.view()["queue"]}


def test_in_turn_everyone_sits_out_once_and_totals_follow_the_person():
    table, seen = Friends(), []
    for _ in range(5):
        heard = table.play()
        seen.append(table.places)
    assert seen == ["DBC A", "DAC B", "DAB C", "CAB D", "CDB A"]
    assert heard[-3:] == ["finished", "left", "seated"]
    assert table.totals == {"A": 2 - 3, "B": -4, "C": 2 - 3, "D": 6}
    assert table.view()["host"] == 2, "B came before C and D, wherever they sit"


def test_the_loser_gets_up_and_of_two_losers_the_one_who_has_played_longer():
    table = Friends(waiting="DE", rotation="loser")
    table.play(landlord_wins=True)
    assert table.places == "ADC EB"
    table.play(landlord_wins=True)
    assert table.places == "ADE BC"
    table.play(landlord_wins=False)
    assert table.places == "BDE CA"


def test_with_no_rule_the_queue_takes_only_seats_that_come_free():
    table = Friends(rotation=None)
    table.play()
    assert table.places == "ABC D"
    table.deal().do(c.Leave("B"))
    assert table.places == "ABC D"
    table.rig("A", "4", "6").answer("A")
    assert table.places == "ADC "


def test_nobody_gets_up_when_a_seat_has_come_free_anyway():
    table = Friends(waiting="DE").deal()
    table.do(c.Leave("C"))
    table.rig("A", "4", "6").answer("A")
    assert table.places == "ABD E"


def test_a_match_keeps_its_players_and_its_loser_gets_up():
    table = Friends(rotation="loser", match={"hands": 3})
    for landlord_wins in (False, False):
        table.play(landlord_wins)
        assert table.places == "ABC D"
    table.play(landlord_wins=True)
    assert table.places == "DBC A"
    assert [player["id"] for player in table.view()["match"]["players"]] == ["A", "B", "C"]
    assert table.view()["match"]["ended"] is None


def test_a_bot_gives_way_at_once_or_when_its_hand_ends():
    assert Friends("A", bots=2).places == "AD* "
    table = Friends("A", waiting="", bots=2).deal()
    table.enqueue("D")
    assert table.places == "A** D"
    table.rig("A", "4", "6").answer("A")
    assert table.places == "AD* "


def test_someone_offline_is_passed_over_and_keeps_their_place_for_a_while():
    table = Friends(waiting="DE")
    table.drop("D")
    table.play()
    assert table.places == "EBC DA"
    table.come_back("D")
    table.play()
    assert table.places == "EDC AB"
    table.drop("AB")
    table.play()
    assert table.places == "EDC AB"
    table.wait(TIMING.hold - 1)
    table.come_back("B")
    table.wait(1)
    assert table.places == "EDC B"


def test_a_seat_that_stays_offline_gives_way_and_its_player_is_queued():
    table = Friends()
    table.drop("C")
    table.wait(TIMING.grace - 1)
    assert table.places == "ABC D"
    table.wait(1)
    assert table.places == "ABD C"
    assert table.view()["queue"][0]["online"] is False


def test_leaving_renaming_and_erasing_reach_the_queue():
    table = Friends(waiting="DEFG")
    table.do(c.Rename("E", "小东"))
    for command in (c.Leave("D"), c.Unqueue("F"), c.Unqueue("F"), c.Unqueue("A"), c.Forget("G")):
        table.do(command)
    assert (table.names, [waiter["player"]["name"] for waiter in table.view()["queue"]]) == ("ABC", ["小东"])


def test_who_may_not_queue():
    table = Friends(waiting=[f"w{number}" for number in range(LONGEST_QUEUE)])
    assert [table.refusal(table.enqueue, name) for name in ("A", "w0", "Z")] == ["already_seated"] * 2 + ["desk_full"]
    assert table.refusal(c.Sit(Player("Z", "Z"), "wrong", queue=True)) == "not_found"
    assert table.refusal(c.Ready("w0")) == "not_seated"
    public = Friends(waiting="", private=False)
    assert public.refusal(public.enqueue, "D") == "forbidden"


@pytest.mark.parametrize(("match", "hands"), [(None, 1), ({"hands": 2}, 2)])
def test_imposed_rules_wait_for_the_hand_or_the_match(match, hands):
    table = Friends(waiting="", match=match).deal()
    table.do(c.ImposeOptions(with_defaults(wild=True)))
    for _ in range(hands):
        assert not table.desk.options["wild"]
        table.play()
    assert table.desk.options == with_defaults(wild=True)
