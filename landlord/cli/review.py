"""`landlord review`: the coach's view of a hand record."""

import json
from typing import Annotated

import typer

from landlord.ai import coach
from landlord.cli.errors import Failure, printable
from landlord.cli.verify import RecordFile, load_record
from landlord.protocol.accounts import Review
from landlord.protocol.wire import Record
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
    record = load_record(file)
    reviews = [coach.review(record, each) for each in (range(3) if seat is None else [int(seat)])]
    print(json.dumps(reviews) if as_json else "\n\n".join(describe(record, each) for each in reviews))


def describe(record: Record, review: Review) -> str:
    seat, chances = review["seat"], review["chances"]
    role = "landlord" if seat == record["result"]["landlord"] else "peasant"
    mistakes = {mistake["move"]: mistake for mistake in review["mistakes"]}
    lines = [
        f"Seat {seat}, {printable(record['players'][seat]['name'])}: {role}, {'won' if chances[-1] else 'lost'}",
        f"  move  {'chance of winning':<{BAR + 5}}  played",
    ]
    for index, move in enumerate(record["moves"]):
        if move["seat"] == seat:
            bar = "#" * round(BAR * chances[index])
            lines.append(f"  {index + 1:>4}  {chances[index]:>4.0%} {bar:.<{BAR}}  {_spelled(move['cards'])}")
            if mistake := mistakes.get(index):
                lines[-1] += f"  <- better: {_spelled(mistake['better'])} (+{mistake['cost']:.0%})"
    if not mistakes:
        lines.append("  No move clearly cost anything.")
    return "\n".join(lines)


def _spelled(cards: list[str]) -> str:
    return " ".join(ranks_of(cards)).replace("T", "10") or "pass"
