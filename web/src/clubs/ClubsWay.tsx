import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { strings } from "../i18n";
import { Way } from "../lobby/Way";
import { api, me } from "../net";
import type { ClubSummary } from "../protocol.gen";

const t = strings({
  clubs: ["Clubs", "亲友圈"],
  none: ["For your own group", "和家人朋友常聚"],
});

const own = signal<{ player?: string; clubs: ClubSummary[] }>({ clubs: [] });

/** The lobby's line, which leads straight to a player's only club. */
export function ClubsWay() {
  const player = me.value?.id;
  useEffect(() => {
    if (player)
      void api<{ clubs: ClubSummary[] }>("GET", "me/clubs").then(
        (ack) => ack.ok && (own.value = { player, ...ack.data }),
      );
  }, [player]);
  const clubs = own.value.player === player ? own.value.clubs : [];
  const to = clubs.length === 1 ? `club/${clubs[0]?.id}` : "clubs";
  return <Way to={to} icon="home" name={t.clubs} note={clubs.map(({ name }) => name).join(" · ") || t.none} />;
}
