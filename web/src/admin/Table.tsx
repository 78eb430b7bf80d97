import "./table.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Trouble } from "./parts";
import { useLive } from "./server";
import { t } from "./strings";

const PAGE_ROWS = "25";

interface TableProps<Row> {
  columns: [heading: string, cell: (row: Row) => ComponentChildren][];
  keyOf: (row: Row) => string;
  empty: string;
}

/** On a narrow screen each row becomes a card, with the headings beside its cells. */
export function Table<Row>({ columns, rows, keyOf, empty }: TableProps<Row> & { rows: Row[] | undefined }) {
  if (!rows?.length) return <p class="panel muted vacant">{rows ? empty : t.loading}</p>;
  return (
    <div class="panel listing">
      <table>
        <thead>
          <tr>
            {columns.map(([heading]) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map(([heading, cell]) => (
                <td key={heading} data-heading={heading}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface Source {
  path: string;
  /** The reply's field that holds the rows. */
  field: string;
  /** Empty values are left out. A change goes back to the first page. */
  filters?: Record<string, string>;
  everyMs?: number;
}

export function PagedTable<Row>({ columns, keyOf, empty, ...source }: Source & TableProps<Row>) {
  return <Pages<Row> {...source}>{(rows) => <Table {...{ columns, keyOf, empty, rows }} />}</Pages>;
}

interface PagesProps<Row> extends Source {
  children: (rows: Row[] | undefined) => ComponentChildren;
}

export function Pages<Row>({ path, field, filters = {}, everyMs, children }: PagesProps<Row>) {
  const given = Object.entries(filters).filter(([, value]) => value);
  const query = new URLSearchParams([...given, ["limit", PAGE_ROWS]]).toString();
  const [trail, setTrail] = useState({ query, cursors: [] as string[] });
  const cursors = trail.query === query ? trail.cursors : [];
  const address = `${path}?${query}&cursor=${encodeURIComponent(cursors[0] ?? "")}`;
  const { data, error } = useLive<Record<string, unknown> & { next: string | null }>(address, everyMs);
  const next = data?.next === cursors[0] ? null : data?.next; // until the page that was asked for has come

  return (
    <>
      <Trouble error={error} />
      {children(data?.[field] as Row[] | undefined)}
      {(next || cursors.length > 0) && (
        <div class="row pager">
          <button
            class="small"
            disabled={!cursors.length}
            onClick={() => setTrail({ query, cursors: cursors.slice(1) })}
          >
            {t.previous}
          </button>
          <span class="muted">{t.page(cursors.length + 1)}</span>
          <button class="small" disabled={!next} onClick={() => setTrail({ query, cursors: [next ?? "", ...cursors] })}>
            {t.next}
          </button>
        </div>
      )}
    </>
  );
}
