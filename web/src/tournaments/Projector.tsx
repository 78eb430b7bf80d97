import "./tournaments.css";
import "./projector.css";
import { useEffect, useState } from "preact/hooks";
import { Pending } from "../account/loading";
import { useRootClass } from "../app/root";
import { strings } from "../i18n";
import type { Tournament } from "../protocol.gen";
import { Icon } from "../theme";
import { Invite } from "./Invite";
import LIMITS from "./limits.json";
import { Progress } from "./Progress";
import { WaitingRoom } from "./Results";
import { Standings } from "./Standings";
import { t as shared } from "./strings";
import { useTournament } from "./useTournament";
import { namer, titleOf } from "./words";

const ROWS = 10;
const COLUMNS = 3;
const NEWCOMERS = 36;
const BOARDS = 8;
const PAGE_MS = 10_000;

const t = strings({
  back: ["Leave the projector view", "退出大屏幕模式"],
  page: [(n: number, of: number) => `Page ${n} of ${of}`, (n: number, of: number) => `第 ${n}/${of} 页`],
});

/** The standings for a whole room. It has only closed boards, so a director who plays shows nobody an open one. */
export function Projector({ id, invite = "" }: { id: string; invite?: string }) {
  const reply = useTournament({ id, invite, limit: LIMITS.entrants, closed: true });
  return reply.data ? <Screen tournament={reply.data} invite={invite} /> : <Pending reply={reply} />;
}

function Screen({ tournament, invite }: { tournament: Tournament; invite: string }) {
  useRootClass("at-projector");
  const [turned, setTurned] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurned((pages) => pages + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const { id, status, standings, deals, entrants, message, round, rounds } = tournament;
  const nameOf = namer(standings.map(({ player }) => player));
  const size = status === "open" ? NEWCOMERS : ROWS * COLUMNS;
  const pages = Math.ceil(standings.length / size) || 1;
  const page = turned % pages;
  const rows = standings.slice(page * size, (page + 1) * size);
  const columns = Math.min(COLUMNS, Math.ceil(standings.length / ROWS));
  // The latest boards, as many as the columns leave room for.
  const closed = deals.flatMap(({ closed, reference }, at) => (closed && reference ? [at + 1] : []));
  const boards = closed.slice(-([BOARDS, 3][columns - 1] ?? 1));
  return (
    <div class="felt projector" data-status={status}>
      <header>
        <a class="button glass round" href={`#/tournament/${id}/${invite}`} aria-label={t.back} title={t.back}>
          <Icon name="back" />
        </a>
        <div class="grow">
          <h1 dir="auto">{titleOf(tournament)}</h1>
          <Progress tournament={tournament} />
        </div>
        {status === "running" && round < rounds && <Invite tournament={tournament} invite={invite} readOnly />}
      </header>
      <div class="projector-body" style={{ "--columns": columns || 1 }}>
        {status === "open" ? (
          <>
            <Invite tournament={tournament} invite={invite} readOnly />
            <WaitingRoom rows={rows} nameOf={nameOf} />
          </>
        ) : (
          Array.from({ length: Math.ceil(rows.length / ROWS) }, (_, at) => (
            <Standings
              key={at}
              tournament={tournament}
              rows={rows.slice(at * ROWS, (at + 1) * ROWS)}
              nameOf={nameOf}
              boards={boards}
            />
          ))
        )}
      </div>
      <footer>
        <bdi class="grow clip">{status !== "ended" && message}</bdi>
        {[shared.entrants(entrants), ...(pages > 1 ? [t.page(page + 1, pages)] : [])].join(" · ")}
      </footer>
    </div>
  );
}
