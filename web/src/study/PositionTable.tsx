import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { report } from "../app/toasts";
import type { OpenPosition } from "../protocol.gen";
import { t as table } from "../table/strings";
import { Dialog, Icon, type IconName } from "../theme";
import { BestLine } from "./BestLine";
import { againstSolver, movesOf } from "./solver";
import { t } from "./strings";
import type { StudyDesk } from "./StudyDesk";
import { Ending, loading, StudyTable, useStudyDesk, Waiting } from "./StudyTable";
import "./position.css";

interface Props {
  position: OpenPosition;
  title: string;
  back: { href: string; label: string };
  /** What a win is greeted with, if more than the way back. */
  victory?: (desk: StudyDesk) => ComponentChildren;
}

/** An open position on the table, played against the solver. */
export function PositionTable({ position, title, back, victory }: Props) {
  const desk = useStudyDesk(() => againstSolver(position));
  const [solving, setSolving] = useState(false);
  const state = desk.state.value;
  if (!state) return <Waiting title={title} reply={loading(desk)} />;

  const [over, blunder] = [desk.result.value, desk.blunder.value];
  const moves = movesOf(desk.line.value);
  const undo = () => void report(desk.undo());
  const restart = () => void report(desk.restart());
  const helping = position.hands.length === 3 && position.turn > 0;
  const won = desk.wins.value;
  const tool = (icon: IconName, label: string, onClick: () => void, usable = desk.begun.value) => (
    <button type="button" class="glass small" aria-disabled={!usable} onClick={() => usable && onClick()}>
      <Icon name={icon} />
      {label}
    </button>
  );
  return (
    <StudyTable
      state={state}
      kind="position"
      title={title}
      back={back}
      board={
        <p class="goal" role="status" data-lost={!won || undefined}>
          {won ? (helping ? t.goalTogether : t.goal) : t.lostPosition}
        </p>
      }
    >
      <div class="tools">
        {tool("undo", t.undo, undo)}
        {tool("restart", t.restart, restart)}
        {tool("eye", t.solution, () => setSolving(true), true)}
      </div>
      {solving && <Solution desk={desk} position={position} onClose={() => setSolving(false)} />}
      {blunder && (
        <Dialog title={t.thatLoses} onClose={blunder.playOn}>
          <div class="button-pair">
            <button type="button" class="primary" autofocus onClick={undo}>
              {t.takeBack}
            </button>
            <button type="button" onClick={blunder.playOn}>
              {t.playOn}
            </button>
          </div>
          <p class="muted">{t.refutation}</p>
          <BestLine position={position} moves={moves} from={blunder.move} />
        </Dialog>
      )}
      {over && won && victory?.(desk)}
      {over && !(won && victory) && (
        <Ending won={won} title={won ? table.youWin : table.youLose}>
          <footer>
            {!won && (
              <button type="button" class="primary small" onClick={undo}>
                {t.takeBack}
              </button>
            )}
            <button type="button" class="small" onClick={restart}>
              {t.tryAgain}
            </button>
            <a class="button small" href={back.href}>
              {back.label}
            </a>
          </footer>
        </Ending>
      )}
    </StudyTable>
  );
}

/** The way to win from here, or from the start once the win is gone. */
function Solution({ desk, position, onClose }: { desk: StudyDesk; position: OpenPosition; onClose: () => void }) {
  const [fromHere] = useState(desk.wins.value && !desk.revealed.value);
  const moves = fromHere ? movesOf(desk.line.value) : [];
  const afresh = !fromHere && desk.begun.value;
  return (
    <Dialog title={t.solution} onClose={onClose}>
      <p class="muted">{afresh ? t.bestFromStart : t.bestFromHere}</p>
      <BestLine position={position} moves={moves} from={moves.length} onShown={() => desk.markHelped()} />
      <button
        type="button"
        class="primary"
        onClick={() => {
          if (afresh) void report(desk.restart());
          onClose();
        }}
      >
        {afresh ? t.tryAgain : t.backToTable}
      </button>
    </Dialog>
  );
}
