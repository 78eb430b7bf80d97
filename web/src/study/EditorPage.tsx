import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { LinkDialog } from "../account/LinkDialog";
import { NeedsPlayer } from "../app/NeedsPlayer";
import { go, route } from "../app/route";
import { useAction } from "../app/useAction";
import { CardRow, laidOut } from "../cards";
import { refusalText } from "../i18n/refusals";
import type { Ack } from "../net";
import type { OpenPosition, Verdict } from "../protocol.gen";
import { cardsFor } from "../rules/cards";
import { t as table } from "../table/strings";
import { Icon, Segmented } from "../theme";
import { BEAT, Draft } from "./draft";
import "./editor.css";
import { Keypad, Pile } from "./Pile";
import { pathOf, positionAt, withSuits } from "./position";
import { ask } from "./solver";
import { t } from "./strings";

/** Safari throws once the address changes too often, so quick taps share one change. */
const ADDRESS_DELAY_MS = 350;

/** Keeps the position in the address, without the router, which would open the page afresh. */
function keepInAddress(path: string): void {
  const url = new URL(location.href);
  url.hash = `/editor/${path}`;
  if (url.searchParams.has("to")) url.search = `to=/editor/${path}`;
  history.replaceState(history.state, "", url);
}

const seatName = (seat: number, seats: number) =>
  seat === 0 ? table.landlord : seats === 2 ? table.peasant : t.nthPeasant(seat);

export function EditorPage() {
  const [linked] = useState(route.peek().slice(1).join("/"));
  const draft = useMemo(() => new Draft(positionAt(linked)), []);
  const [wanted, choose] = useState(0);
  const [answer, setAnswer] = useState<{ path: string; ack: Ack<{ data: Verdict }> }>();
  const [sharing, setSharing] = useState(false);
  const [busy, run] = useAction();
  const position = draft.position.value;
  const { hands, turn, beat } = position;
  const path = pathOf(position);
  const [first] = useState(path);
  const broken = path === first && linked !== "" && !positionAt(linked);

  useEffect(() => {
    if (broken) return;
    const timer = setTimeout(() => location.hash.startsWith("#/editor") && keepInAddress(path), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [path]);

  /** Whether the solver could settle the position. */
  async function solve(): Promise<boolean> {
    if (!(await draft.readAll())) return false;
    const asked = draft.position.value;
    const ack = await ask<Verdict>("positions/solve", { position: asked });
    setAnswer({ path: pathOf(asked), ack });
    return ack.ok && asked === draft.position.value;
  }

  async function playOut(): Promise<void> {
    if (!(await solve()) || !location.hash.startsWith("#/editor")) return;
    keepInAddress(pathOf(draft.position.value));
    go(`/position/${pathOf(draft.position.value)}`);
  }

  const chosen = draft.inUse.value.includes(wanted) ? wanted : 0;
  const nameOf = (at: number) => (at === BEAT ? t.toBeat : seatName(at, hands.length));
  const before = (back: number) => [back, nameOf((turn + 3 - back) % 3)] as const;
  return (
    <>
      <header class="stack editor-head">
        <h1>{t.editor}</h1>
        <p class={broken ? "bad" : "muted"}>{broken ? t.badLink : t.editorHelp}</p>
      </header>
      <div class="editor">
        <div class="felt editor-piles">
          {draft.inUse.value.map((at) => (
            <Pile key={at} draft={draft} at={at} name={nameOf(at)} chosen={at === chosen} choose={() => choose(at)} />
          ))}
        </div>
        <div class="stack">
          <Keypad draft={draft} at={chosen} name={nameOf(chosen)} />
          <div class="editor-choices">
            <Segmented
              label={t.hands}
              value={hands.length}
              choices={[2, 3].map((seats) => [seats, t.handCount(seats)])}
              onChange={(seats) => (draft.seats.value = seats)}
            />
            <Segmented
              label={t.onTurn}
              value={turn}
              choices={hands.map((_, seat) => [seat, nameOf(seat)])}
              onChange={(seat) => (draft.turn.value = seat)}
            />
            {beat && hands.length === 3 && (
              <Segmented
                label={t.playedBy}
                value={draft.back.value}
                choices={[before(2), before(1)]}
                onChange={(back) => (draft.back.value = back)}
              />
            )}
          </div>
          <NeedsPlayer>
            <div class="editor-actions">
              <button type="button" class="primary" aria-busy={busy} onClick={() => run(solve)}>
                {busy && <span class="spinner" />}
                {t.whichWin}
              </button>
              <button type="button" onClick={() => run(playOut)}>
                <Icon name="play" />
                {t.playOut}
              </button>
              <button type="button" onClick={() => run(async () => setSharing(await draft.readAll()))}>
                <Icon name="link" />
                {t.share}
              </button>
            </div>
          </NeedsPlayer>
          <div role="status">{answer?.path === path && <Answer position={position} ack={answer.ack} />}</div>
        </div>
      </div>
      {sharing && (
        <LinkDialog
          title={t.share}
          text={t.shareHelp}
          path={{ data: `editor/${path}` }}
          onClose={() => setSharing(false)}
        />
      )}
    </>
  );
}

function Answer({ position: { hands, turn }, ack }: { position: OpenPosition; ack: Ack<{ data: Verdict }> }) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => ref.current?.scrollIntoView({ block: "nearest" }), [ack]);
  const [name, held = []] = [seatName(turn, hands.length), withSuits(hands)[turn]];
  return (
    <div ref={ref} class="panel stack editor-answer">
      {!ack.ok && <p class="bad">{refusalText(ack.error)}</p>}
      {ack.ok && <h2>{ack.data.wins ? t.winsWith(name, ack.data.moves.length) : t.losesAnyway(name)}</h2>}
      {ack.ok && ack.data.wins && (
        <ul>
          {ack.data.moves.map((ranks) => (
            <li key={ranks}>{ranks ? <CardRow {...laidOut(cardsFor(ranks, held))} /> : <b>{table.pass}</b>}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
