import "../account/history.css";
import { useState } from "preact/hooks";
import { when } from "../account/format";
import { Paged } from "../account/Paged";
import { seatNames } from "../account/seatNames";
import type { Club, ClubHand } from "../protocol.gen";
import { Avatar, Icon } from "../theme";
import { Points } from "./Scores";
import { t } from "./strings";

/** The club's finished hands, each a link to its replay. */
export function Hands({ club }: { club: Club }) {
  // `Paged` remembers a list by its path, so the path changes with the count of hands.
  const [count] = useState(club.hands);
  return (
    <Paged path={`clubs/${club.id}/hands?count=${count}`} field="hands">
      {(hands: ClubHand[]) =>
        hands.length ? (
          <ul class="panel hand-list">
            {hands.map((hand) => (
              <li key={hand.id}>
                <Row hand={hand} />
              </li>
            ))}
          </ul>
        ) : (
          <p class="panel muted centre">{t.noScores}</p>
        )
      }
    </Paged>
  );
}

function Row({ hand: { id, ended_at, players, landlord, scores } }: { hand: ClubHand }) {
  const names = seatNames(players);
  return (
    <a class="hand-row" href={`#/replay/${id}`}>
      <span class="club-hand">
        <span class="muted">{when(ended_at)}</span>
        {[0, 1, 2].map((step) => {
          const seat = (landlord + step) % 3;
          const player = players[seat];
          return (
            <span key={seat}>
              {player && <Avatar player={player} role={step ? "peasant" : "landlord"} />}
              {!step && <span class="sr-only">{t.landlord}</span>}
              <span class="clip">
                <bdi>{names[seat]}</bdi>
              </span>
              <Points value={scores[seat] ?? 0} />
            </span>
          );
        })}
      </span>
      <Icon name="next" />
    </a>
  );
}
