"""Play from here: a finished hand taken up again, by one person and two bots.

Nothing is stored. Each request names the point of the record and every answer since, and the desk is built again from
those. So practice holds no seat, touches no rating or history, and goes on after a restart, on any node.
"""

from hashlib import sha256
from typing import cast

from landlord.desk import events as e
from landlord.desk import public
from landlord.desk.deadlines import Timing
from landlord.desk.draft import BOT_NAMES, Draft
from landlord.desk.state import Desk, DeskHand, Player, Seat, Turn
from landlord.desk.views import event_for, state_for
from landlord.protocol import wire
from landlord.protocol.options import Options, ruleset_of
from landlord.protocol.practice import PracticeAnswer, PracticeHints, PracticeResult, PracticeRound
from landlord.protocol.refusal import Refusal
from landlord.rules.answers import Answer, Bid, Double, PlayCards, Show, answer_of
from landlord.rules.cards import sort_cards
from landlord.rules.deal import Deal
from landlord.rules.hand import Hand, start
from landlord.rules.score import OPEN_FROM_DEAL, OPEN_FROM_LEAD
from landlord.service.bots.pool import BotPool

NO_CLOCK = Timing(bid=0, turn=0)
NO_SEED = ""  # The cards come from the record, and a deal that is passed out is not dealt again.


class Practice:
    def __init__(self, record: wire.Record, person: Player, seat: int, step: int, line: list[PracticeAnswer]) -> None:
        """Takes the record's first `step` bids, doubles and moves, and then `line`. Raises Refusal."""
        self._seat, self._draft = seat, Draft(_dealt(record, person, seat), 0, NO_SEED)
        for answer in [*_recorded(record, seat, step), *map(_read, line)]:
            self._answer(answer)

    async def play_on(self, own: PracticeAnswer | None, bots: BotPool, pause_ms: int) -> PracticeRound:
        """The person's answer, if they give one, and then the bots' until the person is on turn again."""
        state, known = self._view(self._seat), len(self._draft.steps)
        answers: list[Answer] = []
        if own is not None:
            self._check_own_turn()
            answers.append(_read(own))
            self._answer(answers[-1])
        while (turn := self._draft.desk.turn) and turn.seat != self._seat:
            level = self._draft.desk.seat(turn.seat).player.level or "champion"
            answers.append(answer_of(await bots.move(self._view(turn.seat), level)))
            self._answer(answers[-1])
        events = [event_for(step, self._seat, NO_CLOCK, 0) for step in self._draft.steps[known:]]
        return {
            "state": state,
            "events": cast(list[wire.DeskEvent], events),
            "answers": [_written(answer) for answer in answers],
            "result": _result(self._draft.desk.running().state),
            "pause_ms": pause_ms,
        }

    async def hints(self, bots: BotPool) -> PracticeHints:
        if self._check_own_turn().kind != "play":
            raise Refusal("bad_request", "hints are for a turn to play")
        view = self._view(self._seat)
        # The pool remembers hints by desk and turn, so each position needs a name of its own.
        view["desk"] = sha256(repr(self._draft.desk.running().state).encode()).hexdigest()
        plays = [cast(PlayCards, answer_of(hint)) for hint in await bots.hints(view, "champion")]
        return {"plays": [list(play.cards) for play in plays], "combos": [public.combo(play.combo) for play in plays]}

    def _check_own_turn(self) -> Turn:
        turn = self._draft.desk.turn
        if turn is None or turn.seat != self._seat:
            raise Refusal("bad_request", "after this line, the seat is not on turn")
        return turn

    def _answer(self, answer: Answer) -> None:
        draft = self._draft
        if (turn := draft.desk.turn) is None:
            raise Refusal("bad_request", "the line goes on after the hand is over")
        try:
            draft.answer(answer, "player" if turn.seat == self._seat else "bot")
        except Refusal as illegal:
            raise Refusal("bad_request", f"an answer is not legal: {illegal.error['message']}") from None
        if turn.kind == "bid" and draft.desk.running().state.landlord is not None:
            draft.emit(e.LandlordChosen())

    def _view(self, seat: int) -> wire.State:
        return state_for(self._draft.desk, seat, NO_CLOCK, 0)


def _dealt(record: wire.Record, person: Player, seat: int) -> Desk:
    """A bot keeps its level, and the champion takes the place of each other person."""
    result, first = record["result"], record["bids"][0]["seat"]
    options: Options = {**record["options"], "match": None, "clock": None, "hints": True, "counter": True}
    deal = Deal(tuple(map(sort_cards, record["hands"])), sort_cards(record["kitty"]), first, result.get("wild"))
    open_seats = [index for index, factor in enumerate(result.get("open", [])) if factor == OPEN_FROM_DEAL]
    hand = start(ruleset_of(options), deal, result["fairness"]["deal"], open_seats)
    levels = [player.get("level", "champion") for player in record["players"]]
    players = [Player(f"bot-{index}", BOT_NAMES[level], level) for index, level in enumerate(levels)]
    players[seat] = person
    return Desk(
        id="practice",
        seed=NO_SEED,
        last_turn=0,
        waiting_since=0,
        active_at=0,
        options=options,
        phase="bid",
        seats=tuple(Seat(player, order=index, since=0) for index, player in enumerate(players)),
        hand=DeskHand(record["id"], NO_SEED, (), 0, hand),
        turn=Turn(0, first, "bid", 0),
    )


def _recorded(record: wire.Record, seat: int, step: int) -> list[Answer]:
    answers: list[Answer] = [Bid(bid["value"]) for bid in record["bids"]]
    answers += [Double(each.get("factor", 2 if each["double"] else 1)) for each in record["doubles"]]
    lead = len(answers)
    answers += [answer_of({"cards": move["cards"], "combo": move["combo"]}) for move in record["moves"]]
    if step >= len(answers):
        raise Refusal("bad_request", f"this hand is over after {len(answers)} steps")
    del answers[step:]
    opened = record["result"].get("open", [])
    # A landlord who takes over at the first lead chooses again whether to open the hand.
    if OPEN_FROM_LEAD in opened and step >= lead + (opened[seat] == OPEN_FROM_LEAD):
        answers.insert(lead, Show())
    return answers


def _read(answer: PracticeAnswer) -> Answer:
    if "value" in answer:
        return Bid(answer["value"])
    return Show() if "show" in answer else answer_of(dict(answer))


def _written(answer: Answer) -> PracticeAnswer:
    if isinstance(answer, PlayCards):
        return {"cards": list(answer.cards), "combo": public.combo(answer.reading)}
    if isinstance(answer, Show):
        return {"show": True}
    return {"value": answer.value} if isinstance(answer, Bid) else {"factor": answer.factor}


def _result(hand: Hand) -> PracticeResult | None:
    if hand.asks:
        return None
    scores = hand.result.scores if hand.result else (0, 0, 0)
    return {"landlord": hand.landlord, "scores": list(scores), "remaining": [list(cards) for cards in hand.held]}
