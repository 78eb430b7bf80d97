"""Tables as CSV files that a spreadsheet opens rightly."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

Cell = str | int | float | None

# Text that begins with a letter, which a spreadsheet would still read as a truth value or a date.
NOT_TEXT = re.compile(
    r"(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d|[\u3007一二三四五六七八九十年]+月[一二三四五六七八九十日]*$",
    re.IGNORECASE,
)


def as_text(text: str) -> str:
    """An apostrophe goes before whatever a spreadsheet would run as a formula, or turn into a number or a date."""
    kind = unicodedata.category(text[:1] or " ")
    return text if (kind.startswith("L") or kind == "So") and not NOT_TEXT.match(text) else f"'{text}"


def csv_file(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Excel takes a file for UTF-8 only if it begins with a byte-order mark."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
