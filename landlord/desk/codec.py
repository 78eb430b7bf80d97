"""Snapshots and journal entries as bytes: `FORMAT|CRC|JSON`. The CRC finds damage that is still valid JSON."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar
from zlib import crc32

from msgspec import DecodeError, json

from landlord.desk import format1
from landlord.desk.apply import apply
from landlord.desk.events import Event
from landlord.desk.state import Desk

T = TypeVar("T")

# Raise it in any release that stores a new event or field. Only nodes of one format serve together.
FORMAT = 2
_encode = json.Encoder().encode
_snapshots = json.Decoder(Desk)
_entries = json.Decoder(tuple[int, list[Event]])


class Damaged(Exception):
    """The rows of a desk are not as they were written."""


class Unreadable(Exception):
    """The rows of a desk are sound, but hold something that this release does not know."""


def encode_snapshot(desk: Desk) -> bytes:
    return _seal(_encode(desk))


def encode_entry(at: int, events: Sequence[Event]) -> bytes:
    return _seal(_encode((at, events)))


def decode_entry(entry: bytes) -> tuple[int, list[Event]]:
    return _decode(_entries, *_unseal(entry), format1.upgrade_entry)


def restore(snapshot: bytes, version: int, entries: Iterable[tuple[int, bytes]]) -> tuple[Desk, int]:
    """The desk and its version, from the snapshot taken at `version` and the entries after it."""
    stored_format, body = _unseal(snapshot)
    if body.startswith(b"[") or not isinstance(version, int):
        raise Damaged("the snapshot is missing")
    desk = _decode(_snapshots, stored_format, body, format1.upgrade_snapshot)
    for number, entry in entries:
        if number != version + 1:
            raise Damaged(f"entry {version + 1} is missing")
        at, events = decode_entry(entry)
        try:
            for event in events:
                desk = apply(desk, event, at)
        except Exception as error:
            raise Unreadable(f"entry {number} does not replay: {type(error).__name__}") from error
        version = number
    return desk, version


def _seal(body: bytes, number: int = FORMAT) -> bytes:
    return b"%d|%08x|%s" % (number, crc32(body), body)


def _unseal(stored: bytes) -> tuple[int, bytes]:
    """The row's format and its JSON."""
    if not isinstance(stored, bytes):  # SQLite keeps a value of any type in any column
        raise Damaged("a row is not bytes")
    head, *rest = stored.split(b"|", 2)
    number = int(head) if head.isdigit() and len(head) < 9 else 0
    if not number or not rest:
        raise Damaged("a row has no format")
    if number > FORMAT:
        raise Unreadable(f"it is of format {number}, and this release reads up to {FORMAT}")
    if stored != _seal(rest[-1], number):
        raise Damaged("a checksum is wrong")
    return number, rest[-1]


def _decode(decoder: json.Decoder[T], stored_format: int, body: bytes, upgrade: Callable[[Any], Any]) -> T:
    try:
        if stored_format == 1:
            body = _encode(upgrade(json.decode(body)))
        value = decoder.decode(body)
    except (DecodeError, LookupError, TypeError) as error:
        raise Unreadable(str(error)) from None
    # The decoder skips what it does not know, and a desk must not play on without one of its options.
    if (again := _encode(value)) != body and (path := _dropped(json.decode(body), json.decode(again), "$")):
        raise Unreadable(f"Unknown field at `{path}`")
    return value


def _dropped(stored: object, kept: object, path: str) -> str | None:
    """The path of the first thing in `stored` that `kept` lacks."""
    if isinstance(stored, list) and isinstance(kept, list):
        stored, kept = dict(enumerate(stored)), dict(enumerate(kept))
    if isinstance(stored, dict) and isinstance(kept, dict):
        for key, value in stored.items():
            if key not in kept:
                return f"{path}.{key}"
            if found := _dropped(value, kept[key], f"{path}.{key}"):
                return found
    return None
