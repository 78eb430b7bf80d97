import copy
import json

import pytest

from landlord.records.verify import MAX_BYTES, BadRecord, read_record
from tests.support.records import played_record

RECORD = played_record(1, doubling=True)
TEXT = json.dumps(RECORD, indent=2, ensure_ascii=False)


def refusal(data):
    with pytest.raises(BadRecord) as caught:
        read_record(data if isinstance(data, bytes) else json.dumps(data).encode())
    return caught.value


@pytest.mark.parametrize("options", [{}, {"bidding": "rob"}, {"doubling": True}, {"bidding": "rob", "doubling": True}])
def test_true_records_hold(options):
    for number in range(25):
        record = played_record(number, **options)
        assert read_record(json.dumps(record).encode()) == record


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        json.dumps(RECORD, indent="\t", sort_keys=True).encode() + b"\n\n",
        json.dumps(RECORD | {"note": "a field of a later version"}).encode(),
    ],
    ids=["bom", "crlf", "utf-16", "utf-16-be", "sorted", "extra"],
)
def test_a_record_as_people_save_it_is_the_same_record(data):
    assert read_record(data) == RECORD


def test_a_legacy_code_page_costs_only_the_names():
    record = read_record(TEXT.encode("gbk", "replace"))
    assert record | {"players": None} == RECORD | {"players": None}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (TEXT.encode()[:900], "cut short"),
        (b"<html>", "not JSON"),
        (b"[" * 5000, "not JSON"),
        (f"{TEXT}\n{TEXT}".encode(), "more than one record"),
        (b" " * (MAX_BYTES + 1), "larger than 1 MiB"),
        (json.dumps(RECORD | {"moves": [{}] * 9000}).encode(), "far more than one hand"),
        (b"[]", "the record: Input should be an object"),
        (b"{}", "format is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_names_the_cause(data, cause):
    assert cause in str(refusal(data))


def answer_with_a_low_card(record):
    lead, answer = record["moves"][:2]
    low = record["hands"][answer["seat"]][:1]
    answer.update(cards=low, combo={"kind": "solo", "rank": low[0][0], "length": 1})
    lead.update(cards=record["hands"][lead["seat"]][-1:])
    lead.update(combo={"kind": "solo", "rank": lead["cards"][0][0], "length": 1})


@pytest.mark.parametrize(
    ("tamper", "part", "cause"),
    [
        (lambda r: r.update(format=2), "file", "format is 2"),
        (lambda r: r["players"].pop(), "file", "length of players"),
        (lambda r: r["moves"][3].update(seat="1"), "file", "moves[3].seat: Input should be a valid integer"),
        (lambda r: r["result"]["fairness"].update(seed="0" * 64), "deal", "the seed's hash"),
        (lambda r: r["result"]["fairness"].update(entropy=["", "", ""]), "deal", "hands[0] has"),
        (lambda r: r["players"][0].update(bot=True), "deal", "entropy[0] is a bot's"),
        (lambda r: r["kitty"].pop(), "deal", "kitty lacks"),
        (lambda r: r["kitty"].append(r["kitty"][0]), "deal", "twice"),
        (lambda r: r["bids"].pop(), "bids", "before anyone is landlord"),
        (lambda r: r["bids"].append(r["bids"][0]), "bids", "is not legal: this turn asks for a double"),
        (lambda r: r["bids"][0].update(value=4), "bids", "bids[0] is not legal: the bid must be one of"),
        (lambda r: r["options"].update(doubling=False), "bids", "doubles[0] is not legal: this turn asks for a play"),
        (lambda r: r["doubles"].pop(), "bids", "the doubles end before"),
        (
            lambda r: r["moves"][0].update(cards=[], combo=None),
            "moves",
            "moves[0], [], is not legal: the seat that leads cannot pass",
        ),
        (lambda r: r["moves"][1].update(cards=r["kitty"][:1]), "moves", "does not hold"),
        (lambda r: r["moves"][0].update(cards=r["hands"][r["moves"][0]["seat"]][::16]), "moves", "no combination"),
        (answer_with_a_low_card, "moves", "does not beat"),
        (lambda r: r["moves"].pop(), "moves", "every seat still holds cards"),
        (lambda r: r["moves"].append(r["moves"][0]), "moves", "the hand is over"),
        (lambda r: r["result"].update(scores=[0, 0, 0]), "result", "result.scores is [0, 0, 0]"),
    ],
)
def test_a_tampered_record_names_the_first_thing_wrong(tamper, part, cause):
    record = copy.deepcopy(RECORD)
    tamper(record)
    error = refusal(record)
    assert (error.part, cause in str(error)) == (part, True), error


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def test_no_value_of_the_game_can_change_unnoticed():
    unproven = {"desk", "quick", "options", "players", "ms", "by"}
    for path, value in leaves(RECORD):
        if unproven.intersection(path) or value is None:
            continue
        record = holder = copy.deepcopy(RECORD)
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = (not value) if isinstance(value, bool) else value + (4 if isinstance(value, int) else "x")
        assert str(refusal(record)), path
