import { useState } from "preact/hooks";
import { lazy } from "../app/lazy";
import { strings } from "../i18n";
import { api, browserShelf, link, me } from "../net";
import type { HandSummary } from "../protocol.gen";
import { Icon } from "../theme";
import { useAnswer } from "./loading";
import "./missed.css";

const HandRow = lazy(async () => (await import("./HandRow")).HandRow);

const t = strings({
  missed: ["A hand ended while you were away", "你离开期间，有一局打完了"],
  dismiss: ["Dismiss", "知道了"],
});

/** The result of the latest hand that ended without the player, until they have opened or dismissed it. */
export function LobbyNotices() {
  const player = link.value === "online" ? me.value?.id : undefined;
  const { data } = useAnswer(player ?? null, () => api<{ hands: HandSummary[] }>("GET", "me/hands?limit=3"));
  const [, redraw] = useState("");
  const key = `missed:${player}`;
  const hand = data?.hands.find(({ absent }) => absent);
  if (!hand || browserShelf.get(key) === hand.id) return null;

  const dismiss = () => {
    browserShelf.set(key, hand.id);
    redraw(hand.id);
  };
  return (
    <section class="panel missed" aria-label={t.missed}>
      <div class="row spread">
        <strong>{t.missed}</strong>
        <button type="button" class="quiet round" aria-label={t.dismiss} onClick={dismiss}>
          <Icon name="close" />
        </button>
      </div>
      <HandRow hand={hand} onOpen={dismiss} />
    </section>
  );
}
