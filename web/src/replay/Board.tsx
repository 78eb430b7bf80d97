import { useRef } from "preact/hooks";
import { signed } from "../account/format";
import { useRootClass } from "../app/root";
import { useBox } from "../app/useBox";
import { byRank, CardRow, laidOut } from "../cards";
import type { LaidOut } from "../cards/order";
import type { LineMove, Record as HandRecord } from "../protocol.gen";
import { Name } from "../table/Name";
import { Avatar } from "../theme";
import "./board.css";
import { doubleFactor, openFactor, type Frame } from "./frames";
import { t, wordsFor } from "./strings";

interface Props {
  record: HandRecord;
  names: string[];
  frame: Frame;
  step: number;
  /** The seat at the bottom. */
  viewer: number;
  /** Whether the other two hands show too. */
  open: boolean;
  /** What the coach would play for the viewer here, if it differs. */
  advice?: LineMove;
}

export function Board(props: Props) {
  const { record, frame, viewer, open } = props;
  const settled = frame.landlord !== null;
  const wild = wildAt(record, frame);
  const ref = useRef<HTMLElement>(null);
  const { width } = useBox(ref);
  useRootClass("at-replay");
  return (
    <section ref={ref} class="felt replay-board" style={{ "--w": `${width / 100}px` }} aria-label={t.table}>
      <div class="replay-facts">
        <span class="replay-kitty">
          {t.kitty}
          <CardRow cards={settled || open ? byRank(record.kitty) : [null, null, null]} wild={wild} />
        </span>
        {wild && (
          <span class="replay-kitty">
            {t.wild}
            <CardRow cards={[`${wild}S`]} wild={wild} />
          </span>
        )}
        {settled && <span>{`${t.stake} ${record.result.stake}`}</span>}
        {frame.bombs > 0 && <span>{`${t.bombs} ${frame.bombs}`}</span>}
        {frame.next === null && record.result.spring && <span>{t.spring}</span>}
      </div>
      {(["right", "left", "near"] as const).map((side, step) => (
        <Place key={side} {...props} side={side} seat={(viewer + step + 1) % 3} />
      ))}
    </section>
  );
}

/** The wild rank is turned up with the kitty. */
const wildAt = (record: HandRecord, frame: Frame) => (frame.landlord === null ? null : record.result.wild);

function Place(props: Props & { side: string; seat: number }) {
  const { record, names, frame, step, viewer, open, advice, side, seat } = props;
  const wild = wildAt(record, frame);
  const [opened, doubled] = [openFactor(record, seat, step), doubleFactor(record, seat, step)];
  const player = record.players[seat];
  const cards = frame.hands[seat] ?? [];
  const shown = frame.shown[seat];
  const over = frame.next === null;
  const faceUp = open || over || seat === viewer || opened > 1;
  const role = frame.landlord === seat ? "landlord" : "peasant";
  const score = record.result.scores[seat] ?? 0;
  return (
    <div class="replay-place" data-side={side} data-seat={seat} data-next={frame.next === seat || undefined}>
      <div class="replay-who">
        {player && <Avatar player={player} role={frame.landlord === null ? null : role} />}
        <div>
          <Name name={names[seat] ?? ""} />
          <span class="row">
            {over ? (
              <span class={score > 0 ? "badge gold" : "badge"}>{signed(score)}</span>
            ) : (
              <span class="badge replay-count">{cards.length}</span>
            )}
            {role === "landlord" && <span class="badge red">{t.landlord}</span>}
          </span>
        </div>
      </div>
      {advice && seat === viewer ? (
        <div class="replay-shown" data-advice>
          <span class="replay-word">{advice.cards.length ? t.better : t.betterPass}</span>
          {advice.cards.length > 0 && <Play {...laidOut(advice.cards, advice.combo, wild)} />}
        </div>
      ) : (
        <div class="replay-shown" data-latest={shown === frame.action || undefined}>
          {shown &&
            ("cards" in shown && shown.cards.length ? (
              <Play {...laidOut(shown.cards, shown.combo, wild)} />
            ) : (
              <span class="replay-word">{wordsFor(shown, record)}</span>
            ))}
          {shown?.by === "stand_in" && <span class="badge">{t.standIn}</span>}
        </div>
      )}
      <div class="replay-hand">
        <CardRow
          cards={faceUp ? byRank(cards, wild) : cards.map(() => null)}
          wild={wild}
          label={faceUp ? undefined : t.hidden(cards.length)}
        />
        <span class="replay-factors">
          {opened > 1 && <span class="badge red">{t.openBy(opened)}</span>}
          {doubled > 1 && <span class="badge red">{t.doubledBy(doubled)}</span>}
        </span>
      </div>
    </div>
  );
}

function Play(play: LaidOut) {
  return (
    <span class="replay-play" style={{ "--count": play.cards.length }}>
      <CardRow {...play} />
    </span>
  );
}
