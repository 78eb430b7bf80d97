import { useState } from "preact/hooks";
import { Pending, useApi } from "../account/loading";
import type { Record as HandRecord } from "../protocol.gen";
import { Replay } from "./Replay";
import "./replay.css";
import { t } from "./strings";
import { Upload } from "./Upload";

/** A stored hand, or with no id, one from a file. */
export function ReplayPage({ hand }: { hand?: string }) {
  return hand ? <Stored key={hand} hand={hand} /> : <Uploaded />;
}

function Stored({ hand }: { hand: string }) {
  const reply = useApi<HandRecord>(`hands/${encodeURIComponent(hand)}`);
  if (reply.data) return <Replay record={reply.data} stored />;
  return (
    <div class="stack">
      <h1>{t.title}</h1>
      <Pending reply={reply} />
    </div>
  );
}

function Uploaded() {
  const [record, setRecord] = useState<HandRecord | null>(null);
  // The upload is only hidden, so that it keeps the list of a file with many hands.
  return (
    <>
      {record && <p class="replay-unchecked">{t.unchecked}</p>}
      {record && <Replay record={record} stored={false} onAnother={() => setRecord(null)} />}
      <div hidden={record !== null}>
        <Upload onRecord={setRecord} />
      </div>
    </>
  );
}
