"""The server's settings: flags beat variables, which beat the config file."""

import json
import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    IPvAnyNetwork,
    ValidationError,
    field_validator,
)

from landlord.config_file import BadFile, read_toml
from landlord.protocol.options import Options
from landlord.protocol.presets import named_options
from landlord.protocol.site import LINK_EXAMPLE, Admit, Host, footer_link, one_line
from landlord.protocol.tournaments import MAX_BOARDS

SECRETS = ("admin_token", "site_password", "nats")
# For the settings whose default shows nothing.
EXAMPLES = {
    "db": "'landlord.db'",
    "nats": '"nats://127.0.0.1:4222"',
    "admin_token": '"a-long-random-text"',
    "site_password": '"some words"',
    "public_url": '"https://example.com/cards/"',
    "time_zone": '"Asia/Shanghai"',
    "break_seconds": "8",
    "trusted_proxies": '["127.0.0.1"]',
    "site_name": '"Friday cards"',
    "site_notice": '"We play on Fridays at eight."',
    "site_links": f'["{LINK_EXAMPLE}"]',
    "refused_words": "'words.txt'",
}
PLAIN_REASONS = {
    "string_type": "expected text in quotes",
    "string_pattern_mismatch": "expected letters, digits or punctuation of ASCII, with no space",
}


class SettingsError(Exception):
    """One line that names the setting or file at fault."""


def _no_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number")
    return value


def _printable(path: str) -> str:
    if any(char < " " for char in path):
        raise ValueError("it holds a control character; in TOML, put a path with backslashes in single quotes")
    return path


def _listed(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _joined(value: Any) -> Any:
    return ",".join(map(str, value)) if isinstance(value, list) else value


def _split_links(value: Any) -> Any:
    return [entry for entry in re.split("[|\uff5c\n]", value) if entry.strip()] if isinstance(value, str) else value


def _checked_link(entry: str) -> str:
    footer_link(entry)
    return entry


def _line_or_none(value: Any) -> Any:
    return one_line(value) or None if isinstance(value, str) else value


Seconds = Annotated[float, Field(ge=0, le=10**9, allow_inf_nan=False), BeforeValidator(_no_boolean)]
Rate = Annotated[float, Field(gt=0, le=10**9, allow_inf_nan=False), BeforeValidator(_no_boolean)]
Count = Annotated[int, Field(ge=1, le=10**9), BeforeValidator(_no_boolean)]
Port = Annotated[int, Field(ge=0, le=65535), BeforeValidator(_no_boolean)]
AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
OneLine = BeforeValidator(_line_or_none)
Links = Annotated[
    list[Annotated[str, AfterValidator(_checked_link)]], Field(max_length=8), BeforeValidator(_split_links)
]
Networks = Annotated[list[IPvAnyNetwork], BeforeValidator(_listed)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    host: str = Field("127.0.0.1", min_length=1)
    """The address to listen on; 0.0.0.0 lets other devices in."""
    port: Port = 8000
    """The port to listen on; 0 picks a free one."""
    db: Annotated[str, AfterValidator(_printable)] = Field("landlord.db", min_length=1, repr=False)
    """A SQLite path, or a postgresql:// URL."""
    nats: str | None = Field(None, repr=False)
    """A NATS URL; with PostgreSQL, it makes this process one node of a cluster."""
    admin_token: str | None = Field(None, pattern=r"^[!-~]+$", repr=False)
    """The bearer token of the admin routes; without it, one is made at the first start and shown once."""
    site_password: str | None = Field(None, min_length=1, repr=False)
    """A password that newcomers must give."""
    public_url: str | None = None
    """The address that players use, for invite links and the origin check."""
    trusted_proxies: Networks = Field(default_factory=list)
    """Addresses or networks, separated by commas, whose forwarded headers count."""
    log_level: Annotated[Literal["debug", "info", "warning", "error"], AnyCase] = "info"
    """The least level that is logged: debug, info, warning or error."""
    log_format: Annotated[Literal["text", "json"], AnyCase] = "text"
    """Log lines as text or json."""
    time_zone: str | None = None
    """The IANA zone, such as Asia/Shanghai, whose midnight begins a new day; without it, the host's own."""
    quick_rules: Annotated[str, BeforeValidator(_joined)] = "classic"
    """Quick match's rules: classic, wild, no_shuffle or high_stakes; or several, separated by commas."""
    daily_boards: Annotated[int, Field(ge=0, le=MAX_BOARDS), BeforeValidator(_no_boolean)] = 4
    """How many boards the day's deals have, from the next day on; 0 switches them off."""
    break_seconds: Seconds | None = None
    """A live tournament's break after each board; without it, ten times bot_delay_seconds, and at least 1."""

    site_name: Annotated[Annotated[str, Field(max_length=40)] | None, OneLine] = None
    """The site's name, in the title, the lobby, the installed app and a link's preview."""
    site_notice: Annotated[Annotated[str, Field(max_length=500)] | None, OneLine] = None
    """A notice that stands in the lobby."""
    site_links: Links = Field(default_factory=list)
    """The lobby's footer: each entry is TEXT = ADDRESS, or a text alone, and a vertical bar separates them."""
    admit: Annotated[Admit, AnyCase] = "anyone"
    """Who may play: anyone, accounts, or approved (accounts that the operator has approved)."""
    refused_words: Annotated[str, AfterValidator(_printable)] | None = None
    """A file of words that are refused in names and chat."""

    bid_seconds: Seconds = 15
    """The clock for a bid or a double."""
    turn_seconds: Seconds = 25
    """The clock for a play."""
    grace_seconds: Seconds = 20
    """How long a player who dropped is waited for."""
    bot_delay_seconds: Seconds = 0.8
    """The pause before a bot or stand-in moves."""
    bot_workers: Annotated[int, Field(ge=0, le=256), BeforeValidator(_no_boolean)] = 0
    """The most processes that think for bots and hints; 0 is one for each core, up to 8."""
    bot_fill_seconds: Seconds = 15
    """How long a ready player waits at a quick-match desk before bots take the empty seats."""
    ready_seconds: Seconds = 30
    """How long a quick-match desk, or a match between hands, waits for someone to ready."""
    hold_seconds: Seconds = 1800
    """How long a private desk, or a game against bots alone, waits for its people."""
    idle_desk_seconds: Seconds = 3600
    """How long a waiting desk lasts when nobody does anything."""
    challenge_seconds: Seconds = 30
    """How long a challenge can be accepted."""
    guest_days: Rate = 30
    """How long a guest with no finished hand or solved puzzle is kept unseen."""

    rate_limits: bool = True
    """false lifts the rate and per-address limits, for load tests; size limits stay."""
    requests_per_second: Rate = 200
    """HTTP requests of one address, a long list or a large body counting as several; beyond it they wait."""
    packets_per_second: Rate = 500
    """Intents, polls and KiB of Socket.IO from one address; beyond it they wait."""
    intents_per_second: Rate = 20
    """Intents of one player."""
    intent_burst: Count = 40
    """Intents of one player at once."""
    chat_per_second: Rate = 1
    """Chat lines and phrases of one player."""
    chat_burst: Count = 5
    """Chat lines and phrases of one player at once."""
    guests_per_minute: Count = 120
    """New guests from one address."""
    private_desks_per_minute: Count = 120
    """New private desks from one address; each outlasts its players by hold_seconds."""
    logins_per_minute: Count = 10
    """Failed logins for one name and address."""
    guesses_per_minute: Count = 60
    """Wrong desk codes, and wrong site passwords, from one address."""
    reviews_per_minute: Count = 8
    """New reviews by the coach for one address."""
    max_player_connections: Count = 8
    """Connections of one player."""
    max_address_connections: Count = 500
    """Connections from one address."""
    max_watchers: Count = 200
    """Watchers of one desk."""
    max_unsent_messages: Count = 500
    """Messages waiting for one connection; past it the connection is closed, and resyncs on its return."""
    max_message_bytes: Count = 16 * 2**10
    """The size of a Socket.IO message."""
    max_body_bytes: Count = 64 * 2**10
    """The size of a REST body."""
    max_record_bytes: Count = 2**20
    """The size of an uploaded hand record."""
    max_json_depth: Count = 16
    """The nesting of JSON in a message or body."""

    @property
    def quick_options(self) -> Options:
        return named_options(self.quick_rules)

    @property
    def own_site(self) -> Host:
        links = [footer_link(entry) for entry in self.site_links]
        return {"name": self.site_name, "notice": self.site_notice, "links": links, "admit": self.admit}

    @field_validator("quick_rules")
    @classmethod
    def _known_rules(cls, names: str) -> str:
        named_options(names)
        return names

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str | None) -> str | None:
        if name is None:
            return None
        zones = {zone.lower(): zone for zone in available_timezones()}
        if zone := zones.get(name.strip().lower().replace(" ", "_")):
            return zone
        raise ValueError("expected an IANA name, such as Asia/Shanghai (for all of China) or America/New_York")

    @field_validator("nats", "public_url", "time_zone", "refused_words", mode="before")
    @classmethod
    def _blank_is_none(cls, value: Any) -> Any:
        """TOML has no null. A blank secret stays an error, since it may be a mistake that lets everyone in."""
        return None if value == "" else value

    @field_validator("public_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or "?" in url or "#" in url:
            raise ValueError("expected an address such as https://example.com/cards/")
        return url.rstrip("/") + "/"


def load_settings(flags: Mapping[str, Any], config: Path | None = None) -> Settings:
    """A flag that is None was not given."""
    config = config or (Path(named) if (named := os.environ.get("LANDLORD_CONFIG")) else None)
    variables = {name: os.environ.get(f"LANDLORD_{name.upper()}") or None for name in Settings.model_fields}
    values, origins = {}, {}
    for origin, source in (
        (f"in {config}", _read_config(config) if config else {}),
        ("from the variable LANDLORD_{upper}", variables),
        ("from the flag --{dashed}", flags),
    ):
        for name, value in source.items():
            if value is not None:
                values[name] = value
                origins[name] = origin.replace("{upper}", name.upper()).replace("{dashed}", name.replace("_", "-"))
    try:
        return Settings(**values)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        reason = PLAIN_REASONS.get(first["type"], first["msg"].removeprefix("Value error, "))
        example = f"; a right line is: {_example(name)}" if origins[name].startswith("in ") else ""
        raise SettingsError(f"bad {name} {origins[name]}: {reason}{example}") from None


def _example(name: str) -> str:
    return f"{name} = {EXAMPLES.get(name) or json.dumps(Settings.model_fields[name].default)}"


def _read_config(path: Path) -> dict[str, Any]:
    try:
        table = read_toml(path, {name: _example(name) for name in Settings.model_fields}, SECRETS)
    except BadFile as error:
        raise SettingsError(str(error)) from None
    values: dict[str, Any] = {}
    for key, value in table.items():
        name = key.lower().replace("-", "_")
        if isinstance(value, dict):
            raise SettingsError(f"{path} has a table {key!r}; settings go at the top level, with no [heading]")
        if name not in Settings.model_fields:
            nearest = get_close_matches(name, Settings.model_fields, n=1, cutoff=0)[0]
            raise SettingsError(f"unknown key {key!r} in {path}; the nearest setting is {nearest}")
        if name in values:
            raise SettingsError(f"{name} is set twice in {path}")
        values[name] = value
    return values
