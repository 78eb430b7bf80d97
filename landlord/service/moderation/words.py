"""The host's list of words that are refused in names and chat."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import structlog
import webencodings

from landlord.protocol.refusal import Refusal
from landlord.settings import SettingsError

log = structlog.get_logger()
MAX_BYTES = 2**20
LONGEST = 100
_BETWEEN_ENTRIES = re.compile("[,;|\t\u3001]")
_QUOTES = "\"'\u2018\u2019\u201c\u201d\u300c\u300d"
_JOINERS = re.compile(r"[\s._'\u2019-]")
_UNSEEN = re.compile("[\u0300-\u036f\u115f\u1160\ufe00-\ufe0f\U000e0100-\U000e01ef]")  # accents, fillers and selectors
_FIRST_UNSPACED = "\u0e00"  # Thai, Chinese, Japanese and most scripts after it put no spaces between words.
_ANY_END, _WORD_END = "any end", "word end"

Trie = dict[str, Any]


class Words:
    """An entry matches whatever its case, width or accents, and whatever spaces or punctuation are put inside it.

    In a script with spaces it must be a whole word, so that "ass" spares "pass", unless a `*` opens one of its ends.
    """

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._at_start: Trie = {}
        self._anywhere: Trie = {}
        for entry in map(_plain, entries):
            if letters := _JOINERS.sub("", entry.strip("*")).casefold():
                node = self._anywhere if entry.startswith("*") else self._at_start
                for letter in letters:
                    node = node.setdefault(letter, {})
                node[_ANY_END if entry.endswith("*") else _WORD_END] = True

    def check(self, text: str) -> None:
        if (self._at_start or self._anywhere) and self._occur_in(_plain(text)):
            raise Refusal("bad_request", "that holds a word which this server does not allow", rule="refused_word")

    def _occur_in(self, text: str) -> bool:
        edges = _word_edges(text)
        begun: list[Trie] = []
        for at, char in enumerate(text):
            nodes = [*begun, self._anywhere, self._at_start] if edges[at] else [*begun, self._anywhere]
            for letter in char.casefold():
                nodes = [node[letter] for node in nodes if letter in node]
            if any(_ANY_END in node or (edges[at + 1] and _WORD_END in node) for node in nodes):
                return True
            begun = nodes if char.isalnum() else list({id(node): node for node in nodes + begun}.values())
        return False


def read_words(name: str | None) -> Words:
    """Raises SettingsError."""
    if name is None:
        return Words()
    try:
        with Path(name).open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise SettingsError(f"the refused_words file {name} is over 1 MiB")
        text, _ = webencodings.decode(raw, "utf-8", errors="strict")
    except OSError as error:
        raise SettingsError(f"cannot read the refused_words file {name}: {error.strerror}") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise SettingsError(f"the refused_words file {name} is not UTF-8 text; save it as UTF-8")
    entries = []
    for number, line in enumerate(_plain(text).splitlines(), 1):
        for entry in _BETWEEN_ENTRIES.split(line.partition("#")[0]):
            entries.append(entry.strip().strip(_QUOTES).strip())
            if len(entries[-1]) > LONGEST:
                raise SettingsError(
                    f"line {number} of the refused_words file {name} has an entry of over {LONGEST} characters; "
                    "put each word on a line of its own"
                )
    log.info("read the refused words", entries=sum(map(bool, entries)))
    return Words(entries)


def _plain(text: str) -> str:
    bare = _UNSEEN.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", "".join(char for char in bare if unicodedata.category(char) != "Cf"))


def _word_edges(text: str) -> list[bool]:
    """For each gap, the two ends included, whether a word may begin or end there. Names run words together: BadGuy."""
    joined = re.sub(r"(?<=\w)['\u2019](?=\w)", "x", text)
    inside = (
        max(pair) < _FIRST_UNSPACED
        and ("".join(pair).isdigit() or ("".join(pair).isalpha() and not (pair[0].islower() and pair[1].isupper())))
        for pair in pairwise(joined)
    )
    return [True, *(not each for each in inside), True]
