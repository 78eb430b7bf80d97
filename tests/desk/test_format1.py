"""Journals that the first release wrote, beside the view that it gave of each. The file is never made again."""

import json
from pathlib import Path
from typing import get_args

import pytest

from landlord.desk import codec, views
from landlord.desk.deadlines import Timing
from landlord.desk.events import Event
from tests.support.fold import comparable, known_part

JOURNALS = (Path(__file__).parent.parent / "fixtures/format1_journals.jsonl").read_text().splitlines()
STORED_TAGS = """
    Seated Left Readied AbsenceChanged Renamed OptionsChanged Dealt Answered LandlordChosen Finished Voided Closed
    MatchEnded Resumed Touched HostPassed KeptOut LetIn NameErased
"""


@pytest.mark.parametrize("line", JOURNALS, ids=range(len(JOURNALS)))
def test_a_journal_of_format_1_gives_the_same_view(line):
    case = json.loads(line)
    entries = [(number, entry.encode()) for number, entry in enumerate(case["entries"], 1)]
    desk, _ = codec.restore(case["snapshot"].encode(), 0, entries)
    view, expected = (
        comparable(views.state_for(desk, case["view"]["you"], Timing(), case["at"])),
        comparable(case["view"]),
    )
    assert known_part(view, expected) == expected
    assert codec.restore(codec.encode_snapshot(desk), 0, [])[0] == desk


def test_no_stored_tag_is_renamed():
    assert {event.__struct_config__.tag for event in get_args(Event)} >= set(STORED_TAGS.split())
