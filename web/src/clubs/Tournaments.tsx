import { useState } from "preact/hooks";
import { Pending, type Reply } from "../account/loading";
import { api } from "../net";
import type { Club, TournamentSummary } from "../protocol.gen";
import { Icon } from "../theme";
import { CreateDialog } from "../tournaments/CreateDialog";
import { TournamentList } from "../tournaments/TournamentList";
import { useLive } from "./requests";
import { t } from "./strings";

const SHOWN = 50;
const EVERY_MS = 10_000;

interface Listed {
  tournaments: TournamentSummary[];
}

export function useTournaments({ id }: Club): Reply<Listed> {
  return useLive(id, () => api<Listed>("GET", `clubs/${id}/tournaments?limit=${SHOWN}`), EVERY_MS);
}

/** The club's latest tournaments. Any member may make one. */
export function Tournaments({ club, reply }: { club: Club; reply: Reply<Listed> }) {
  const [creating, setCreating] = useState(false);
  if (!reply.data) return <Pending reply={reply} />;
  const rows = reply.data.tournaments;
  const rules = { ...club.options, rotation: null };
  return (
    <>
      {rows.length ? <TournamentList rows={rows} /> : <p class="panel muted centre">{t.noTournaments}</p>}
      <button onClick={() => setCreating(true)}>
        <Icon name="plus" />
        {t.newTournament}
      </button>
      {creating && <CreateDialog close={() => setCreating(false)} rules={rules} extra={{ club: club.id }} />}
    </>
  );
}
