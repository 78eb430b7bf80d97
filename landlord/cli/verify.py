"""`landlord verify`: check a hand record with no server."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from landlord.cli.errors import Failure, printable
from landlord.protocol.wire import Record
from landlord.records.verify import MAX_BYTES, BadRecord, read_record

app = typer.Typer(add_completion=False)

RecordFile = Annotated[str, typer.Argument(metavar="FILE", help="A hand record as JSON, or - for standard input.")]


def load_record(file: str | Path, *, needs_seed: bool = True) -> Record:
    """The verified record in a file. Raises Failure, naming the first thing that is wrong."""
    try:
        if file == "-":
            return read_record(sys.stdin.buffer.read(MAX_BYTES + 1), needs_seed=needs_seed)
        with open(file, "rb") as stream:
            return read_record(stream.read(MAX_BYTES + 1), needs_seed=needs_seed)
    except OSError as error:
        raise Failure(f"cannot read {file}: {error.strerror}") from None
    except BadRecord as error:
        verdict = "cannot be checked yet" if error.part == "seed" else "is not a true record"
        raise Failure(f"{file} {verdict}: {error}") from None


@app.command()
def verify(file: RecordFile) -> None:
    """Check that a hand's deal follows from its seed, that every move is legal and that the score is right."""
    record = load_record(file)
    result, fairness = record["result"], record["result"]["fairness"]
    given = [f"{entropy} from seat {seat}" for seat, entropy in enumerate(fairness["entropy"]) if entropy]
    print(f"Hand {printable(record['id'])} holds.")
    print(f"  deal     follows from the seed behind commitment {fairness['commitment']}")
    for entropy in given or ["none, so the server alone chose this deal"]:
        print(f"  entropy  {entropy}")
    print(f"  moves    all {len(record['moves'])} are legal")
    ending = f"won by the {result['winner']}" if result["winner"] else "as all three passed"
    print(f"  score    {' '.join(f'{points:+}' for points in result['scores'])}, {ending}")
