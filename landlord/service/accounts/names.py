"""Names that would pass for the server's own voice."""

import unicodedata

from landlord.desk.state import ERASED_NAME
from landlord.protocol.refusal import Refusal

RESERVED = (
    ERASED_NAME, "admin", "administrator", "moderator", "operator", "system",
    "已注销", "已註銷", "管理员", "管理員", "系统", "系統", "系统管理员", "系統管理員", "官方", "客服",
)  # fmt: skip

# Cyrillic and Greek letters that are drawn like Latin ones, and the l that passes for a capital I.
_LOOKALIKES = str.maketrans(
    "\u0430\u0435\u043e\u0440\u0455\u0456\u0443\u043c\u0442\u0501\u03b1\u03b5\u03b9\u03bc\u03bd\u03bf\u03c1\u03c4l",
    "aeopsiymtdaeimnopti",
)
_BLANK_LETTERS = "\u115f\u1160"  # Unicode files these Hangul fillers as letters.


def _skeleton(name: str) -> str:
    """The letters of a name, whatever their case, width or accents, and whatever stands between them."""
    folded = unicodedata.normalize("NFKD", name).casefold().translate(_LOOKALIKES)
    return "".join(char for char in folded if char.isalpha() and char not in _BLANK_LETTERS)


_RESERVED = frozenset(map(_skeleton, RESERVED))


def check_not_reserved(name: str) -> None:
    if _skeleton(name) in _RESERVED:
        raise Refusal("bad_request", "that name is reserved for the server", rule="name_reserved")
