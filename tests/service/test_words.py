"""The file of refused words, as people save it, and what it matches."""

import pytest

from landlord.protocol.refusal import Refusal
from landlord.service.moderation.words import Words, read_words
from landlord.settings import SettingsError

CLEAN = "ass\nbad guy\n笨蛋\nspam*\n*crème\n"


def refuses(words, text):
    try:
        words.check(text)
    except Refusal:
        return True
    return False


@pytest.mark.parametrize(
    "text",
    [
        *["ass", "You ASS!", "a s s", "a.s.s", "\uff41\uff53\uff53", "a\u200bss", "àss", "BigAss", "ass99", "你ass啊"],
        *["bad guy", "BadGuy", "bad_guy", "你是笨蛋吗", "笨 蛋", "笨*蛋", "笨😀蛋", "spammer", "icecreme"],
    ],
    ids=ascii,
)
def test_a_word_is_found_in_its_disguises(text):
    assert refuses(Words(CLEAN.splitlines()), text)


@pytest.mark.parametrize("text", ["pass", "I pass, so assume", "as sure as", "bad guys", "笨鸡蛋", "antispam", ""])
def test_other_words_are_spared(text):
    assert not refuses(Words(CLEAN.splitlines()), text)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").rstrip().encode(),
        CLEAN.encode("utf-16"),
        CLEAN.upper().replace("\n", " \u00a0\n\n\u3000").encode(),
        "# pass, hello\nass # rude\nbad guy\uff0c笨蛋\u3001spam*; *crème".encode(),
        '"ass",,\n"bad guy",“笨蛋”,\nspam*\t*crème\n*\n,,\n'.encode(),
    ],
    ids=["notepad", "old mac", "utf-16", "padded", "commas", "spreadsheet"],
)
def test_a_file_means_the_same_however_it_is_saved(tmp_path, saved):
    (tmp_path / "words").write_bytes(saved)
    words = read_words(str(tmp_path / "words"))
    texts = ["ass", "bad guy", "笨蛋", "spammer", "icecreme", "pass", "hello", "rude", "bad"]
    assert [text for text in texts if refuses(words, text)] == texts[:5]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (None, "cannot read"),
        ("笨蛋\n".encode("gbk"), "save it as UTF-8"),
        ("ass\n".encode("utf-16-le"), "save it as UTF-8"),
        (b"ass\n" + b"word " * 30, "line 2 .* a line of its own"),
        (b"a\n" * 2**19 + b"a", "over 1 MiB"),
    ],
    ids=["missing", "gbk", "utf-16 with no mark", "one long line", "huge"],
)
def test_a_file_that_cannot_be_used_names_the_cause(tmp_path, saved, cause):
    if saved:
        (tmp_path / "words").write_bytes(saved)
    with pytest.raises(SettingsError, match=cause):
        read_words(str(tmp_path / "words"))
