import { useEffect } from "preact/hooks";
import { Pending, useAnswer } from "../account/loading";
import { CardRow, laidOut } from "../cards";
import type { Continuation, OpenPosition } from "../protocol.gen";
import { cardsFor } from "../rules/cards";
import { t as table } from "../table/strings";
import { nameOf, OpenTable } from "./position";
import { ask } from "./solver";
import { t } from "./strings";

interface Props {
  position: OpenPosition;
  /** The moves so far. */
  moves: string[];
  /** How many of them to leave out. */
  from: number;
  onShown?: () => void;
}

/** Best play by every seat to the end, with a column for each seat and a row for each time round the table. */
export function BestLine({ position, moves, from, onShown }: Props) {
  const { data, ...reply } = useAnswer(moves.join(), () => ask<Continuation>("positions/line", { position, moves }));
  useEffect(() => data && onShown?.(), [data]);
  if (!data) return <Pending reply={reply} />;
  const game = new OpenTable(position);
  const plays = [...moves, ...data.moves]
    .map((ranks) => game.play(cardsFor(ranks, game.cardsOnTurn)).cards)
    .slice(from);
  const seats = position.hands.map((_, at) => (position.turn + at) % position.hands.length);
  const rounds = Array.from({ length: Math.ceil(plays.length / seats.length) }, (_, round) => round * seats.length);
  return (
    <table class="best-line">
      <thead>
        <tr>
          {seats.map((seat) => (
            <th key={seat}>{nameOf(position, seat)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rounds.map((first) => (
          <tr key={first}>
            {plays.slice(first, first + seats.length).map((cards, at) => (
              <td key={at}>
                {cards.length ? <CardRow {...laidOut(cards)} /> : <span class="muted">{table.pass}</span>}
                {first + at === plays.length - 1 && <span class="badge gold">{t.goesOut}</span>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
