"""`landlord review`: the coach's view of a hand record."""

import json
from typing import Annotated

import typer

from landlord.ai import coach
from landlord.cli.errors import Failure, printable
from landlord.cli.verify import RecordFile, load_record
from landlord.protocol.accounts import Review
from landlord.protocol.wire import Combo, Record
from landlord.rules.cards import ranks_of

app = typer.Typer(add_completion=False)
BAR = 20


@app.command()
def review(
    file: RecordFile,
    seat: Annotated[str | None, typer.Option(metavar="0|1|2", help="Only this seat; else all three.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of reviews as JSON.")] = False,
) -> None:
    """Show each seat's chance of winning move by move, and the moves that cost it most."""
    if seat not in (None, "0", "1", "2"):
        raise Failure(f"--seat must be 0, 1 or 2, not {seat!r}", status=2)
    record = load_record(file, needs_seed=False)
    if not record["moves"]:
        raise Failure("all three passed, so there is no play to review")
    reviews = [coach.review(record, each) for each in (range(3) if seat is None else [int(seat)])]
    print(json.dumps(reviews) if as_json else "\n\n".join(describe(record, each) for each in reviews))


def describe(record: Record, review: Review) -> str:
    seat, chances = review["seat"], review["chances"]
    role = "landlord" if seat == record["result"]["landlord"] else "peasant"
    wild = record["result"].get("wild")
    mistakes = {mistake["move"]: mistake for mistake in review["mistakes"]}
    lines = [
        f"Seat {seat}, {printable(record['players'][seat]['name'])}: {role}, {'won' if chances[-1] else 'lost'}"
        + (f"; {_spelled_ranks(wild)} is wild" if wild else ""),
        f"  move  {'chance of winning':<{BAR + 5}}  played",
    ]
    for index, move in enumerate(record["moves"]):
        if move["seat"] == seat:
            bar = "#" * round(BAR * chances[index])
            played = _spelled(move["cards"], move["combo"], wild)
            lines.append(f"  {index + 1:>4}  {chances[index]:>4.0%} {bar:.<{BAR}}  {played}")
            if mistake := mistakes.get(index):
                better = _spelled(mistake["better"], mistake.get("combo"), wild)
                lines[-1] += f"  <- better: {better} (+{mistake['cost']:.0%})"
    if not mistakes:
        lines.append("  No move clearly cost anything.")
    return "\n".join(lines)


def _spelled(cards: list[str], combo: Combo | None, wild: str | None) -> str:
    """A play that holds a wild card is followed by its reading."""
    ranks = ranks_of(cards)
    if combo and wild and wild in ranks:
        reading = f"{combo['kind'].replace('_', ' ')} {'from' if combo['length'] > 1 else 'of'}"
        return f"{_spelled_ranks(ranks)} as {reading} {_spelled_ranks(combo['rank'])}"
    return _spelled_ranks(ranks) or "pass"


def _spelled_ranks(ranks: str) -> str:
    return " ".join(ranks).replace("T", "10")
