import { modeOf } from "../friends/rules";
import { useState } from "preact/hooks";
import { Segmented } from "../theme";
import { DeskLink, kindOf, Person, PhaseBadge } from "./parts";
import { t } from "./strings";
import { PagedTable } from "./Table";
import type { ListedDesk, OfflineEntry } from "./types";

const PHASES = ["wait", "bid", "play"] as const;

export function Desks({ argument }: { argument: string }) {
  const phase = PHASES.find((each) => each === argument) ?? "";
  return (
    <>
      <div class="row spread heading">
        <h1>{t.desks}</h1>
        <Finder />
        <Segmented
          label={t.phase}
          value={phase}
          choices={[["", t.all], ...PHASES.map((each) => [each, t[each]] as const)]}
          onChange={(chosen) => (location.hash = `#/desks/${chosen}`)}
        />
      </div>
      <PagedTable<ListedDesk>
        path="desks"
        field="desks"
        filters={{ phase }}
        keyOf={(row) => row.desk}
        empty={t.noDesks}
        columns={[
          [t.desk, (row) => <DeskLink desk={row.desk} />],
          [t.phase, (row) => <PhaseBadge phase={row.phase} />],
          [t.kind, (row) => `${kindOf(row)} · ${modeOf(row.options)}`],
          [t.seats, (row) => <Seats {...row} />],
          [t.node, (row) => <code>{row.node ?? "–"}</code>],
        ]}
      />
    </>
  );
}

function Finder() {
  const [typed, setTyped] = useState("");
  const wanted = typed.normalize("NFKC").toLowerCase().replace(/\W/g, "");
  function find(event: Event) {
    event.preventDefault();
    if (wanted) location.hash = `#/desk/${wanted}`;
  }
  return (
    <form class="row unbroken desk-finder" role="search" onSubmit={find}>
      <input
        type="search"
        aria-label={t.codeOrId}
        placeholder={t.codeOrId}
        maxLength={100}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button class="small" disabled={!wanted}>
        {t.find}
      </button>
    </form>
  );
}

function Seats({ seats, left }: ListedDesk) {
  return (
    <ul class="listed-seats">
      {seats.map((seat, index) => (
        <li key={index}>
          {seat ? <Person player={seat.player} /> : <span class="muted">{t.emptySeat}</span>}
          {seat && !seat.online && <span class="badge red">{left.includes(index) ? t.left : t.offline}</span>}
        </li>
      ))}
    </ul>
  );
}

export function Offline() {
  return (
    <>
      <h1>{t.offlinePlayers}</h1>
      <p class="muted">{t.aboutOffline}</p>
      <PagedTable<OfflineEntry>
        path="offline"
        field="players"
        keyOf={(row) => row.player.id}
        empty={t.noOffline}
        columns={[
          [t.player, (row) => <Person player={row.player} />],
          [t.desk, (row) => <DeskLink desk={row.desk} />],
          [t.seat, (row) => row.seat],
        ]}
      />
    </>
  );
}
