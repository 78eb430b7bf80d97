"""`landlord review`: the coach's view of a hand record."""

import json
from typing import Annotated

import typer

from landlord.ai import coach
from landlord.cli.errors import Failure, printable
from landlord.cli.verify import RecordFile, load_record
from landlord.protocol.reviews import CallReview, Grade, Hindsight, Review
from landlord.protocol.wire import Combo, Record
from landlord.rules.cards import ranks_of

app = typer.Typer(add_completion=False)
BAR = 20
GRADES: dict[Grade, str] = {
    "good": "Well played: where it mattered, this seat chose as well as the champion.",
    "fair": "Mostly sound, but some chances slipped away.",
    "poor": "These choices cost a lot.",
    "untested": "No clear mistakes, but this seat had too few real decisions to judge its play.",
}


@app.command()
def review(
    file: RecordFile,
    seat: Annotated[str | None, typer.Option(metavar="0|1|2", help="Only this seat; else all three.")] = None,
    move: Annotated[int | None, typer.Option(help="Only this move, from 1, with its alternatives.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of reviews as JSON.")] = False,
) -> None:
    """Judge each seat's bids, doubles and moves, and show its chance of winning move by move."""
    if seat not in (None, "0", "1", "2"):
        raise Failure(f"--seat must be 0, 1 or 2, not {seat!r}", status=2)
    record = load_record(file, needs_seed=False)
    if not record["moves"]:
        raise Failure("all three passed, so there is no play to review")
    seats = [0, 1, 2] if seat is None else [int(seat)]
    if move is not None:
        if not 1 <= move <= len(record["moves"]):
            raise Failure(f"--move must be from 1 to {len(record['moves'])} in this hand, not {move}", status=2)
        if (mover := record["moves"][move - 1]["seat"]) not in seats:
            raise Failure(f"move {move} was made by seat {mover}, not seat {seat}", status=2)
        seats = [mover]
    reviews = [coach.review(record, each) for each in seats]
    if as_json:
        print(json.dumps(reviews))
    elif move is None:
        print("\n\n".join(describe(record, each) for each in reviews))
    else:
        print(describe_move(record, reviews[0], move - 1))


def describe(record: Record, review: Review) -> str:
    seat, chances, wild = review["seat"], review["chances"], record["result"].get("wild")
    mistakes = {mistake["move"]: mistake for mistake in review["mistakes"]}
    lines = [
        _heading(record, review),
        *(_call(record, call) for call in review["calls"]),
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
    if small := review["small_losses"]:
        moves = ", ".join(str(index + 1) for index in sorted(small["moves"]))
        lines.append(f"  Smaller losses add up to {small['cost']:.0%}: move{'s' * (len(small['moves']) > 1)} {moves}.")
    lines.append(f"  {GRADES[review['grade']]}")
    if hindsight := review["hindsight"]:
        lines.append(f"  In hindsight, with all cards open: {_hindsight(record, seat, hindsight)}.")
    return "\n".join(lines)


def describe_move(record: Record, review: Review, index: int) -> str:
    lines, wild = [_heading(record, review)], record["result"].get("wild")
    play = next((play for play in review["plays"] if play["move"] == index), None)
    if play is None:
        return f"{lines[0]}\n  Move {index + 1} was forced."
    lines.append(f"  Move {index + 1}. Each line is how three champions would go on, with the cards really held.")
    for each in play["alternatives"]:
        marks = " (played)" * each["played"] + " (the coach's move)" * each["advised"]
        lines.append(f"  {each['chance']:>4.0%}  {_spelled(each['cards'], each.get('combo'), wild)}{marks}")
        if following := [_spelled(move["cards"], move.get("combo"), wild) for move in each["line"]]:
            lines.append(f"          then {' | '.join(following)}")
    return "\n".join(lines)


def _heading(record: Record, review: Review) -> str:
    seat, wild = review["seat"], record["result"].get("wild")
    role = "landlord" if seat == record["result"]["landlord"] else "peasant"
    name, outcome = printable(record["players"][seat]["name"]), "won" if review["chances"][-1] else "lost"
    return f"Seat {seat}, {name}: {role}, {outcome}" + (f"; {_spelled_ranks(wild)} is wild" if wild else "")


def _call(record: Record, call: CallReview) -> str:
    def words(value: int) -> str:
        if call["kind"] == "double":
            return {1: "no double", 2: "double", 4: "super double"}[value]
        if record["options"]["bidding"] == "points":
            return f"bid {value}" if value else "no bid"
        word = "rob" if any(bid["value"] for bid in record["bids"][: call["step"]]) else "call"
        return word if value else f"no {word}"

    advice = f"  <- better: {words(call['advised'])} (+{call['cost']:.1f} points)" if call["mistake"] else ""
    return f"  {words(call['said'])}{advice}"


def _hindsight(record: Record, seat: int, hindsight: Hindsight) -> str:
    if (lost_by := hindsight["lost_by"]) is None:
        return f"from move {hindsight['lost_from'] + 1} on, nothing could have won against the best play"
    whose = "" if record["moves"][lost_by["move"]]["seat"] == seat else "the partner's "
    better = _spelled(lost_by["better"], None, None)
    return f"{whose}move {lost_by['move'] + 1} lost the hand, where {better} would have won"


def _spelled(cards: list[str], combo: Combo | None, wild: str | None) -> str:
    """A play that holds a wild card is followed by its reading."""
    ranks = ranks_of(cards)
    if combo and wild and wild in ranks:
        reading = f"{combo['kind'].replace('_', ' ')} {'from' if combo['length'] > 1 else 'of'}"
        return f"{_spelled_ranks(ranks)} as {reading} {_spelled_ranks(combo['rank'])}"
    return _spelled_ranks(ranks) or "pass"


def _spelled_ranks(ranks: str) -> str:
    return " ".join(ranks).replace("T", "10")
