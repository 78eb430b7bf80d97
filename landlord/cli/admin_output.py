"""The admin routes' replies, as tables. No name or text reaches the terminal as markup or control codes."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rich.cells import cell_len

from landlord.cli.errors import printable
from landlord.desk.state import ERASED_NAME
from landlord.rules.cards import ranks_of

Columns = Mapping[str, Callable[[Any], Any]]


def _time(stamp: str | None) -> str | None:
    return stamp and stamp[:19].replace("T", " ")


def _kind(desk: Any) -> str:
    return "quick" if desk["quick"] else "private" if desk["private"] else "public"


def _seated(seat: Any, left: bool) -> str:
    if seat is None:
        return "-"
    note = " (bot)" if seat["player"]["bot"] else " (left)" if left else "" if seat["online"] else " (offline)"
    return str(seat["player"]["name"] + " (program)" * seat["player"].get("program", False) + note)


def _presence(seat: Any) -> str:
    where = "bot" if seat["player"]["bot"] else "left" if seat["gone"] else "online" if seat["online"] else "offline"
    return where + (", stand-in" if seat["stand_in"] else "") + (", ready" if seat["ready"] else "")


def _status(row: Any) -> str:
    muted = row["muted_until"] and f"muted to {_time(row['muted_until'])}"
    standing = "moderator" if row["moderator"] else row["approved"] and "approved"
    return ", ".join(filter(None, ["banned" if row["banned"] else muted, standing]))


DESKS: Columns = {
    "desk": lambda row: row["desk"],
    "phase": lambda row: row["phase"],
    "kind": _kind,
    "node": lambda row: row["node"],
    "seats": lambda row: ", ".join(_seated(seat, index in row["left"]) for index, seat in enumerate(row["seats"])),
}
SEATS: Columns = {
    "seat": lambda row: row["seat"],
    "player": lambda row: row["player"]["id"],
    "status": _presence,
    "cards": lambda row: row["count"],
    "total": lambda row: row["total"],
    "name": lambda row: row["player"]["name"],
}
OFFLINE: Columns = {
    "player": lambda row: row["player"]["id"],
    "desk": lambda row: row["desk"],
    "seat": lambda row: row["seat"],
    "name": lambda row: row["player"]["name"],
}
PLAYERS: Columns = {
    "player": lambda row: row["player"]["id"],
    "desk": lambda row: row["desk"],
    "seen (UTC)": lambda row: _time(row["seen_at"]),
    "status": _status,
    "username": lambda row: row["username"],
    "name": lambda row: row["player"]["name"],
}
TOURNAMENTS: Columns = {
    "tournament": lambda row: row["id"],
    "status": lambda row: row["status"],
    "entrants": lambda row: row["entrants"],
    "director": lambda row: row["director"] and row["director"]["id"],
    "name": lambda row: row["name"],
    "message": lambda row: row["message"],
}
NODES: Columns = {
    "node": lambda row: row["node"],
    "status": lambda row: "draining" if row["draining"] else "serving",
    "connections": lambda row: row["connections"],
    "desks": lambda row: row["desks"],
    "moves/s": lambda row: row["load"]["moves_per_second"],
    "move ms": lambda row: row["load"]["move_ms"],
    "lag ms": lambda row: row["load"]["lag_ms"],
    "cpu": lambda row: f"{row['load']['cpu']:.0%}",
    "bot cpu": lambda row: f"{row['load']['bot_cpu']:.0%}",
    "bot queue": lambda row: row["load"]["bot_queue"],
    "bots late ms": lambda row: row["load"]["bot_late_ms"],
}
SAMPLES: Columns = {
    "at (UTC)": lambda row: _time(row["at"]),
    "connections": lambda row: row["connections"],
    "desks": lambda row: row["desks"],
    "moves/s": lambda row: row["moves_per_second"],
    "move ms": lambda row: row["move_ms"],
    "commit ms": lambda row: row["commit_ms"],
    "lag ms": lambda row: row["lag_ms"],
    "cpu": lambda row: f"{row['cpu']:.0%}",
    "bot cpu": lambda row: f"{row['bot_cpu']:.0%}",
    "bot queue": lambda row: row["bot_queue"],
    "bots late ms": lambda row: row["bot_late_ms"],
}
ACTIONS: Columns = {
    "at (UTC)": lambda row: _time(row["at"]),
    "from": lambda row: row["username"] or row["moderator"] or row["address"],
    "action": lambda row: row["action"],
    "target": lambda row: row["target"],
    "name": lambda row: row["name"],
    "detail": lambda row: row["detail"],
}


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def print_line(text: str) -> None:
    print(printable(text))


def print_table(columns: Columns, rows: Iterable[Any]) -> None:
    """A row is one line, never wrapped or cut, so that ids can be copied and lines can be searched."""
    lines = [[name.upper() for name in columns], *([_cell(of(row)) for of in columns.values()] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print_line(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        )


def print_desk(state: Any) -> None:
    print_line(f"Desk {state['desk']}: {_kind(state)}, phase {state['phase']}, node {_cell(state['node'])}")
    print_table(SEATS, [{"seat": index, **seat} for index, seat in enumerate(state["seats"]) if seat])
    if (hand := state["hand"]) is None:
        return
    print_line(f"Hand {hand['id']}")
    if hand["landlord"] is not None:
        print_line(
            f"Seat {hand['landlord']} is the landlord, at stake {hand['stake']}, with kitty {ranks_of(hand['kitty'])}"
        )
    if moves := [f"{move['seat']}:{ranks_of(move['cards']) or 'pass'}" for move in hand["moves"]]:
        print_line(f"Moves: {' '.join(moves)}")
    if turn := state["turn"]:
        print_line(f"Seat {turn['seat']} has {turn['ms_left'] // 1000} s to {turn['kind']}")


def print_reports(reports: list[Any]) -> None:
    if not reports:
        print_line("There are no such reports.")
    for report in reports:
        gone = {"id": ERASED_NAME, "name": report["name"]}
        player, reporter = (report["player"] or gone)["id"], report["reporter"]
        print_line(
            f"Report {report['id']}, {_time(report['at'])} UTC, {report['reason']}, {report['outcome'] or 'open'}"
        )
        print_line(f"  about {player} {report['name']}")
        print_line(f"  by    {reporter['id']} {reporter['name']}")
        if report["note"]:
            print_line(f"  note  {report['note']}")
        for line in report["chat"]:
            speaker, said = line["player"] or gone, line["text"] or f"({line['phrase']})"
            print_line(f"  {'>' if speaker['id'] == player else ' '} {line['at'][11:19]} {speaker['name']}: {said}")


def _cell(value: Any) -> str:
    return "-" if value in (None, "") else printable(str(value))
