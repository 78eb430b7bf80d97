"""The solver against a plain memoised search, which is also the oracle of its tests."""

from landlord.rules import Combo, classify, legal_plays

Beat = tuple[int, Combo] | None


class Plain:
    """Tries each of `legal_plays` in turn and then the pass, stops at the first that wins, and remembers."""

    def __init__(self) -> None:
        self.known: dict[tuple[tuple[str, ...], int, Beat], bool] = {}

    def winning_moves(self, hands: tuple[str, ...], turn: int, beat: tuple[int, str] | None) -> list[str]:
        combo = beat and classify(beat[1])
        over = (beat[0], combo) if beat and combo else None
        plays = legal_plays(hands[turn], combo)
        moves = [play.ranks for play in plays if self._play_wins(hands, turn, *play)]
        return [*moves, ""] if over and self._pass_wins(hands, turn, over) else moves

    def wins(self, hands: tuple[str, ...], turn: int, beat: Beat) -> bool:
        key = hands, turn, beat
        won = self.known.get(key)
        if won is None:
            for ranks, combo in legal_plays(hands[turn], beat and beat[1]):
                if self._play_wins(hands, turn, ranks, combo):
                    won = True
                    break
            else:
                won = beat is not None and self._pass_wins(hands, turn, beat)
            self.known[key] = won
        return won

    def _play_wins(self, hands: tuple[str, ...], turn: int, ranks: str, combo: Combo) -> bool:
        rest, following = hands[turn], (turn + 1) % len(hands)
        for rank in ranks:
            rest = rest.replace(rank, "", 1)
        after = (*hands[:turn], rest, *hands[turn + 1 :])
        return not rest or self.wins(after, following, (turn, combo)) == (turn > 0 and following > 0)

    def _pass_wins(self, hands: tuple[str, ...], turn: int, beat: tuple[int, Combo]) -> bool:
        following = (turn + 1) % len(hands)
        return self.wins(hands, following, None if beat[0] == following else beat) == (turn > 0 and following > 0)
