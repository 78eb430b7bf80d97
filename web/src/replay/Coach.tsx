import { Chart, Mark } from "../account/Chart";
import { percent } from "../account/format";
import { Pending, type Reply } from "../account/loading";
import { api, link, type Ack } from "../net";
import type { LineMove, Record as HandRecord, Review } from "../protocol.gen";
import "./coach.css";
import { Findings, type Place } from "./CoachFindings";
import { t } from "./coachStrings";
import { Turn, type Seats } from "./CoachTurn";
import { frameBefore } from "./frames";

/** The coach yields to live desks, so on a busy server a review can outlast a request. Asking again joins it. */
export async function askCoach(record: HandRecord, seat: number, tries = 4): Promise<Ack<{ data: Review }>> {
  const ack = await api<Review>("POST", "reviews", { record, seat });
  const slow = !ack.ok && ack.error.code === "offline" && link.value === "online";
  return slow && tries > 1 ? askCoach(record, seat, tries - 1) : ack;
}

/** What the coach would have played, if this is one of the moves that it faults. */
export function adviceAt({ mistakes, small_losses: small, plays }: Review, move: number): LineMove | undefined {
  if (!small?.moves.includes(move) && !mistakes.some((mistake) => mistake.move === move)) return undefined;
  return plays.find((play) => play.move === move)?.alternatives.find(({ advised }) => advised);
}

/** `reply` is null until the player asks. */
export function Coach({ reply, ask, ...props }: Place & Seats & { reply: Reply<Review> | null; ask: () => void }) {
  return (
    <section class="panel stack coach" aria-label={t.coach}>
      <h2>{t.coach}</h2>
      {!reply && (
        <>
          <p class="muted">{t.offer}</p>
          <button type="button" class="accent" onClick={ask}>
            {t.ask}
          </button>
        </>
      )}
      {reply?.error?.code === "forbidden" && <p>{t.seated}</p>}
      {reply && !reply.data && <Pending reply={reply} text={t.thinking} />}
      {reply?.data && (
        <>
          <Chances {...props} review={reply.data} />
          <Findings {...props} review={reply.data} />
          <Turn {...props} review={reply.data} />
          <small class="muted">{t.estimate}</small>
        </>
      )}
    </section>
  );
}

function Chances({ record, step, seek, review: { chances, mistakes } }: Place & { review: Review }) {
  const moves = chances.length - 1;
  const now = Math.max(0, step - frameBefore(record, 0));
  const chance = (move: number) => chances[move] ?? 0;

  function scrub(event: PointerEvent) {
    if (!event.buttons) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    seek(frameBefore(record, Math.max(0, Math.round((moves * (event.clientX - left)) / width))));
  }

  return (
    <>
      <p class="row spread">
        {t.chance} <strong class="coach-chance">{percent(chance(now))}</strong>
      </p>
      <Chart
        values={chances}
        low={0}
        high={1}
        format={percent}
        label={t.course(percent(chance(0)), percent(chance(moves)))}
      >
        <span class="coach-cursor" style={{ left: `${(100 * now) / moves}%` }} />
        <Mark x={now / moves} y={chance(now)} />
        {mistakes.map(({ move }, place) => (
          <Mark key={move} x={move / moves} y={chance(move)} kind="mistake">
            {place + 1}
          </Mark>
        ))}
        <div class="coach-scrub" onPointerDown={scrub} onPointerMove={scrub} />
      </Chart>
    </>
  );
}
