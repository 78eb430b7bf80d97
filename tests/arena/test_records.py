"""The games that the arena keeps, and the runs that it refuses to report."""

import json
import sys
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from landlord.cli import arena, verify
from landlord.cli.errors import Failure
from landlord.client import legal_answers
from landlord.records.verify import read_record


def clumsy(view):
    return None if len(view["hand"]["moves"]) == 3 else legal_answers(view)[0]


def mostly_broken(view):
    return legal_answers(view)[0] if len(view["hand"]["moves"]) % 4 == 1 else {}["oops"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """`landlord arena` in this process. Gives its JSON and its records."""
    bots = SimpleNamespace(clumsy=clumsy, mostly_broken=mostly_broken, broken=lambda hand, role, kitty, history: 1 / 0)
    monkeypatch.setitem(sys.modules, "mine", bots)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def invoked(words):
        arguments = ["--decks=2", "--workers=1", "--json", "--records=games.jsonl", *words.split()]
        shown = CliRunner().invoke(arena.app, arguments, catch_exceptions=False).stdout
        return json.loads(shown), [read_record(line) for line in (tmp_path / "games.jsonl").read_bytes().splitlines()]

    return invoked


def names(record):
    return [player["name"] for player in record["players"]]


@pytest.mark.parametrize(
    "rules",
    [
        "--decks=5",
        "--wild --open-hands",
        "--bidding=points --doubling",
        "--bidding=rob --super-double --no-shuffle --cap=9",
    ],
)
def test_every_game_is_a_true_record_and_they_add_up_to_the_report(run, rules):
    report, records = run(f"easy random {rules}")
    points = []
    for record in records:
        result, unsprung = record["result"], 2 if record["result"]["spring"] and not report["bidding"] else 1
        points.append(
            sum(s for s, name in zip(result["scores"], names(record), strict=True) if name == "easy") / unsprung
        )
        assert {bid["by"] for bid in record["bids"]} == {"player" if report["bidding"] else "stand_in"}
        assert all(player["program"] for player in record["players"])
    assert len({record["id"] for record in records}) == len(records) == report["overall"]["games"]
    assert sum(points) / len(points) == pytest.approx(report["overall"]["adp"]["mean"])


def test_a_record_marks_each_answer_that_was_not_the_players_own(run):
    report, records = run("mine:clumsy rlcard --bidding=points")
    steps = [(names(r)[s["seat"]], part, s["by"]) for r in records for part in ("bids", "moves") for s in r[part]]
    assert steps.count(("mine:clumsy", "moves", "stand_in")) == report["players"][0]["forfeits"] > 0
    assert {(part, by) for name, part, by in steps if name == "rlcard"} == {("bids", "stand_in"), ("moves", "player")}


def test_three_players_keep_a_seat_each(run):
    report, records = run("--seats easy random rlcard --decks=4")
    assert [(names(record), record["result"]["landlord"]) for record in records] == [
        (["easy", "random", "rlcard"], 0)
    ] * 4
    for seat, player in enumerate(report["players"]):
        assert player["moves"] == sum(move["seat"] == seat for record in records for move in record["moves"])
        assert report["seats"][seat]["wp"]["mean"] == sum(r["result"]["scores"][seat] > 0 for r in records) / 4


def test_a_round_robin_is_each_pairs_contest_on_the_same_decks(run, tmp_path):
    report, records = run("random rlcard easy --decks=6")
    (tmp_path / "games.jsonl").unlink()
    alone = run("random easy --decks=6")[0]["overall"]
    assert report["pairs"][1] == {"first": "random", "second": "easy", **alone}
    assert (len(records), len({record["result"]["fairness"]["seed"] for record in records})) == (36, 6)
    assert [row["name"] for row in report["standings"]] == ["rlcard", "easy", "random"]
    for row in report["standings"]:
        won = [r["result"]["scores"][names(r).index(row["name"])] > 0 for r in records if row["name"] in names(r)]
        assert (row["games"], row["wp"]["mean"]) == (24, pytest.approx(sum(won) / 24))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (
            "easy mine:mostly_broken",
            r"mine:mostly_broken forfeited \d+ of its \d+ moves. The first cause: KeyError: 'oops'",
        ),
        ("mine:broken easy --bidding=rob --decks=1000000", r"forfeited (\d\d\d) of its \1 moves.*ZeroDivisionError"),
        ("easy random mine:broken", "mine:broken forfeited"),
    ],
)
def test_a_player_that_forfeits_most_moves_fails_the_run(run, tmp_path, words, cause):
    with pytest.raises(Failure, match=cause) as failure:
        run(words)
    assert (failure.value.status, list(tmp_path.iterdir())) == (1, [])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("easy", "from 2 to 16 players, not 1"),
        ("--seats easy club", "three players, not 2"),
        ("easy club easy", "each player once"),
        ("easy club random nobody", "no player named 'nobody'"),
        ("easy club --records=nowhere/games.jsonl", "cannot write nowhere/games.jsonl: No such file"),
    ],
)
def test_a_mistake_is_named_before_a_file_is_made(run, tmp_path, words, cause):
    with pytest.raises(Failure, match=cause):
        run(words)
    assert not list(tmp_path.iterdir())


def test_a_file_is_never_overwritten(run, tmp_path):
    (tmp_path / "games.jsonl").write_text("mine")
    with pytest.raises(Failure, match="File exists"):
        run("easy random")
    assert (tmp_path / "games.jsonl").read_text() == "mine"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_checks_every_line_of_the_file(run, tmp_path, encoding):
    records = run("easy random")[1]

    def verified():
        (tmp_path / "saved").write_bytes("".join(f"{json.dumps(each)}\r\n\r\n" for each in records).encode(encoding))
        return CliRunner().invoke(verify.app, ["saved"], catch_exceptions=False).stdout

    assert verified() == "All 4 hands hold.\n"
    records[2]["result"]["bombs"] += 1
    with pytest.raises(Failure, match=r"line 5 of saved is not a true record: result\.bombs"):
        verified()
