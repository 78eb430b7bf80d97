import { useApi } from "../account/loading";
import { Paged } from "../account/Paged";
import { strings } from "../i18n";
import type { Days as PlayedDays, TournamentSummary } from "../protocol.gen";
import { t as lobby } from "./DailyWay";
import { TournamentList } from "./TournamentList";

const t = strings({
  title: ["Days played", "每日牌局记录"],
});

/** The days whose deals a player has played, and their streak. Nothing, if there are none. */
export function Days({ player }: { player: string }) {
  const path = `players/${encodeURIComponent(player)}/days`;
  const latest = useApi<PlayedDays>(`${path}?limit=1`).data;
  if (!latest?.days.length) return null;
  return (
    <>
      <div class="row spread">
        <h2>{t.title}</h2>
        {latest.streak > 0 && <span class="badge gold">{lobby.streak(latest.streak)}</span>}
      </div>
      <Paged path={path} field="days">
        {(days: TournamentSummary[]) => <TournamentList rows={days} />}
      </Paged>
    </>
  );
}
