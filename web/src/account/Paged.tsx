/** A list that comes a page at a time, and that Back finds as it was left. */
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { strings } from "../i18n";
import { api, me, onEvent } from "../net";
import { Pending, useAnswer } from "./loading";

const t = strings({ more: ["Show more", "显示更多"] });

/** One look at a list, tied to the entry of the browser's history in which it was taken. */
interface Visit<Row> {
  id: number;
  player: string | undefined;
  rows: Row[];
  /** The cursor of the page after these rows: empty before the first page, and null after the last. */
  next: string | null;
  scroll: number;
}

const visits = new Map<string, Visit<unknown>>();

onEvent(({ type }) => type === "finished" && visits.clear());

function currentEntry(): unknown {
  return (history.state as { visit?: unknown } | null)?.visit;
}

function visitTo<Row>(path: string): Visit<Row> {
  const player = me.peek()?.id;
  const last = visits.get(path);
  if (last && last.id === currentEntry() && last.player === player) return last as Visit<Row>;
  const visit = { id: Math.random(), player, rows: [], next: "", scroll: scrollY };
  history.replaceState({ ...(history.state as object | null), visit: visit.id }, "");
  visits.set(path, visit);
  return visit;
}

interface Props<Field extends string, Row> {
  path: string;
  field: Field;
  children: (rows: Row[]) => ComponentChildren;
}

export function Paged<Field extends string, Row>({ path, field, children }: Props<Field, Row>) {
  const [visit] = useState(() => visitTo<Row>(path));
  const [wanted, setWanted] = useState(visit.next === "" ? "" : null);
  const query = `${path.includes("?") ? "&" : "?"}limit=30${wanted ? `&cursor=${encodeURIComponent(wanted)}` : ""}`;
  const reply = useAnswer(path.startsWith("me/") && !me.value ? null : wanted, () =>
    api<Record<Field, Row[]> & { next: string | null }>("GET", path + query),
  );
  useEffect(() => {
    if (!reply.data) return;
    visit.rows = [...visit.rows, ...reply.data[field]];
    visit.next = reply.data.next;
    setWanted(null);
  }, [reply.data]);
  useLayoutEffect(() => {
    scrollTo(0, visit.scroll);
    const note = () => currentEntry() === visit.id && (visit.scroll = scrollY);
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, []);
  return (
    <>
      {visit.next !== "" && children(visit.rows)}
      {wanted !== null && <Pending reply={reply} />}
      {wanted === null && visit.next && (
        <button type="button" onClick={() => setWanted(visit.next)}>
          {t.more}
        </button>
      )}
    </>
  );
}
