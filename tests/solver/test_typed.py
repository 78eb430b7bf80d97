import json
import subprocess

import pytest

from landlord.solver import Position
from landlord.solver.position import BadPosition
from landlord.solver.typed import read_cards
from tests.support.server import LANDLORD


@pytest.mark.parametrize(
    "text",
    [
        "3TTJABR",
        "rbajtt3",
        "RBJATT3",
        "3 10 10 j a b r",
        "300JA小王大王",
        "3,10,T,J,A,王炸",
        "３　１０，１０、Ｊ；ａ 大小王",
        "\ufeff3\u00a010\t10\r\nJ A\u200b 双王\n",
        "♠3 ♥\ufe0f10 10♦ J♣ A♤ black joker, Red Joker",
        "3s 10h Td JC as BJ RJ",
        '["3S", "TH", "TD", "JS", "AS", "BJ", "RJ"]',
        "黑桃3 红桃十 方块10 梅花勾 尖 小鬼 大鬼",
    ],
)
def test_every_spelling_gives_the_same_cards(text):
    assert read_cards(text) == "3TTJABR"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "one") for text in ("1", "3 11 12", "1 0")),
        *((text, "which_joker") for text in ("3 王", "joker", "🃏")),
        *((text, "ambiguous") for text in ("BJ", "3 4 rj")),
        *((text, "suits") for text in ("22D", "jack", "3S 4")),
        *((text, "unknown") for text in ("3-7", "3x2", "3*2", "对3", "三个5", "34/56", "pass", "\x1b[2J", "\ud800")),
        *((text, "unknown") for text in ("十一", "十二", "九 十三")),
        *((text, "too_many") for text in ("10 0 T t 十", "小王 B")),
        (" " * 501, "too_long"),
    ],
)
def test_what_would_need_a_guess_is_refused(text, reason):
    with pytest.raises(BadPosition) as refused:
        read_cards(text)
    assert refused.value.reason == reason
    assert str(refused.value).isprintable()


def solve(*arguments):
    done = subprocess.run([*LANDLORD, "solve", *arguments], capture_output=True, text=True)
    return done.returncode, done.stdout or done.stderr


def test_the_command():
    assert solve("3 4 5 5 k k", "３４５５２２", "--json") == (0, '{"wins": true, "moves": ["4", "5"]}\n')
    _, text = solve("QK", "3 10 10 A A", "--turn", "1", "--beat", "jj")
    assert text.endswith("Peasant, to answer JJ from landlord, wins with: pass, AA\n")
    lost = json.loads(solve("34", "5", "6", "--line", "--json")[1])
    assert (lost["wins"], lost["moves"]) == (False, [])
    assert Position.of(["34", "5", "6"]).after_all(lost["line"]).winner == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["3", "4", "5", "6"], 2, "put quotes around"),
        (["3", "王"], 2, "seat 1: which joker?"),
        (["333", "33"], 2, "5 of rank 3"),
        (["3455KK", "345522", "--limit", "10"], 1, "too hard"),
    ],
)
def test_the_command_names_the_cause(arguments, status, message):
    code, text = solve(*arguments)
    assert (code, text.count("\n")) == (status, 1)
    assert message in text
