import { useEffect, useMemo, useState } from "preact/hooks";
import { when } from "../account/format";
import { useAnswer } from "../account/loading";
import { seatNames } from "../account/seatNames";
import { NeedsPlayer } from "../app/NeedsPlayer";
import { Verdict } from "../fairness/Verdict";
import { describeRules } from "../friends/rules";
import { isolated } from "../i18n";
import { me } from "../net";
import type { Record as HandRecord } from "../protocol.gen";
import { PlayFrom } from "../study/PlayFrom";
import { Segmented, Switch } from "../theme";
import { pathOf } from "../tournaments/paths";
import { Board } from "./Board";
import { adviceAt, askCoach, Coach } from "./Coach";
import { Controls } from "./Controls";
import { frameBefore, framesOf } from "./frames";
import { Share } from "./Share";
import { t, wordsFor } from "./strings";

interface Props {
  record: HandRecord;
  stored: boolean;
  /** Leaves out what needs a player or the players' page: the coach, and the link to share. */
  anonymous?: boolean;
  /** Goes back to the choice of a file. */
  onAnother?: () => void;
}

/** Where the latest stored replay stood, so that a player who comes back from practice finds it as they left it. */
let left: { id: string; step: number; chosen: number | null; asked: boolean } | undefined;

export function Replay({ record, stored, anonymous, onAnother }: Props) {
  const frames = useMemo(() => framesOf(record), [record]);
  const before = stored && left?.id === record.id ? left : undefined;
  const [step, setStep] = useState(before?.step ?? 0);
  const [chosen, setChosen] = useState(before?.chosen ?? null);
  const [open, setOpen] = useState(true);
  const [asked, setAsked] = useState(before?.asked ?? false);
  useEffect(() => {
    if (stored && !anonymous) left = { id: record.id, step, chosen, asked };
  });
  const own = record.players.findIndex(({ id }) => id === me.value?.id);
  const seat = chosen ?? (own < 0 ? (record.board?.format === "solo" ? 0 : (record.result.landlord ?? 0)) : own);
  const review = useAnswer(asked && me.value ? `${seat} ${me.value.id}` : null, () => askCoach(record, seat));
  const frame = frames[step];
  if (!frame) return null;

  const last = frames.length - 1;
  const seek = (to: number) => setStep(Math.max(0, Math.min(to, last)));
  const names = seatNames(record.players);
  const advice = review.data && adviceAt(review.data, step - frameBefore(record, 0));
  const { action } = frame;
  const { winner, fairness } = record.result;
  // Until a board closes, its record is only for those who have played it.
  const published = stored && fairness.seed !== null;
  const caption = action ? `${isolated(names[action.seat] ?? "")} · ${wordsFor(action, record)}` : t.dealt;
  return (
    <div class="replay">
      <header class="replay-head">
        <h1>{t.title}</h1>
        <p class="muted">
          {winner ? t.winner(winner === "landlord") : t.passedOut} · {when(record.ended_at)}
          {!stored && t.uncheckedDate}
        </p>
      </header>
      <div class="replay-stage">
        <Board record={record} names={names} frame={frame} step={step} viewer={seat} open={open} advice={advice} />
        <Controls step={step} last={last} caption={caption} seek={seek} />
      </div>
      <div class="stack replay-side">
        <div class="panel stack replay-view">
          <p class="muted aside">{describeRules(record.options).join(" · ")}</p>
          <Segmented label={t.seat} value={seat} choices={names.map((name, at) => [at, name])} onChange={setChosen} />
          <Switch label={t.open} checked={open} onChange={setOpen} />
          {published && !anonymous && (
            <div class="row">
              {step > 0 && step < last && <PlayFrom record={record} seat={seat} step={step} />}
              <PlayFrom record={record} seat={seat} step={0} />
            </div>
          )}
        </div>
        <NeedsPlayer>
          {!anonymous && winner && (
            <Coach
              record={record}
              step={step}
              seek={seek}
              playable={published}
              names={names}
              next={frame.next}
              choose={setChosen}
              reply={asked ? review : null}
              ask={() => setAsked(true)}
            />
          )}
        </NeedsPlayer>
        <div class="row replay-links">
          <Verdict result={record.result} record={record} />
          {stored && !anonymous && record.board && (
            <a class="button small" href={`#${pathOf(record.board.tournament)}`}>
              {t.board(record.board.number)}
            </a>
          )}
          {published && !anonymous && <Share hand={record.id} />}
          {onAnother && (
            <button type="button" class="small" onClick={onAnother}>
              {t.another}
            </button>
          )}
          {published && (
            <a class="button small" href={`api/v1/hands/${encodeURIComponent(record.id)}/file`} download>
              {t.download}
            </a>
          )}
        </div>
      </div>
    </div>
  );
}
