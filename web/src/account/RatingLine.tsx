import { api, link } from "../net";
import type { HandSummary } from "../protocol.gen";
import { signedChange } from "./format";
import "./history.css";
import { useAnswer } from "./loading";
import { ratingNote } from "./ratingNote";
import { t } from "./strings";

/** What a rated hand that has just ended did to the player's rating. It is stored before the result is sent. */
export function RatingLine({ hand }: { hand: string }) {
  const key = link.value === "online" ? hand : null;
  const { data } = useAnswer(key, () => api<{ hands: HandSummary[] }>("GET", "me/hands?limit=3"));
  const summary = data?.hands.find(({ id }) => id === hand);
  if (!summary || summary.rating_change === null) return null;
  const note = ratingNote(summary);
  return (
    <span class="rating-change">
      {` · ${summary.wild ? t.wildRating : t.rating}\u00a0`}
      <b>{`${summary.rating}\u00a0(${signedChange(summary.rating_change)})`}</b>
      {note && <small>{note}</small>}
    </span>
  );
}
