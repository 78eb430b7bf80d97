import { Chart, Mark } from "../account/Chart";
import { percent } from "../account/format";
import { Pending, type Reply } from "../account/loading";
import { CardRow, laidOut } from "../cards";
import { strings } from "../i18n";
import { api, link, type Ack } from "../net";
import type { Combo, Mistake, Record as HandRecord, Review } from "../protocol.gen";
import "./coach.css";
import { frameBefore } from "./frames";
import { t as shared } from "./strings";

const t = strings({
  coach: ["Coach", "复盘教练"],
  offer: [
    "The champion goes through this seat's moves, knowing only what the seat could see.",
    "大师级 AI 只凭这一家当时能看到的牌，逐手复盘。",
  ],
  ask: ["Review this seat", "复盘这一家"],
  thinking: ["The coach is going through the hand…", "教练正在复盘…"],
  chance: ["Chance of winning", "胜率"],
  course: [
    (from: string, to: string) => `Chance of winning, from ${from} to ${to}`,
    (from: string, to: string) => `胜率走势，从 ${from} 到 ${to}`,
  ],
  costliest: ["Moves that cost most", "损失最大的几手"],
  clean: ["No move cost much. Well played!", "没有明显的失误，打得好！"],
  played: ["Played", "实际出牌"],
  estimate: [
    "These are estimates, over deals that fit what this seat had seen.",
    "以上是按这一家已知的信息抽样推演得出的估计。",
  ],
});

/** The coach yields to live desks, so on a busy server a review can outlast a request. Asking again joins it. */
export async function askCoach(record: HandRecord, seat: number, tries = 4): Promise<Ack<{ data: Review }>> {
  const ack = await api<Review>("POST", "reviews", { record, seat });
  const slow = !ack.ok && ack.error.code === "offline" && link.value === "online";
  return slow && tries > 1 ? askCoach(record, seat, tries - 1) : ack;
}

interface Props {
  record: HandRecord;
  step: number;
  seek: (step: number) => void;
}

/** `reply` is null until the player asks. */
export function Coach({ reply, ask, ...props }: Props & { reply: Reply<Review> | null; ask: () => void }) {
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
      {reply &&
        (reply.data ? <Findings {...props} review={reply.data} /> : <Pending reply={reply} text={t.thinking} />)}
    </section>
  );
}

function Findings({ record, step, seek, review: { chances, mistakes } }: Props & { review: Review }) {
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
      {mistakes.length ? <h3>{t.costliest}</h3> : <p class="good">{t.clean}</p>}
      {mistakes.map((mistake, place) => {
        const at = frameBefore(record, mistake.move);
        return (
          <Costly
            key={at}
            record={record}
            mistake={mistake}
            place={place}
            current={at === step}
            show={() => seek(at)}
          />
        );
      })}
      <small class="muted">{t.estimate}</small>
    </>
  );
}

function Costly(props: { record: HandRecord; mistake: Mistake; place: number; current: boolean; show: () => void }) {
  const { move, played, better, cost } = props.mistake;
  const { moves, result } = props.record;
  const play = (cards: string[], reading?: Combo | null) =>
    cards.length ? <CardRow {...laidOut(cards, reading, result.wild)} /> : <b>{shared.pass}</b>;
  const show = () => {
    props.show();
    document.querySelector(".replay-board")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  return (
    <button type="button" class="coach-mistake" aria-pressed={props.current} onClick={show}>
      <span class="coach-place">{props.place + 1}</span>
      <span class="coach-play">
        <small>{t.played}</small>
        {play(played, moves[move]?.combo)}
      </span>
      <span class="coach-play">
        <small>{shared.better}</small>
        {play(better)}
      </span>
      <strong class="bad">−{percent(cost)}</strong>
    </button>
  );
}
