import "./friends.css";
import { computed, signal } from "@preact/signals";
import { signed } from "../account/format";
import { seatNames } from "../account/seatNames";
import { isolated } from "../i18n";
import { desk } from "../net";
import { SavePicture } from "../picture/SavePicture";
import type { Match, State } from "../protocol.gen";
import { Dialog, Icon } from "../theme";
import { t } from "./strings";

const open = signal(false);

computed(() => desk.value?.hand?.id ?? desk.value?.desk).subscribe(() => (open.value = false));

/** Of those who played, who may have left their seats to others since. */
function nameAt({ players }: Match, seat: number): string {
  return seatNames(players)[seat] ?? t.formerPlayer;
}

function EarlyEnd({ match }: { match: Match }) {
  if (!match.ended) return null;
  const { seat } = match.ended;
  // The name is isolated, so that one written right to left cannot reorder the line.
  return <p class="early-end">{seat === null ? t.endedAway : t.endedLeft(isolated(nameAt(match, seat)))}</p>;
}

/** The header's button that tells how far the match is, and opens its sheet. */
export function MatchSheet() {
  const state = desk.value;
  if (!state?.match) return null;
  const { match, options } = state;
  const current = match.played + (state.hand ? 1 : 0);
  const progress = options.match?.hands && !match.winners ? `${current}/${options.match.hands}` : current;
  const label = `${t.sheet}, ${progress}`;
  return (
    <>
      <button class="glass round counted" aria-label={label} title={t.sheet} onClick={() => (open.value = true)}>
        <Icon name="trophy" />
        <span class="count">{progress}</span>
      </button>
      {open.value && (
        <Dialog title={match.winners ? t.standing : t.sheet} onClose={() => (open.value = false)}>
          {!match.winners && (
            <p class="muted">{options.match?.wins ? t.wins(options.match.wins) : t.hands(options.match?.hands ?? 0)}</p>
          )}
          <EarlyEnd match={match} />
          <Sheet match={match} />
          {match.played > 0 && (
            <SavePicture picture={async () => (await import("../picture/scores")).matchPicture(match)} />
          )}
        </Dialog>
      )}
    </>
  );
}

function Sheet({ match }: { match: Match }) {
  const scores = (row: number[]) =>
    row.map((score, seat) => (
      <td key={seat} class={score > 0 ? "good" : score < 0 ? "bad" : ""}>
        {signed(score)}
      </td>
    ));
  return (
    <table class="sheet">
      <thead>
        <tr>
          <th scope="col">{t.hand}</th>
          {match.totals.map((_, seat) => (
            <th key={seat} scope="col" title={nameAt(match, seat)}>
              {match.winners?.includes(seat) && <Icon name="trophy" />}
              <bdi class="clip">{nameAt(match, seat)}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {match.sheet.map((row, hand) => (
          <tr key={hand}>
            <th scope="row">{hand + 1}</th>
            {scores(row)}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{t.won}</th>
          {match.wins.map((wins, seat) => (
            <td key={seat}>{wins}</td>
          ))}
        </tr>
        <tr class="sheet-total">
          <th scope="row">{t.total}</th>
          {scores(match.totals)}
        </tr>
      </tfoot>
    </table>
  );
}

/** The places of a match that has ended, best first. */
export function Standing({ state: { match } }: { state: State }) {
  if (!match?.winners) return null;
  const places = match.totals.map((total, seat) => ({ total, seat })).sort((a, b) => b.total - a.total);
  return (
    <section class="standing" aria-label={t.standing}>
      <h2>{t.standing}</h2>
      <ol>
        {places.map(({ total, seat }) => (
          <li key={seat} class={match.winners?.includes(seat) ? "standing-winner" : ""}>
            <bdi class="clip">{nameAt(match, seat)}</bdi>
            <b>
              {match.winners?.includes(seat) && <Icon name="trophy" />} {signed(total)}
            </b>
          </li>
        ))}
      </ol>
      <EarlyEnd match={match} />
    </section>
  );
}
