import { useState } from "preact/hooks";
import { when } from "../account/format";
import { useAction } from "../app/useAction";
import { lookUp, strings } from "../i18n";
import { refusalText } from "../i18n/refusals";
import type { Refusal } from "../net";
import type { Record as HandRecord } from "../protocol.gen";
import { checked, recordsIn } from "./readRecord";
import "./upload.css";

const PAGE = 20;

const t = strings({
  title: ["Open a record", "打开牌谱"],
  how: [
    "Choose a hand, a file of hands, or your Download my data file, from any Landlord server, or drop it here. The deal, moves and score are checked; names and dates cannot be. Nothing is stored.",
    "选择从任意一台本游戏服务器下载的牌谱或个人数据文件，或把文件拖到这里。发牌、出牌和得分会被核对，昵称和时间无法核实。文件不会保存在服务器上。",
  ],
  choose: ["Choose a file", "选择文件"],
  hands: [(count: number) => `The ${count} hands in this file`, (count: number) => `文件里的 ${count} 局`],
  noHands: ["This file has no hands in it: none had been played yet.", "这个文件里没有牌局：下载时还没有打过牌。"],
  more: ["Show more", "显示更多"],
});

/** By the refusal's `rule`: the part of the record that is wrong. */
const faults = strings({
  file: ["This file is not a whole hand record", "这个文件不是完整的牌谱"],
  deal: ["The cards in this record do not follow from its seed", "牌谱里的牌与它的种子不符"],
  bids: ["The bidding in this record breaks the rules", "牌谱里的叫牌不合规则"],
  moves: ["The play in this record breaks the rules", "牌谱里的出牌不合规则"],
  result: ["The result in this record is not that of its moves", "牌谱里的结果与出牌过程不符"],
});

export function Upload({ onRecord }: { onRecord: (record: HandRecord) => void }) {
  const [error, setError] = useState<Refusal | null>(null);
  const [records, setRecords] = useState<unknown[] | null>(null);
  const [, run] = useAction();

  async function open(record: unknown) {
    const ack = await checked(record);
    setError(ack.ok ? null : ack.error);
    scrollTo(0, 0);
    if (ack.ok) onRecord(ack.data);
  }

  async function take(file: File | undefined) {
    if (!file) return;
    const read = await recordsIn(file);
    setError(read.ok ? null : read.error);
    setRecords(read.ok ? read.records : null);
    if (read.ok && read.records.length === 1) await open(read.records[0]);
  }

  function drop(event: DragEvent) {
    event.preventDefault();
    void take(event.dataTransfer?.files[0]);
  }

  function choose(input: HTMLInputElement) {
    void take(input.files?.[0]);
    input.value = ""; // so that the same file, once mended, can be chosen again
  }

  const fault = lookUp(faults, error?.rule);
  return (
    <div class="stack">
      <h1>{t.title}</h1>
      <div class="panel stack replay-upload" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <p>{t.how}</p>
        <label class="button primary">
          {t.choose}
          <input class="sr-only" type="file" onChange={(event) => choose(event.currentTarget)} />
        </label>
        {error && (
          <div role="alert">
            <p class="bad">{fault ?? refusalText(error)}</p>
            {fault && <code lang="en">{error.message}</code>}
          </div>
        )}
        {records?.length === 0 && <p role="alert">{t.noHands}</p>}
      </div>
      {records && records.length > 1 && <Hands records={records} onPick={(record) => run(() => open(record))} />}
    </div>
  );
}

function Hands({ records, onPick }: { records: unknown[]; onPick: (record: unknown) => void }) {
  const [shown, setShown] = useState(PAGE);
  return (
    <section class="panel stack upload-hands" aria-labelledby="upload-hands">
      <h2 id="upload-hands">{t.hands(records.length)}</h2>
      {records.slice(0, shown).map((record, at) => {
        const { ended_at, players } = Object(record) as { ended_at?: unknown; players?: unknown };
        const names = Array.isArray(players)
          ? players.map((player) => (Object(player) as { name?: unknown }).name)
          : [];
        return (
          <button key={at} type="button" onClick={() => onPick(record)}>
            <span class="clip">
              {at + 1}. {typeof ended_at === "string" ? when(ended_at) : "?"}
            </span>
            <small class="muted clip">{names.filter((name) => typeof name === "string").join(" · ")}</small>
          </button>
        );
      })}
      {shown < records.length && (
        <button type="button" class="quiet" onClick={() => setShown(shown + PAGE)}>
          {t.more}
        </button>
      )}
    </section>
  );
}
