"""A Botzone program for the tests. Like a real one, it knows only what the requests tell it.

Its arguments are a mode (`once`, `keep`, or `first` for a one-shot program of the first game), a file in which it logs
each input, and maybe how and when to misbehave.
"""

import json
import os
import sys
import time

mode, log, fault, fault_turn = [*sys.argv[1:], "", "-1"][:4]


def rank(card):
    return card // 4 + card // 53


def decide(requests, responses):
    """It bids the least that it may, leads its lowest card, and beats a single card if it can."""
    if "bid" in requests[-1] and mode != "first":
        best = max(requests[-1]["bid"], default=0)
        return str(best + 1)
    hand = set(requests[0]["own"])
    for request in requests:
        if mode != "first" and "publiccard" in request and request["pos"] == request["landlord"]:
            hand |= set(request["publiccard"])
    hand = sorted(hand - {card for played in responses if isinstance(played, list) for card in played})
    target = requests[-1]["history"][1] or requests[-1]["history"][0]
    if not target:
        return hand[:1]
    return [card for card in hand if len(target) == 1 and rank(card) > rank(target[0])][:1]


def misbehave():
    if fault == "hang":
        if helper := os.fork():
            note({"helper": helper})
        time.sleep(120)
    while fault == "flood":
        print("x" * 10_000)
    if fault == "crash":
        sys.exit("out of \x1b[31mideas")
    print(fault)


def note(entry):
    with open(log, "a") as file:
        print(json.dumps({"pid": os.getpid(), **entry}), file=file)


def answer(message, requests, responses):
    note({"input": message})
    if len(requests) - 1 == int(fault_turn):
        return misbehave()
    responses.append(decide(requests, responses))
    print(json.dumps({"response": responses[-1], "data": f"turn {len(requests)}", "globaldata": "met before"}))


if os.environ.get("USER") != "root":
    sys.exit("this is not Botzone")
first = json.loads(input() if mode == "keep" else sys.stdin.read())
requests, responses = list(first["requests"]), list(first["responses"])
answer(first, requests, responses)
while mode == "keep":
    print(">>>BOTZONE_REQUEST_KEEP_RUNNING<<<")
    requests.append(json.loads(input()))
    answer(requests[-1], requests, responses)
