/** The turn at which the replay stands: what else could have been done, ranked, and what would have followed. */
import { useState } from "preact/hooks";
import { percent } from "../account/format";
import { isolated } from "../i18n";
import type { CallReview, PlayReview, Record as HandRecord, Review } from "../protocol.gen";
import { Icon } from "../theme";
import { t } from "./coachStrings";
import { Played, Said, signedPoints } from "./CoachWords";
import { frameBefore } from "./frames";

export interface Seats {
  names: string[];
  /** The seat to act; null at the end. */
  next: number | null;
  choose: (seat: number) => void;
}

interface Props extends Seats {
  record: HandRecord;
  review: Review;
  step: number;
  seek: (step: number) => void;
}

export function Turn({ record, review, step, seek, names, next, choose }: Props) {
  const { seat, calls, plays } = review;
  const choices = [...calls.map((call) => call.step), ...plays.map(({ move }) => frameBefore(record, move))];
  const call = calls.find((each) => each.step === step);
  const play = plays.find(({ move }) => frameBefore(record, move) === step);
  const jump = (label: string, icon: "back" | "next", to?: number) => (
    <button
      type="button"
      class="round"
      aria-label={label}
      aria-disabled={to === undefined}
      onClick={() => seek(to ?? step)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="stack coach-turn">
      <div class="row">
        <h3>{t.alternatives}</h3>
        {jump(t.previous, "back", choices.filter((at) => at < step).pop())}
        {jump(
          t.next,
          "next",
          choices.find((at) => at > step),
        )}
      </div>
      {call && <Calls record={record} call={call} />}
      {play && <Moves key={`${seat} ${step}`} record={record} play={play} seat={seat} names={names} />}
      {next === null && <p class="muted">{t.over}</p>}
      {next === seat && !call && !play && <p class="muted">{t.forced}</p>}
      {next !== null && next !== seat && (
        <button type="button" class="small" onClick={() => choose(next)}>
          {t.other(isolated(names[next] ?? ""))}
        </button>
      )}
    </div>
  );
}

function Calls({ record, call }: { record: HandRecord; call: CallReview }) {
  return (
    <ol class="coach-options">
      {call.options.map(({ value, points }) => (
        <li key={value} class="coach-option">
          <Said record={record} call={call} value={value} />
          <Badges made={value === call.said && t.said} advised={value === call.advised} />
          <strong>{signedPoints(points)}</strong>
        </li>
      ))}
    </ol>
  );
}

function Moves({ record, play, seat, names }: { record: HandRecord; play: PlayReview; seat: number; names: string[] }) {
  const { alternatives } = play;
  const advised = alternatives.findIndex((each) => each.advised);
  const [chosen, setChosen] = useState(advised);
  const line = alternatives[chosen]?.line ?? [];
  const shownAt = (place: number) => percent(alternatives[place]?.chance ?? 0);
  return (
    <>
      <ol class="coach-options">
        {alternatives.map((each, place) => (
          <li key={place}>
            <button type="button" class="coach-option" aria-pressed={place === chosen} onClick={() => setChosen(place)}>
              <Played record={record} cards={each.cards} combo={each.combo} />
              <Badges made={each.played && t.played} advised={each.advised} />
              <strong>{shownAt(place)}</strong>
            </button>
          </li>
        ))}
      </ol>
      {shownAt(advised) !== shownAt(0) && <small class="muted">{t.notTop}</small>}
      <small>{line.length ? t.line : t.goesOut}</small>
      {line.length > 0 && (
        <ol class="coach-line">
          {line.map(({ cards, combo }, place) => (
            <li key={place} class="coach-play">
              <small class="clip">
                <bdi>{names[(seat + place + 1) % 3]}</bdi>
              </small>
              <Played record={record} cards={cards} combo={combo} />
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

function Badges({ made, advised }: { made: string | false; advised: boolean }) {
  return (
    <span class="coach-badges">
      {made && <span class="badge">{made}</span>}
      {advised && <span class="badge gold">{t.advised}</span>}
    </span>
  );
}
