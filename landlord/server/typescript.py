"""Prints the browser client's types for the wire values; `make types` runs it."""

import json
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from typing_extensions import is_typeddict

from landlord.protocol import accounts, clubs, options, practice, puzzles, reviews, tournaments, wire

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def declarations() -> str:
    blocks = ["// Generated from landlord/protocol by `make types`. Do not edit."]
    modules = options, wire, accounts, reviews, practice, puzzles, tournaments, clubs
    for name, kind in {name: kind for module in modules for name, kind in vars(module).items()}.items():
        if is_typeddict(kind) and kind.__module__.startswith("landlord.") and not name.startswith("_"):
            fields = "".join(
                f"  {key}{'?' * (key in kind.__optional_keys__)}: {_spell(value)};\n"
                for key, value in get_type_hints(kind).items()
            )
            blocks.append(f"export interface {name} {{\n{fields}}}")
        elif get_origin(kind) in (Literal, UnionType) or _is_enum(kind):
            blocks.append(f"export type {name} = {_spell(kind)};")
    return "\n\n".join(blocks) + "\n"


def _spell(kind: Any) -> str:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal or _is_enum(kind):
        return " | ".join(json.dumps(value) for value in arguments or kind)
    if origin in (Union, UnionType):
        return " | ".join(map(_spell, arguments))
    if origin is list:
        item = _spell(arguments[0])
        return f"({item})[]" if " | " in item else f"{item}[]"
    return PLAIN.get(kind) or str(kind.__name__)


def _is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


if __name__ == "__main__":
    print(declarations(), end="")
