import { lookUp } from "../i18n";
import { moment } from "./format";
import { Person } from "./parts";
import { deeds, t } from "./strings";
import { PagedTable } from "./Table";
import type { LogEntry } from "./types";

export function Log() {
  return (
    <>
      <h1>{t.log}</h1>
      <PagedTable<LogEntry>
        path="log"
        field="actions"
        keyOf={(row) => JSON.stringify(row)}
        empty={t.noActions}
        columns={[
          [t.when, (row) => moment(row.at)],
          [t.action, (row) => <b>{lookUp(deeds, row.action) ?? row.action}</b>],
          [t.target, (row) => row.target && <Target {...row} />],
          [t.detail, (row) => row.detail && <bdi class="said">{row.detail}</bdi>],
          [t.from, (row) => (row.username ? <bdi>{row.username}</bdi> : <code>{row.moderator ?? row.address}</code>)],
        ]}
      />
    </>
  );
}

function Target({ target, name }: LogEntry) {
  return name === null ? <code>{target}</code> : <Person player={{ id: target, name, bot: false }} />;
}
