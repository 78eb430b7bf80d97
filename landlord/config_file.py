"""Reading a TOML file, and quoting the line at fault without its secrets."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any

import webencodings

MAX_BYTES = 2**20
LONGEST_QUOTE = 200
# Spaces and quotes are the usual faults, and those around a secret tell nothing of it.
_EDGE = r"[\s\"'`‘’“”„«»「」＂＇\u200b\ufeff]*"
_ASSIGNMENT = re.compile(r"(\W*([\w-]+)[^\w=:＝：]*[=:＝：])(.*)", re.DOTALL)


class BadFile(Exception):
    """One line that names the file."""


def read_toml(path: Path, examples: Mapping[str, str], secret: Collection[str]) -> dict[str, Any]:
    """`examples` has a right line for each key. The value of a key in `secret` is never quoted."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise BadFile(f"the config file {path} is over 1 MiB")
        text, _ = webencodings.decode(raw, "utf-8", errors="strict")
    except OSError as error:
        raise BadFile(f"cannot read the config file {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadFile(f"the config file {path} is not UTF-8 text; save it as UTF-8") from None
    text = StringIO(text, newline=None).read()  # TOML knows only two of the three line ends
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip("\n").split("\n")
        number = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = lines[min(int(number[1]), len(lines)) - 1 if number else _last_begun(lines)]
        raise BadFile(f"the config file {path} is not TOML: {error}; {_advice(line, examples, secret)}") from None
    except (ValueError, RecursionError) as error:
        raise BadFile(f"the config file {path} is not TOML: {error}") from None


def _last_begun(lines: list[str]) -> int:
    """A value that runs to the end of the file began on the first line that nothing closes."""
    unclosed = (
        index
        for index, line in enumerate(lines)
        if "=" in (code := line.partition("#")[0]) and (code.count("'") % 2 or code.count("[") > code.count("]"))
    )
    return next(unclosed, -1)


def _advice(line: str, examples: Mapping[str, str], secret: Collection[str]) -> str:
    found = _ASSIGNMENT.match(line[:LONGEST_QUOTE])
    typed = unicodedata.normalize("NFKC", found[2]).lower().replace("-", "_") if found else ""
    near = get_close_matches(typed, examples, n=1, cutoff=0.7)
    if not found or not near:  # it may be a secret on a line of its own
        return f"the line reads: {_visible(_hidden(line[:LONGEST_QUOTE]))}; a right one is: {examples['host']}"
    key, value = near[0], found[3]
    # A URL or a second assignment may hold a password, and so may a comment or the value of a misspelt key.
    if key in secret or key != typed or re.search("[@=]", line[len(found[1]) :]) or (key == "db" and "://" in value):
        value = _hidden(value)
    shown = _visible(found[1] + value.partition("#")[0].rstrip(" "))
    hint = " (text with a backslash goes in single quotes)" if "\\" in line else ""
    return f"the line reads: {shown}; a right one is: {examples[key]}{hint}"


def _hidden(text: str) -> str:
    return re.sub(f"^({_EDGE}+).+?({_EDGE})$", r"\1***\2", text, flags=re.DOTALL)


def _visible(text: str) -> str:
    """Names each character that passes for a plain one, or for none."""
    return "".join(
        char
        if char.isprintable() and (char.isascii() or (char.isalpha() and unicodedata.is_normalized("NFKC", char)))
        else f"<{unicodedata.name(char, f'U+{ord(char):04X}').lower()}>"
        for char in text
    )
