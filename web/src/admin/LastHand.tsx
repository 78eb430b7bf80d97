import { Pending, useApi } from "../account/loading";
import type { Record as HandRecord } from "../protocol.gen";
import { Replay } from "../replay/Replay";
import "../replay/replay.css";

/** Replayed here, since the players' page would make the admin a guest. */
export function LastHand({ argument }: { argument: string }) {
  const reply = useApi<HandRecord>(`hands/${encodeURIComponent(argument)}`);
  return reply.data ? <Replay record={reply.data} stored anonymous /> : <Pending reply={reply} />;
}
