"""From a client's bytes to checked values. No error repeats what the client sent."""

import unicodedata
from typing import Annotated, Any

import orjson
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from landlord.protocol.refusal import Refusal

MOST_VALUES = 10_000  # several times as many as the longest hand record has
BIDI_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")  # fillers that Unicode files as visible


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


def parse_json(raw: str | bytes, max_depth: int) -> Any:
    if isinstance(raw, str):
        brackets, commas = raw.count("[") + raw.count("{"), raw.count(",")
    else:
        brackets, commas = raw.count(b"[") + raw.count(b"{"), raw.count(b",")
    if brackets + commas > MOST_VALUES:  # counted first, since building that many would hold up the loop
        raise Refusal("bad_request", f"JSON may hold {MOST_VALUES} commas and opening brackets at most")
    try:
        value = orjson.loads(raw)
    except orjson.JSONDecodeError:
        raise Refusal("bad_request", "that is not valid JSON") from None
    if brackets > max_depth and _is_deeper(value, max_depth):
        raise Refusal("bad_request", f"JSON may nest {max_depth} deep at most")
    return value


def _is_deeper(value: Any, limit: int) -> bool:
    level = [value]
    for _ in range(limit):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
        ]
    return any(isinstance(node, dict | list) for node in level)


def bad_request(error: ValidationError) -> Refusal:
    first = error.errors(include_url=False, include_input=False)[0]
    if first["type"] == "extra_forbidden":
        return Refusal("bad_request", f"{'.'.join(map(str, first['loc'][:-1]))}: there is an unknown key")
    message = "expected an object" if first["type"] == "model_type" else first["msg"].removeprefix("Value error, ")
    return Refusal("bad_request", ": ".join(filter(None, [".".join(map(str, first["loc"])), message])))


def _check_plain(text: str) -> str:
    if any(char in BIDI_CONTROLS or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in text):
        raise ValueError("control characters are not allowed")
    return text


def _clean_name(text: str, longest: int) -> str:
    name = _check_plain(unicodedata.normalize("NFC", text.strip()))
    if not 1 <= len(name) <= longest:
        raise ValueError(f"a name has 1 to {longest} characters")
    # Unassigned code points count as visible, so that emoji newer than this Python are allowed.
    if all(char in BLANK_LETTERS or unicodedata.category(char) in ("Cf", "Zs", "Mn", "Me") for char in name):
        raise ValueError("a name needs a visible character")
    return name


def name_of(longest: int) -> AfterValidator:
    return AfterValidator(lambda text: _clean_name(text, longest))


Name = Annotated[str, name_of(20)]
PlainText = Annotated[str, AfterValidator(_check_plain)]
