import { useEffect, useState } from "preact/hooks";
import { useSite } from "../friends/useInviteLink";
import { strings } from "../i18n";
import { Way } from "../lobby/Way";
import { api, me } from "../net";
import type { Days } from "../protocol.gen";

export const t = strings({
  daily: ["Today's deals", "每日牌局"],
  tournaments: ["Tournaments", "复式比赛"],
  streak: [(n: number) => `${n}-day streak`, (n: number) => `连续 ${n} 天`],
});

/** The lobby's line: how far the player is with today's deals, or else that tournaments are here too. */
export function DailyWay() {
  const [own, setOwn] = useState<Days>();
  const player = me.value?.id;
  const off = useSite()?.daily_boards === 0;
  useEffect(() => {
    if (player) void api<Days>("GET", `players/${player}/days?limit=1`).then((ack) => ack.ok && setOwn(ack.data));
  }, [player]);
  if (off) return <Way to="tournaments" icon="trophy" name={t.tournaments} />;
  const [last] = own?.days ?? [];
  const played = last?.status === "running" ? last.played : 0;
  const note = own?.streak ? `${played}/${last?.boards} · ${t.streak(own.streak)}` : t.tournaments;
  return <Way to="daily" icon="trophy" name={t.daily} note={note} />;
}
