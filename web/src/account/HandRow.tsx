import { modeNames } from "../friends/strings";
import { strings } from "../i18n";
import type { HandSummary } from "../protocol.gen";
import { Avatar, Icon } from "../theme";
import { signed, when } from "./format";
import "./history.css";
import { ratingNote } from "./ratingNote";
import { seatNames } from "./seatNames";
import { t as shared } from "./strings";

const t = strings({
  outcome: [
    (won: boolean, landlord: boolean) => `${won ? "Won" : "Lost"} as ${landlord ? "landlord" : "peasant"}`,
    (won: boolean, landlord: boolean) => `${landlord ? "地主" : "农民"}${won ? "获胜" : "落败"}`,
  ],
  absent: ["Away", "离开"],
  comma: [", ", "、"],
});

/** One finished hand from the player's side, as a link to its replay. */
export function HandRow({ hand, onOpen }: { hand: HandSummary; onOpen?: () => void }) {
  const { seat, score, rating_change } = hand;
  const player = hand.players[seat];
  const landlord = hand.landlord === seat;
  const others = seatNames(hand.players).filter((_, at) => at !== seat);
  const note = ratingNote(hand);
  return (
    <a class="hand-row" href={`#/replay/${hand.id}`} onClick={onOpen}>
      {player && <Avatar player={player} role={landlord ? "landlord" : "peasant"} />}
      <span class="hand-row-text">
        <span class="row">
          <strong>{t.outcome(score > 0, landlord)}</strong>
          {rating_change !== null ? (
            <span class="badge">{`${hand.wild ? shared.wildRating : shared.rating} ${signed(rating_change)}`}</span>
          ) : (
            hand.wild && <span class="badge">{modeNames.wild}</span>
          )}
          {hand.absent && <span class="badge">{t.absent}</span>}
        </span>
        <span class="muted">
          {when(hand.ended_at)} · <bdi>{others[0]}</bdi>
          {t.comma}
          <bdi>{others[1]}</bdi>
        </span>
        {note && <span class="muted">{note}</span>}
      </span>
      <strong class={score > 0 ? "hand-row-score good" : "hand-row-score bad"}>{signed(score)}</strong>
      <Icon name="next" />
    </a>
  );
}
