import { modeNames } from "../friends/strings";
import { strings } from "../i18n";
import type { HandSummary } from "../protocol.gen";
import { roleOf } from "../table/reading";
import { Avatar, Icon } from "../theme";
import { signed, signedChange, when } from "./format";
import "./history.css";
import { ratingNote } from "./ratingNote";
import { seatNames } from "./seatNames";
import { t as shared } from "./strings";

const t = strings({
  outcome: [
    (won: boolean, landlord: boolean) => `${won ? "Won" : "Lost"} as ${landlord ? "landlord" : "peasant"}`,
    (won: boolean, landlord: boolean) => `${landlord ? "地主" : "农民"}${won ? "获胜" : "落败"}`,
  ],
  passedOut: ["All three passed", "三家都不叫"],
  daily: [(n: number) => `Day's board ${n}`, (n: number) => `每日牌局第 ${n} 副`],
  board: [(n: number) => `Tournament board ${n}`, (n: number) => `比赛第 ${n} 副`],
  absent: ["Away", "离开"],
  comma: [", ", "、"],
});

/** One finished hand from the player's side, as a link to its replay. */
export function HandRow({ hand, onOpen }: { hand: HandSummary; onOpen?: () => void }) {
  const { seat, score, rating_change, board } = hand;
  const player = hand.players[seat];
  const role = roleOf(seat, hand.landlord);
  const others = seatNames(hand.players).filter((_, at) => at !== seat);
  const note = ratingNote(hand);
  return (
    <a class="hand-row" href={`#/replay/${hand.id}`} onClick={onOpen}>
      {player && <Avatar player={player} role={role} />}
      <span class="hand-row-text">
        <span class="row">
          <strong>{role ? t.outcome(score > 0, role === "landlord") : t.passedOut}</strong>
          {board && <span class="badge">{(board.day ? t.daily : t.board)(board.number)}</span>}
          {rating_change !== null ? (
            <span class="badge">{`${hand.wild ? shared.wildRating : shared.rating} ${signedChange(rating_change)}`}</span>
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
      <strong class={`hand-row-score ${score > 0 ? "good" : score < 0 ? "bad" : ""}`}>{signed(score)}</strong>
      <Icon name="next" />
    </a>
  );
}
