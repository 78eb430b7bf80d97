import { useState } from "preact/hooks";
import { isolated } from "../i18n";
import type { AdminTournament } from "../protocol.gen";
import { moment } from "./format";
import { ActionButton, Person } from "./parts";
import type { Action } from "./proposal";
import { act } from "./server";
import { statuses, t } from "./strings";
import { PagedTable } from "./Table";

const REFRESH_MS = 15_000;

const takeDown = (tournament: AdminTournament): Action => ({
  title: t.takeDownTitle(isolated(tournament.name)),
  effect: t.takeDownEffect,
  verb: t.takeDown,
  done: t.takenDown,
  grave: true,
  run: () => act("DELETE", `tournaments/${tournament.id}`),
});

export function Tournaments() {
  const [search, setSearch] = useState("");
  return (
    <>
      <div class="row spread heading">
        <h1>{t.tournaments}</h1>
        <input
          type="search"
          aria-label={t.nameOrCode}
          placeholder={t.nameOrCode}
          maxLength={100}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <PagedTable<AdminTournament>
        path="tournaments"
        field="tournaments"
        filters={{ search }}
        everyMs={REFRESH_MS}
        keyOf={(row) => row.id}
        empty={t.noTournaments}
        columns={[
          [t.tournament, (row) => <bdi class="said">{row.name}</bdi>],
          [t.director, (row) => row.director && <Person player={row.director} />],
          [t.message, (row) => row.message && <bdi class="said">{row.message}</bdi>],
          [t.status, (row) => `${statuses[row.status]} · ${t.entrants(row.entrants)}`],
          [t.when, (row) => moment(row.created_at)],
          [t.action, (row) => <ActionButton text={t.takeDown} danger action={() => takeDown(row)} />],
        ]}
      />
    </>
  );
}
