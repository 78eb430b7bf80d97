import { useMemo, useState } from "preact/hooks";
import { me } from "../net";
import type { Record as HandRecord, Result } from "../protocol.gen";
import { Dialog } from "../theme/Dialog";
import { Icon } from "../theme/Icon";
import { check, isBoard } from "./check";
import { commitmentShown } from "./commitments";
import { notebook } from "./entropy";
import "./fairness.css";
import type { Note } from "./notebook";
import { findings, ofBoards, summaries, t, verdicts } from "./strings";

const ICONS = { pass: "check", unknown: "help", fail: "close", waiting: "clock" } as const;

interface Props {
  result: Result;
  record?: HandRecord;
  /** The one that a board belongs to, where there is no record to say so. */
  tournament?: string;
}

/** This browser's own check of a finished hand's deal: a badge that opens the explanation. */
export function Verdict({ result, record, tournament = record?.board?.tournament }: Props) {
  const [open, setOpen] = useState(false);
  const player = me.value?.id;
  const note = useMemo(() => (player ? notebook.noteFor(player, result) : undefined), [player, result]);
  const board = isBoard(result, note);
  const promised = commitmentShown(tournament, result.board ?? 0);
  const checks = useMemo(() => check(result, note, record, promised), [result, note, record, promised]);
  const verdict = board && result.fairness.seed === null ? "waiting" : checks.verdict;
  return (
    <>
      <button type="button" class="small verdict" data-verdict={verdict} onClick={() => setOpen(true)}>
        <Icon name={verdict === "pass" ? "shield" : ICONS[verdict]} />
        {verdicts[verdict]}
      </button>
      {verdict === "fail" && (
        <span class="sr-only" role="alert">
          {verdicts.fail}
        </span>
      )}
      {open && (
        <Dialog title={verdicts[verdict]} onClose={() => setOpen(false)}>
          <p>{verdict === "waiting" || (board && verdict !== "fail") ? ofBoards[verdict] : summaries[verdict]}</p>
          <ul class="verdict-checks" hidden={verdict === "waiting"}>
            {(["seed", "entropy", "cards"] as const).map((name) => (
              <li key={name} data-outcome={checks[name]}>
                <Icon name={ICONS[checks[name]]} />
                {board && name === "entropy" && checks[name] === "pass"
                  ? ofBoards.untouched
                  : findings[name][checks[name]]}
              </li>
            ))}
          </ul>
          <h3>{t.limits}</h3>
          <ul class="verdict-limits muted">
            <li>{t.peeking}</li>
            <li>{board ? ofBoards.chosen : t.ownSeat}</li>
            <li>{t.page}</li>
          </ul>
          <details open={verdict === "fail" || verdict === "waiting"}>
            <summary>{t.numbers}</summary>
            <Numbers result={result} note={note} promised={promised} board={board} />
          </details>
        </Dialog>
      )}
    </>
  );
}

function Numbers(props: { result: Result; note?: Note; promised?: string; board: boolean }) {
  const { note, promised, board } = props;
  const { fairness } = props.result;
  const seed = [
    [t.commitment, fairness.commitment],
    [t.remembered, promised ?? note?.commitment],
    [t.seed, fairness.seed],
  ];
  const shuffle = [
    ...fairness.entropy.map((entropy, seat) => [t.entropy(seat), entropy]),
    [t.sent, note?.entropy],
    [t.redeals, String(fairness.deal)],
  ];
  return (
    <dl class="verdict-numbers">
      {(board ? seed : [...seed, ...shuffle]).map(([label, value]) => (
        <div key={label}>
          <dt class="muted">{label}</dt>
          <dd>
            <code>{value || "–"}</code>
          </dd>
        </div>
      ))}
    </dl>
  );
}
