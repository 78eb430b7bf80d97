"""What the host says of their own site. All of it is text."""

import re
import unicodedata
from typing import Literal
from urllib.parse import urlsplit

from typing_extensions import TypedDict

Admit = Literal["anyone", "accounts", "approved"]
LINK_EXAMPLE = "Privacy = https://example.com/privacy"
LONGEST_LABEL, LONGEST_ADDRESS = 80, 500


class FooterLink(TypedDict):
    text: str
    url: str | None


class Host(TypedDict):
    name: str | None
    notice: str | None
    links: list[FooterLink]
    admit: Admit


def one_line(text: str) -> str:
    """Line ends become spaces, and the direction marks that come along with pasted text go."""
    line = " ".join(re.sub("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]", "", text).split())
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in line):
        raise ValueError("it holds a control character")
    return line


def footer_link(entry: str) -> FooterLink:
    """From `TEXT = ADDRESS`, or a text alone. Raises ValueError."""
    text, *address = (part.strip() for part in re.split("[=\uff1d]", one_line(entry), maxsplit=1))
    if not text or "://" in text:
        raise ValueError(f"a link has its text first, as in {LINK_EXAMPLE}")
    if len(text) > LONGEST_LABEL:
        raise ValueError(f"a link's text has {LONGEST_LABEL} characters at most")
    if not address:
        return {"text": text, "url": None}
    url = address[0]
    if not re.fullmatch(r"(https?://|mailto:|tel:)\S+", url, re.IGNORECASE | re.ASCII) or not _names_something(url):
        raise ValueError(f"the address of {text!r} must begin with https://, http://, mailto: or tel:, with no space")
    if len(url) > LONGEST_ADDRESS:
        raise ValueError(f"the address of {text!r} has over {LONGEST_ADDRESS} characters")
    return {"text": text, "url": url}


def _names_something(url: str) -> bool:
    parts = urlsplit(url)
    return bool(parts.hostname if parts.scheme.startswith("http") else parts.path)
