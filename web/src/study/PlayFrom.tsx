import { strings } from "../i18n";
import type { Record as HandRecord } from "../protocol.gen";
import { Icon } from "../theme";

const t = strings({
  here: ["Play from here", "从这里接着打"],
  again: ["Play the deal again", "重打这副牌"],
});

/** The way to take `seat` once the first `step` bids, doubles and moves of a stored hand have been made. */
export function PlayFrom({ record, seat, step }: { record: HandRecord; seat: number; step: number }) {
  return (
    <a class="button small" href={`#/play/${encodeURIComponent(record.id)}/${seat}/${step}`}>
      <Icon name={step ? "play" : "restart"} />
      {step ? t.here : t.again}
    </a>
  );
}
