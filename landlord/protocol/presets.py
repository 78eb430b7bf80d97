"""Rules by name, as a host writes them. The page offers the same presets, and a test holds the two equal."""

import re
import unicodedata

from landlord.protocol.options import Options, with_defaults

PRESETS: dict[str, dict[str, object]] = {
    "classic": {},
    "wild": {"wild": True},
    "no_shuffle": {"no_shuffle": True},
    "high_stakes": {"bidding": "rob", "open_hands": True, "super_double": True, "cap": 512},
}
_NAMED = (
    PRESETS | {"rob": {"bidding": "rob"}} | {name: {name: True} for name in ("doubling", "open_hands", "super_double")}
)


def named_options(names: str) -> Options:
    """All the presets and single rules that are named, between commas. Raises ValueError for any other name."""
    known = {_letters(name): rules for name, rules in _NAMED.items()}
    given = [name for name in map(_letters, unicodedata.normalize("NFKC", names).split(",")) if name]
    if not given or not known.keys() >= set(given):
        raise ValueError(f"expected one or more of these, separated by commas: {', '.join(_NAMED)}")
    return with_defaults(**{key: value for name in given for key, value in known[name].items()})


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())
