import { api, link } from "../net";
import type { HandSummary } from "../protocol.gen";
import { signed } from "./format";
import { useAnswer } from "./loading";
import { ratingNote } from "./ratingNote";
import { t } from "./strings";

/** What a rated hand that has just ended did to the player's rating. It is stored before the result is sent. */
export function RatingChange({ hand }: { hand: string }) {
  const key = link.value === "online" ? hand : null;
  const { data } = useAnswer(key, () => api<{ hands: HandSummary[] }>("GET", "me/hands?limit=3"));
  const summary = data?.hands.find(({ id }) => id === hand);
  const note = summary && ratingNote(summary);
  // The line is there from the start, so that nothing moves under a finger when the answer comes.
  return (
    <p class="rating-change">
      {t.rating} <b>{summary?.rating ?? "…"}</b>
      {typeof summary?.rating_change === "number" && ` (${signed(summary.rating_change)})`}
      {note && <small class="muted"> · {note}</small>}
    </p>
  );
}
