/** The coach's verdict on a seat, and the choices behind it. Each leads to its place in the replay. */
import type { ComponentChildren } from "preact";
import { percent } from "../account/format";
import type { Hindsight, Record as HandRecord, Review } from "../protocol.gen";
import { PlayFrom } from "../study/PlayFrom";
import { t } from "./coachStrings";
import { Played, Said, signedPoints } from "./CoachWords";
import { frameBefore } from "./frames";
import { t as shared } from "./strings";

export interface Place {
  record: HandRecord;
  step: number;
  seek: (step: number) => void;
  /** Whether the hand can be played on from a move. */
  playable: boolean;
}

export function Findings({ review, ...place }: Place & { review: Review }) {
  const { record, step } = place;
  const { seat, grade, calls, mistakes, plays, small_losses: small, hindsight } = review;
  return (
    <>
      <p class="coach-grade" data-grade={grade}>
        {t[grade]}
      </p>
      {calls
        .filter(({ mistake }) => mistake)
        .map((call) => (
          <Finding key={call.step} {...place} seat={seat} at={call.step} mark="!" cost={signedPoints(-call.cost)}>
            <Labelled label={t.said}>
              <Said record={record} call={call} value={call.said} />
            </Labelled>
            <Labelled label={t.advised}>
              <Said record={record} call={call} value={call.advised} />
            </Labelled>
          </Finding>
        ))}
      {mistakes.map(({ move, played, better, combo, cost }, rank) => {
        const at = frameBefore(record, move);
        return (
          <Finding key={at} {...place} seat={seat} at={at} mark={`${rank + 1}`} cost={`−${percent(cost)}`}>
            <Labelled label={t.played}>
              <Played record={record} cards={played} combo={record.moves[move]?.combo} />
            </Labelled>
            <Labelled label={shared.better}>
              <Played record={record} cards={better} combo={combo} />
            </Labelled>
          </Finding>
        );
      })}
      {small && (
        <>
          <h3>{t.small(percent(small.cost))}</h3>
          <div class="coach-small">
            {plays
              .filter(({ move }) => small.moves.includes(move))
              .map(({ move, cost }) => {
                const [at, made] = [frameBefore(record, move), record.moves[move]];
                return (
                  <button key={at} type="button" aria-pressed={at === step} onClick={() => show(place, at)}>
                    <Played record={record} cards={made?.cards ?? []} combo={made?.combo} />
                    <span class="bad">−{percent(cost)}</span>
                  </button>
                );
              })}
          </div>
        </>
      )}
      {hindsight && <InHindsight {...place} seat={seat} hindsight={hindsight} />}
    </>
  );
}

function InHindsight({ seat, hindsight, ...place }: Place & { seat: number; hindsight: Hindsight }) {
  const { record } = place;
  const { lost_by: lostBy, lost_from: lostFrom } = hindsight;
  const made = lostBy && record.moves[lostBy.move];
  return (
    <div class="stack coach-hindsight">
      <h3>{t.hindsight}</h3>
      <small>{made ? (made.seat === seat ? t.lostBy : t.lostByPartner) : t.lostAnyway}</small>
      {made ? (
        <Finding {...place} seat={made.seat} at={frameBefore(record, lostBy.move)} mark="?">
          <Labelled label={t.played}>
            <Played record={record} cards={made.cards} />
          </Labelled>
          <Labelled label={t.wins}>
            <Played record={record} cards={lostBy.better} />
          </Labelled>
        </Finding>
      ) : (
        <button type="button" class="small" onClick={() => show(place, frameBefore(record, lostFrom))}>
          {t.ending}
        </button>
      )}
    </div>
  );
}

function Finding(
  props: Place & { seat: number; at: number; mark: string; cost?: string; children: ComponentChildren },
) {
  const { record, step, playable, seat, at, mark, cost, children } = props;
  return (
    <div class="coach-finding">
      <button type="button" class="coach-mistake" aria-pressed={at === step} onClick={() => show(props, at)}>
        <span class="coach-place">{mark}</span>
        {children}
        <strong class="bad">{cost}</strong>
      </button>
      {playable && <PlayFrom record={record} seat={seat} step={at} />}
    </div>
  );
}

function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <span class="coach-play">
      <small>{label}</small>
      {children}
    </span>
  );
}

function show({ seek }: Place, step: number) {
  seek(step);
  document.querySelector(".replay-board")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}
