"""`landlord verify`: check a hand record with no server."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, TextIOWrapper
from itertools import chain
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
    with _opened(file) as stream:
        return _verified(file, stream.read(MAX_BYTES + 1), needs_seed)


@app.command()
def verify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A hand record as JSON, or one on each line; - is standard input.")
    ],
) -> None:
    """Check that a hand's deal follows from its seed, that every move is legal and that the score is right."""
    count = 0
    with _opened(file) as stream:
        for line, text in _records_in(stream):
            record = _verified(f"line {line:,} of {file}" if line > 1 else file, text.encode(), True)
            count += 1
    if count > 1:
        print(f"All {count:,} hands hold.")
    else:
        _describe(record)


@contextmanager
def _opened(file: str | Path) -> Iterator[BufferedReader]:
    try:
        with open(sys.stdin.fileno() if file == "-" else file, "rb", closefd=file != "-") as stream:
            yield stream
    except OSError as error:
        raise Failure(f"cannot read {file}: {error.strerror}") from None


def _records_in(stream: BufferedReader) -> Iterator[tuple[int, str]]:
    """With the numbers of their lines. A file is JSON Lines if its first line is JSON by itself."""
    with TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "replace") as text:
        first = text.readline(MAX_BYTES + 1)
        if not _is_json(first):
            yield 1, first + text.read(MAX_BYTES + 1)
            return
        lines = chain([first], iter(lambda: text.readline(MAX_BYTES + 1), ""))
        yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _verified(where: str | Path, data: bytes, needs_seed: bool) -> Record:
    try:
        return read_record(data, needs_seed=needs_seed)
    except BadRecord as error:
        verdict = "cannot be checked yet" if error.part == "seed" else "is not a true record"
        raise Failure(f"{where} {verdict}: {error}") from None


def _describe(record: Record) -> None:
    result, fairness = record["result"], record["result"]["fairness"]
    given = [f"{entropy} from seat {seat}" for seat, entropy in enumerate(fairness["entropy"]) if entropy]
    print(f"Hand {printable(record['id'])} holds.")
    print(f"  deal     follows from the seed behind commitment {fairness['commitment']}")
    for entropy in given or ["none, so the server alone chose this deal"]:
        print(f"  entropy  {entropy}")
    print(f"  moves    all {len(record['moves'])} are legal")
    ending = f"won by the {result['winner']}" if result["winner"] else "as all three passed"
    print(f"  score    {' '.join(f'{points:+}' for points in result['scores'])}, {ending}")
