"""Between hands: hosts, quick match, matches, and desks that close."""

import pytest

from landlord.desk import commands as c
from landlord.desk.state import Player
from landlord.protocol.options import with_defaults
from tests.desk.table import TIMING, Table, playing


def test_a_newcomer_takes_the_lowest_seat_and_the_longest_seated_is_host():
    table = Table()
    table.do(c.Leave("A")), table.sit("D")
    assert (table.names, table.desk.host) == ("DBC", 1)
    assert [table.refusal(table.sit, name) for name in "DE"] == ["already_seated", "desk_full"]


def test_a_private_desk_does_not_exist_without_its_invite():
    table = Table("A", private=True)
    assert {table.refusal(c.Sit(Player("B", "B"), invite)) for invite in (None, "", "wrong", "邀请")} == {"not_found"}
    assert (table.view("A")["invite"], table.view()["invite"]) == ("invite", None)


def test_only_the_host_adds_bots_removes_people_and_sets_the_rules():
    table = Table("AB")
    for command in (c.AddBot("B", "easy"), c.Remove("B", 0), c.SetOptions("B", with_defaults(doubling=True))):
        assert table.refusal(command) == "forbidden"
    table.do(c.Ready("B"))
    assert table.do(c.SetOptions("A", with_defaults(doubling=True))) == ["ready", "options"]
    assert table.do(c.KeepOut("A", 1, "new", "1")) == ["left", "access"] and not table.desk.private
    assert table.refusal(table.sit, "B") == table.refusal(c.Remove("A", 0)) == "forbidden"


def test_a_desk_with_no_person_closes_at_once_unless_it_is_private():
    assert Table("A", bots=1).do(c.Leave("A")) == ["left", "closed"]
    table = Table("A", private=True)
    table.do(c.Leave("A"))
    assert (table.wait(TIMING.hold - 1), table.wait(1)) == ([], ["closed"])


def test_a_waiting_desk_closes_an_hour_after_the_last_intent():
    table = Table("AB")
    table.wait(3_000_000), table.do(c.Speak("B", free_text=True))
    assert (table.wait(3_599_999), table.wait(1)) == ([], ["closed"])


def test_quick_match_brings_bots_only_when_nobody_comes_and_they_leave_after_the_hand():
    table = Table("A", quick=True)
    table.wait(10_000), table.do(c.Ready("A"))
    assert table.view()["waits"]["bots"] == 15_000 and table.desk.host is None
    assert (table.wait(14_999), table.wait(1)) == ([], ["seated", "seated", "dealt"])
    assert table.refusal(c.Speak("A", free_text=True)) == "forbidden"
    table.rig("3", "4", "5").answer("3")
    assert table.names == "A--"


def test_quick_match_frees_a_seat_that_stays_unready():
    table = Table(quick=True)
    table.do(c.Ready("A")), table.do(c.Ready("B"))
    assert table.refusal(c.StartNow("A")) == "wrong_phase"
    assert (table.wait(29_999), table.wait(1)) == ([], ["left", "seated", "dealt"]) and table.names == "AB*"


def test_a_match_deals_by_itself_keeps_an_offline_seat_and_names_its_winners():
    table = playing("3", "4", "5", match={"hands": 2})
    table.answer("3"), table.drop("C")
    assert table.refusal(c.Remove("A", 2)) == "wrong_phase"
    assert table.wait(30_000)[-1] == "dealt" and table.names == "ABC" and not table.seats("stand_in")[2]
    table.rig("34", "5", "6").answer("3", "5")
    match = table.view()["match"]
    assert (match["played"], match["wins"], match["totals"], match["winners"]) == (2, [1, 1, 1], [0, 0, 0], [0, 1, 2])
    table.come_back("C")
    assert table.deal().view()["match"]["played"] == 0


def test_a_match_to_so_many_wins():
    table = playing("3", "4", "5", match={"wins": 2})
    table.answer("3")
    assert table.view()["match"]["winners"] is None
    table.deal().rig("3", "4", "5").answer("3")
    assert table.view()["match"]["winners"] == [0]


def test_a_match_ends_early_when_someone_leaves_and_says_who():
    table = playing("3", "4", "5", match={"hands": 9}, private=True)
    table.answer("3"), table.do(c.Leave("B"))
    match = table.view()["match"]
    assert (match["winners"], match["ended"]) == ([0], {"reason": "left", "seat": 1})


def test_a_match_that_reaches_its_goal_did_not_end_early():
    table = playing("3", "4", "5", match={"hands": 1})
    table.do(c.Leave("B")), table.answer("3")
    assert table.view()["match"]["ended"] is None


def test_a_newcomer_inherits_neither_the_sheet_nor_the_last_result():
    table = playing("3", "4", "5", match={"hands": 1})
    table.answer("3"), table.do(c.Leave("B")), table.sit("D")
    view = table.view("D")
    assert [each["id"] for each in view["match"]["players"]] == [each["id"] for each in view["played_by"]] == [*"ABC"]


def test_friends_who_are_all_away_between_hands_keep_their_match_for_the_whole_hold():
    table = playing("3", "4", "5", match={"hands": 9}, private=True)
    table.answer("3"), table.drop("ABC")
    assert table.wait(TIMING.hold - 1) == []
    table.come_back("B")
    assert table.view()["waits"]["deal"] == TIMING.ready and table.view()["match"]["winners"] is None


def test_a_match_that_everyone_stays_away_from_ends_and_says_so():
    for private, wait in ((True, TIMING.hold), (False, TIMING.grace)):
        table = playing("3", "4", "5", match={"hands": 9}, private=private)
        table.answer("3"), table.drop("ABC"), table.wait(wait - 1)
        assert table.view()["match"]["winners"] is None
        table.wait(1)
        assert table.view()["match"]["ended"] == {"reason": "away", "seat": None} and table.names == "---"


def test_friends_who_are_away_when_the_hand_ends_keep_their_seats_and_their_match():
    for options in ({}, {"match": {"hands": 9}}):
        table = playing("3", "4", "5", private=True, **options)
        table.drop("ABC")
        assert "finished" in table.wait(TIMING.grace + TIMING.bot_delay)
        assert table.wait(TIMING.hold - 1) == [] and table.names == "ABC" and table.desk.in_match == bool(options)
        assert table.wait(1).count("left") == 3


def test_the_hosts_powers_pass_on_while_the_host_is_offline_but_not_during_a_refresh():
    table = Table(private=True)
    table.drop("AB"), table.wait(TIMING.grace - 1)
    assert table.refusal(c.Remove("C", 0)) == "forbidden"
    assert table.wait(1) == ["presence", "presence"] and (table.view()["host"], table.view()["acting_host"]) == (0, 2)
    assert table.do(c.Remove("C", 1)) == ["left"]
    table.come_back("A")
    assert table.view()["acting_host"] == 0 and table.refusal(c.AddBot("C", "easy")) == "forbidden"


def test_keep_out_replaces_the_invite_and_code_and_can_be_undone():
    table = Table("AB", private=True)
    table.do(c.KeepOut("A", 1, "new", "87654321"))
    view = table.view("A")
    assert (view["invite"], view["code"], [each["id"] for each in view["kept_out"]]) == ("new", "87654321", ["B"])
    assert table.view()["kept_out"] == []
    assert table.refusal(c.Sit(Player("B2", "B"), "invite")) == "not_found"
    assert {table.refusal(c.Sit(Player("B", "B"), invite)) for invite in ("invite", "new")} == {"forbidden"}
    assert (table.do(c.LetIn("A", "B")), table.do(c.LetIn("A", "B"))) == (["access"], [])
    assert table.refusal(c.Sit(Player("B2", "B"), "invite")) == "not_found"
    assert table.do(c.Sit(Player("B", "B"), "invite")) == ["seated"]


@pytest.mark.parametrize("then", [c.Ready("B", False, "", False), c.Leave("B"), c.KeepOut("A", 1, "new", "1")])
def test_a_new_name_replaces_the_old_wherever_the_desk_holds_it(then):
    table = Table("A", private=True, match={"hands": 1})
    table.do(c.Sit(Player("B", "Rude"), "invite")), table.sit("C")
    table.deal().rig("3", "4", "5").answer("3"), table.do(then)
    table.do(c.Rename("B", "Polite"))
    assert "Rude" not in repr(table.desk) and table.desk.match.players[1].name == "Polite"


def test_a_desk_forgets_the_name_of_someone_who_deletes_their_data():
    table = Table("A", private=True, match={"hands": 1})
    table.do(c.Sit(Player("B", "Secret"), "invite")), table.sit("C")
    table.deal().rig("3", "4", "5").answer("3"), table.do(c.KeepOut("A", 1, "new", "1"))
    assert "Secret" in repr(table.desk)
    table.do(c.Forget("B"))
    assert "Secret" not in repr(table.desk)
