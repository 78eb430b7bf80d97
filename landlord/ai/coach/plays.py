"""Each of a seat's moves beside its alternatives: their chances of winning, and how the play might go on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from landlord.ai.champion.network import finish_moves, forward
from landlord.ai.coach.course import Course, champions_moves
from landlord.ai.coach.moments import DEALS, Moment
from landlord.ai.endgame import Endgame, as_move, deals_that_fit
from landlord.ai.packed import unpack
from landlord.ai.position import Position
from landlord.ai.wild import club as wild_club
from landlord.ai.wild.finish import sure_play
from landlord.ai.wild.position import Move, WildPosition, move_of
from landlord.protocol import wire
from landlord.protocol.reviews import Alternative, LineMove, PlayReview

ALTERNATIVES = 4  # with the champion's move and the one played
DEPTH = 6  # The decisions that the policy makes in each deal before the critic judges.
LINE = 6  # moves


class Judged(NamedTuple):
    review: PlayReview
    clear: bool  # The cost is more than sampling noise can explain.

    @property
    def cost(self) -> float:
        return self.review["cost"]

    @property
    def played(self) -> Alternative:
        return next(each for each in self.review["alternatives"] if each["played"])

    @property
    def advised(self) -> Alternative:
        return next(each for each in self.review["alternatives"] if each["advised"])


def judged(record: wire.Record, moments: Sequence[Moment]) -> list[Judged]:
    """The seat's moves that were not forced."""
    turns = [index for index, moment in enumerate(moments) if moment.on_turn and _has_a_choice(moment.course)]
    advice = champions_moves([moments[index].course for index in turns])
    begun: list[tuple[Course, list[LineMove]]] = []
    found = []
    for index, advised in zip(turns, advice, strict=True):
        moment, made = moments[index], record["moves"][index]
        position, played = moment.course.position(), move_of(made)
        moves = list(dict.fromkeys([advised, played, *_likely_moves(position)]))[:ALTERNATIVES]
        cards = {played: made["cards"]}
        courses = [moment.course.after(move, cards.get(move, ())) for move in moves]
        by_deal = moment.chances_by_deal([course.table for course in courses], DEPTH)
        by_deal[_certain(position, moves)] = 1  # The policy that plays on might miss the way.
        alternatives: list[Alternative] = []
        for move, course, raw in zip(moves, courses, by_deal.mean(1).tolist(), strict=True):
            shown, line = moment.course.shown(move), list[LineMove]()
            shown["cards"] = list(cards.get(move, shown["cards"]))
            chance = moment.corrected(raw)
            alternatives.append(
                {**shown, "chance": chance, "played": move == played, "advised": move == advised, "line": line}
            )
            begun.append((course, line))
        cost = round(alternatives[0]["chance"] - alternatives[moves.index(played)]["chance"], 3)
        losses = by_deal[0] - by_deal[moves.index(played)]
        alternatives.sort(key=lambda each: -each["chance"])
        clear = bool(losses.mean() > 2 * losses.std() / np.sqrt(DEALS))
        found.append(Judged({"move": index, "cost": cost, "alternatives": alternatives}, clear))
    _extend_lines(begun)
    return found


def _has_a_choice(course: Course) -> bool:
    position = course.position()
    return len(position.plays) + bool(position.beat) > 1


def _likely_moves(position: Position | WildPosition) -> list[Move]:
    """A move for each of the likeliest bodies. Other kickers would crowd out the real choices."""
    if isinstance(position, WildPosition):
        by_combo: dict[object, Move] = {}
        for move in wild_club.by_rule_of_thumb(position):
            by_combo.setdefault(move and move.combo, move)
        return list(by_combo.values())
    table, dealt = position.table, position.dealt
    logits = forward([table.words(dealt)])[0]
    begun = [table.after(body) for body in sorted(table.legal(dealt), key=logits.item, reverse=True)[:ALTERNATIVES]]
    finished = iter(finish_moves([(each, dealt) for each in begun if each.left]))
    return [as_move(unpack((next(finished) if each.left else each).recent[0])) for each in begun]


def _certain(position: Position | WildPosition, moves: list[Move]) -> list[bool]:
    """Whether each move is proved to win, by what the seat knows."""
    if isinstance(position, WildPosition):
        classic, wild, sure = position.classic, position.wild, [play] if (play := sure_play(position)) else []
    else:
        classic, wild, sure = position, None, [play for play in position.plays if play.ranks in position.sure_moves]
    deals = deals_that_fit(classic)
    endgame = Endgame(classic, deals, position.beat, wild) if deals else None
    return [move in sure or bool(endgame and endgame.is_certain(move)) for move in moves]


def _extend_lines(begun: list[tuple[Course, list[LineMove]]]) -> None:
    """All lines advance together, so that they share each pass through the networks."""
    for _ in range(LINE):
        begun = [(course, line) for course, line in begun if not course.table.over]
        for row, move in enumerate(champions_moves([course for course, _ in begun])):
            course, line = begun[row]
            line.append(course.shown(move))
            begun[row] = course.after(move), line
