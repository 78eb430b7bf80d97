import { useLayoutEffect } from "preact/hooks";
import { CardRow, comboName, laidOut } from "../cards";
import type { State, Turn } from "../protocol.gen";
import { Dialog } from "../theme";
import { ClockFace } from "./Clock";
import { legalReadings, playAs } from "./moves";
import { choosing, selected } from "./selection";
import { t } from "./strings";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function onKeyDown(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const at = buttons.findIndex((button) => button === event.target);
  const step = STEPS[event.key];
  if (step) buttons[(at + step + buttons.length) % buttons.length]?.focus();
  // The Enter that opened the chooser may still be held down.
  if (step || (event.repeat && event.key === "Enter")) event.preventDefault();
}

/** The right click that asked to play would otherwise open the browser's menu over the chooser. */
function holdBackMenu(): () => void {
  const prevent = (event: Event) => event.preventDefault();
  addEventListener("contextmenu", prevent);
  return () => removeEventListener("contextmenu", prevent);
}

/** Each legal reading of the lifted cards, as it would lie on the table. Choosing one plays it. */
export function Chooser({ state, turn }: { state: State; turn: Turn }) {
  useLayoutEffect(holdBackMenu, []);
  return (
    <Dialog title={t.playAs} onClose={() => (choosing.value = false)}>
      <div class="chooser" onKeyDown={onKeyDown}>
        <ClockFace state={state} turn={turn} />
        {legalReadings.value.map((combo, at) => (
          <button key={comboName(combo)} type="button" autofocus={!at} onClick={() => playAs(combo)}>
            {comboName(combo)}
            <CardRow {...laidOut(selected.value, combo, state.hand?.wild)} />
          </button>
        ))}
      </div>
    </Dialog>
  );
}
