import { signed } from "../account/format";
import { useAnswer } from "../account/loading";
import { report } from "../app/toasts";
import { api, me } from "../net";
import type { PracticeResult, Record as HandRecord } from "../protocol.gen";
import { Board, Counter } from "../table/Board";
import { Log, logOpen } from "../table/Log";
import { counterOn, grouped } from "../table/preferences";
import { t as table } from "../table/strings";
import { tool } from "../table/Tools";
import { PlayFrom } from "./PlayFrom";
import { t } from "./strings";
import type { StudyDesk } from "./StudyDesk";
import { Ending, loading, StudyTable, useStudyDesk, Waiting } from "./StudyTable";

interface Point {
  seat: number;
  step: number;
}

/** Play from here: one seat of a stored hand, from one of its steps, against bots. */
export function PracticePage({ hand, ...point }: Point & { hand: string }) {
  const player = me.value?.id ?? null;
  const reply = useAnswer(player, () => api<HandRecord>("GET", `hands/${hand}`));
  return reply.data ? <Practice record={reply.data} {...point} /> : <Waiting title={t.practice} reply={reply} />;
}

function Practice({ record, seat, step }: Point & { record: HandRecord }) {
  const path = `hands/${record.id}/practice`;
  const desk = useStudyDesk(() => ({
    play: (line, answer) => api("POST", path, { seat, step, line, answer }),
    hints: (line) => api("POST", `${path}/hints`, { seat, step, line }),
  }));
  const state = desk.state.value;
  if (!state?.hand) return <Waiting title={t.practice} reply={loading(desk)} />;
  const result = desk.result.value;
  return (
    <StudyTable
      state={state}
      kind="practice"
      title={t.unrated}
      back={{ href: `#/replay/${record.id}`, label: t.toReplay }}
      board={
        <>
          <Board state={state} hand={state.hand} />
          {counterOn.value && <Counter state={state} hand={state.hand} />}
        </>
      }
    >
      <div class="tools">
        {tool("sort", table.sort, () => (grouped.value = !grouped.value), grouped.value)}
        {tool("log", table.log, () => (logOpen.value = true))}
        {tool("undo", t.undo, () => desk.begun.value && void report(desk.undo()))}
        {tool("restart", t.restart, () => desk.begun.value && void report(desk.restart()))}
      </div>
      {logOpen.value && <Log state={state} hand={state.hand} />}
      {result && <Comparison desk={desk} result={result} record={record} seat={seat} step={step} />}
    </StudyTable>
  );
}

function Comparison(props: Point & { desk: StudyDesk; result: PracticeResult; record: HandRecord }) {
  const { desk, result, record, seat, step } = props;
  const score = result.scores[seat] ?? 0;
  const outcome = (label: string, { landlord, scores }: Pick<PracticeResult, "landlord" | "scores">) => {
    const points = scores[seat] ?? 0;
    return (
      <div>
        <dt>{label}</dt>
        <dd>
          <b class={points < 0 ? "bad" : "good"}>{points ? signed(points) : 0}</b>{" "}
          {landlord === null ? t.nobodyBid : t.outcome(points > 0, landlord === seat)}
        </dd>
      </div>
    );
  };
  return (
    <Ending won={score > 0} title={score ? (score > 0 ? table.youWin : table.youLose) : t.nobodyBid}>
      <dl class="study-scores">
        {outcome(t.thisTime, result)}
        {outcome(t.realHand, record.result)}
      </dl>
      <footer>
        <button type="button" class="primary small" onClick={() => void report(desk.restart())}>
          {t.tryAgain}
        </button>
        {step > 0 && <PlayFrom record={record} seat={seat} step={0} />}
        <a class="button small" href={`#/replay/${record.id}`}>
          {t.toReplay}
        </a>
      </footer>
    </Ending>
  );
}
