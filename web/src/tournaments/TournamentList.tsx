import "../account/history.css";
import { when } from "../account/format";
import { strings } from "../i18n";
import type { TournamentSummary } from "../protocol.gen";
import { Icon } from "../theme";
import { pathOf } from "./paths";
import { t as shared } from "./strings";
import { dayName, lengthOf, overall } from "./words";

const t = strings({ directing: ["Director", "主办"] });

/** Tournaments or days, each a way to its page. */
export function TournamentList({ rows }: { rows: TournamentSummary[] }) {
  return (
    <ul class="panel hand-list">
      {rows.map((row) => (
        <li key={row.id}>
          <Row {...row} />
        </li>
      ))}
    </ul>
  );
}

function Row(row: TournamentSummary) {
  const { id, name, day, status, format, created_at, directing, played, boards, rounds, place, percent, entrants } =
    row;
  const facts = day ? [] : [when(created_at), shared[format], lengthOf(row)];
  // A guest has a place on a day without being among those listed.
  if (place !== null) facts.push(shared.placeOf(place, Math.max(place, entrants)));
  else facts.push(day ? shared.playedOf(played, boards * rounds) : shared.entrants(entrants));
  return (
    <a class="hand-row" href={`#${pathOf(id)}`}>
      <span class="hand-row-text">
        <span class="row">
          <strong>
            <bdi class="clip">{day ? dayName(day) : name}</bdi>
          </strong>
          {directing && <span class="badge">{t.directing}</span>}
        </span>
        <span class="muted">{facts.join(" · ")}</span>
      </span>
      {percent === null ? (
        <span class={status === "ended" ? "badge" : "badge gold"}>{shared[status]}</span>
      ) : (
        <strong class="hand-row-score">{overall(percent)}</strong>
      )}
      <Icon name="next" />
    </a>
  );
}
