import "./bubble.css";
import { lookUp } from "../i18n";
import { EMOJI } from "./phrases";
import { bubbles, wording } from "./talk";

/** A seat's latest words, for a few seconds. Screen readers hear them from `Chat`. */
export function ChatBubble({ seat, side = "self" }: { seat: number; side?: "left" | "right" | "self" }) {
  const line = bubbles.value.find((said) => said.seat === seat);
  if (!line) return null;
  return (
    <span key={line.id} class="chat-bubble" data-side={side} data-emoji={lookUp(EMOJI, line.phrase)} aria-hidden="true">
      <bdi>{wording(line)}</bdi>
    </span>
  );
}
