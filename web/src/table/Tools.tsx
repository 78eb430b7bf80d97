import { Chat } from "../friends/Chat";
import { askToLeave, LeaveQuestion } from "../friends/Leave";
import type { State } from "../protocol.gen";
import { Icon, type IconName } from "../theme";
import { Log, logOpen } from "./Log";
import { onAutoplay } from "./mine";
import { setAutoplay } from "./moves";
import { grouped } from "./preferences";
import { t } from "./strings";

export const tool = (icon: IconName, label: string, onClick: () => void, on?: boolean) => (
  <button
    type="button"
    class="glass round"
    role={on === undefined ? undefined : "switch"}
    aria-checked={on}
    aria-label={label}
    title={label}
    onClick={onClick}
  >
    <Icon name={icon} />
  </button>
);

export function Tools({ state }: { state: State }) {
  const playing = state.hand && state.you !== null;
  return (
    <div class="tools">
      {playing && tool("sort", t.sort, () => (grouped.value = !grouped.value), grouped.value)}
      {playing && !state.board && tool("bot", t.autoplay, () => setAutoplay(!onAutoplay.value), onAutoplay.value)}
      {state.hand && tool("log", t.log, () => (logOpen.value = true))}
      <Chat />
      {logOpen.value && state.hand && <Log state={state} hand={state.hand} />}
    </div>
  );
}

export function LeaveButton() {
  return (
    <>
      {tool("leave", t.leave, askToLeave)}
      <LeaveQuestion />
    </>
  );
}
