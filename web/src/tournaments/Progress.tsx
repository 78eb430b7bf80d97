import { shownName } from "../account/seatNames";
import { useSecondsLeft } from "../app/useSecondsLeft";
import { isolated } from "../i18n";
import { age } from "../net";
import type { Tournament } from "../protocol.gen";
import { t } from "./strings";
import { duration, whichBoard } from "./words";

const SEATS = 3;
const DESKS_NAMED = 2;

/** Where a tournament stands, in a line. */
export function Progress({ tournament }: { tournament: Tournament }) {
  const { status, format, stage, board, boards, round, rounds, ms_left } = tournament;
  if (status !== "running") return <p class="progress">{t[status]}</p>;
  if (format === "solo") return <p class="progress">{ms_left !== null && <TimeLeft ms={ms_left} of={tournament} />}</p>;
  const dealt = board > (round - 1) * boards;
  const where = dealt ? whichBoard({ number: board, of: boards * rounds, round, rounds }) : [t.roundOf(round, rounds)];
  return (
    <p class="progress">
      {round > 0 && stage !== "between" && `${where.join(" · ")} · `}
      <Awaited tournament={tournament} />
    </p>
  );
}

function TimeLeft({ ms, of }: { ms: number; of: Tournament }) {
  return <>{t.endsIn(duration(useSecondsLeft(ms - age(of)) ?? 0))}</>;
}

/** What a running live tournament is waiting for. The last few desks are named. */
export function Awaited({ tournament }: { tournament: Tournament }) {
  const { stage, stage_ms_left: ms, board, boards, round, desks_playing, still_playing } = tournament;
  const seconds = useSecondsLeft(ms === null ? null : ms - age(tournament));
  if (stage === "playing") {
    if (!desks_playing) return <>{t.scoring}</>;
    const named = desks_playing <= DESKS_NAMED ? still_playing.slice(0, DESKS_NAMED * SEATS) : [];
    const names = named.map((player) => isolated(shownName(player))).join(t.comma);
    return (
      <>
        {t.desksPlaying(desks_playing)}
        {names && <span class="progress-names">{names}</span>}
      </>
    );
  }
  if (stage === "between") return <>{seconds === null ? t.paused : t.roundIn(round + 1, seconds)}</>;
  if (stage === "seating" || seconds === null) return <>{t.seating}</>;
  return <>{board === round * boards ? t.standingsIn(seconds) : t.boardIn(seconds)}</>;
}
