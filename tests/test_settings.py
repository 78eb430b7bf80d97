import re
import tomllib
from pathlib import Path

import pytest

from landlord.settings import Settings, SettingsError, load_settings

CONFIG = '# 我们的牌桌\nturn_seconds = 12.5\nport = 9000\nrate_limits = false\nsite_password = "芝麻开门"\n'
WANTED = Settings(turn_seconds=12.5, port=9000, rate_limits=False, site_password="芝麻开门")


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for name in ("config", *Settings.model_fields):
        monkeypatch.delenv(f"LANDLORD_{name.upper()}", raising=False)


@pytest.fixture
def load(tmp_path):
    def load(content, **flags):
        (path := tmp_path / "landlord.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(flags, path)

    return load


def test_a_flag_beats_a_variable_which_beats_the_file(load, monkeypatch):
    monkeypatch.setenv("LANDLORD_PORT", "2")
    monkeypatch.setenv("LANDLORD_TURN_SECONDS", "2")
    monkeypatch.setenv("LANDLORD_BID_SECONDS", "")
    settings = load("port = 3\nturn_seconds = 3\nbid_seconds = 3", port="1", turn_seconds=None)
    assert (settings.port, settings.turn_seconds, settings.bid_seconds, settings.grace_seconds) == (1, 2, 3, 20)


@pytest.mark.parametrize(
    "saved",
    [
        CONFIG.encode("utf-8-sig"),
        CONFIG.encode("utf-16"),
        ("\ufeff" + CONFIG.replace("\n", "\r\n")).encode("utf-16-be"),
        CONFIG.replace("\n", "\r\n").rstrip(),
        CONFIG.replace("\n", "\r"),
        CONFIG.replace("_", "-"),
        CONFIG.replace("port", "PORT"),
        CONFIG.replace("12.5", '"12.5"').replace("9000", "' 9000 '").replace("false", '"False"'),
        CONFIG + 'public_url = ""\nlog_level = "INFO"\ntrusted_proxies = ""',
    ],
    ids=["bom", "utf-16", "utf-16-be", "crlf", "cr", "dashes", "capitals", "quoted", "blanks"],
)
def test_a_config_file_as_people_save_it(saved, load):
    assert load(saved) == WANTED


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("turn_second = 3", "unknown key 'turn_second' in .*landlord.toml; the nearest setting is turn_seconds"),
        ("turn-seconds = 3\nturn_seconds = 4", "turn_seconds is set twice"),
        ("[server]\nport = 1", "table 'server'.*top level"),
        ("turn_seconds = -1", "bad turn_seconds in .*landlord.toml"),
        ("turn_seconds = nan", "bad turn_seconds"),
        ("turn_seconds = true", "bad turn_seconds.*expected a number"),
        ('turn_seconds = "1,5"', "bad turn_seconds"),
        ("port = 70000", "bad port"),
        ("port = " + "9" * 5000, "not TOML"),
        ("site_password = 1234", "bad site_password.*in quotes"),
        ('site_password = ""', "bad site_password"),
        ('public_url = "example.com"', "bad public_url.*https://"),
        ('public_url = "https://example.com:x"', "bad public_url"),
        ('trusted_proxies = "proxy"', "bad trusted_proxies"),
        ('db = "a\\u0000b"', "bad db"),
        ("\nhost = 0.0.0.0", "not TOML.*line 2"),
        ("a = " + "[" * 5000, "not TOML"),
        (CONFIG.encode("gb18030"), "not UTF-8"),
        ("#" * (2**20 + 1), "over 1 MiB"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_config_file_is_named_in_one_line(content, words, load):
    with pytest.raises(SettingsError, match=words) as error:
        load(content)
    assert "\n" not in str(error.value)


def test_an_error_names_where_the_value_came_from_but_never_a_secret(monkeypatch, tmp_path):
    with pytest.raises(SettingsError, match=r"cannot read the config file .*absent\.toml"):
        load_settings({}, tmp_path / "absent.toml")
    with pytest.raises(SettingsError, match="--grace-seconds"):
        load_settings({"grace_seconds": "soon"})
    monkeypatch.setenv("LANDLORD_ADMIN_TOKEN", "open sesame")
    with pytest.raises(SettingsError, match="LANDLORD_ADMIN_TOKEN") as error:
        load_settings({})
    assert "sesame" not in str(error.value) + repr(Settings(admin_token="sesame", db="postgresql://me:sesame@db/x"))


def test_the_manual_lists_every_setting_with_its_default():
    manual = (Path(__file__).parent.parent / "docs/settings.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| `(\w+)` \| `?(.*?)`? \|", manual, re.MULTILINE))
    assert listed.keys() == Settings.model_fields.keys()
    assert Settings(**{name: default for name, default in listed.items() if default != "none"}) == Settings()
    assert Settings(**tomllib.loads(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])) != Settings()


@pytest.mark.parametrize(
    ("line", "shown", "right"),
    [
        ("host = 127.0.0.1  # sesame", "host = 127.0.0.1", 'host = "127.0.0.1"'),
        ("host = “a”", "host = <left double quotation mark>a<right double quotation mark>", 'host = "127.0.0.1"'),
        ("port\u00a0= 80", "port<no-break space>= 80", "port = 8000"),
        ("Turn-Seconds＝４", "Turn-Seconds<fullwidth equals sign><fullwidth digit four>", "turn_seconds = 25"),
        ("port: 80", "port: 80", "port = 8000"),
        ('db = "C:\\Users\\张三\\a.db"', 'db = "C:\\Users\\张三\\a.db"', "db = 'landlord.db' (text with a backslash"),
        ("db = 'a.db", "db = 'a.db", "db = 'landlord.db'"),
        ("db = postgresql://me:sesame@db/x", "db = ***", "db = 'landlord.db'"),
        ("db = host=db password=sesame", "db = ***", "db = 'landlord.db'"),
        ("admin_token = sesame", "admin_token = ***", 'admin_token = "'),
        ('site_password = "sesame”', 'site_password = "***<right double quotation mark>', 'site_password = "'),
        ("site_pasword = sesame", "site_pasword = ***", 'site_password = "'),
        ('host = "a" admin_token = "sesame"', 'host = "***"', "host = "),
        ("sesame", "***", "host = "),
        ("sesame= =", "***", "host = "),
    ],
    ids=ascii,
)
def test_a_line_that_is_not_toml_is_shown_beside_a_right_one_without_its_secret(line, shown, right, load):
    with pytest.raises(SettingsError) as error:
        load(f"grace_seconds = 1\r\n{line}\r\nbid_seconds = 1\r\n")
    assert f"; the line reads: {shown}; a right one is: {right}" in str(error.value)
    assert "sesame" not in str(error.value).partition("is not TOML")[2]


@pytest.mark.parametrize("name", Settings.model_fields)
def test_the_example_in_a_refusal_is_accepted(name, load):
    with pytest.raises(SettingsError) as error:
        load(f"{name} = 2026-01-01")
    assert load(str(error.value).partition("a right line is: ")[2]).model_fields_set == {name}
