import "./bubble.css";
import { lookUp } from "../i18n";
import type { Seat } from "../protocol.gen";
import type { Side } from "../table/reading";
import { EMOJI } from "./phrases";
import { bubbles, wording } from "./talk";

/** The latest words of whoever has this seat, for a few seconds. Screen readers hear them from `Chat`. */
export function ChatBubble({ seat, side }: { seat: Seat | null | undefined; side: Side }) {
  const line = bubbles.value.find((said) => said.player.id === seat?.player.id);
  if (!line) return null;
  return (
    <span key={line.id} class="chat-bubble" data-side={side} data-emoji={lookUp(EMOJI, line.phrase)} aria-hidden="true">
      <bdi>{wording(line)}</bdi>
    </span>
  );
}

/** The latest words of any watcher, who has no seat to show them at. */
export function WatcherBubble() {
  const line = bubbles.value.find((said) => said.seat === null);
  if (!line) return null;
  return (
    <span key={line.id} class="chat-bubble" aria-hidden="true">
      <bdi>
        <bdi>{line.name}</bdi> {wording(line)}
      </bdi>
    </span>
  );
}
