import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { report } from "../app/toasts";
import { useAction } from "../app/useAction";
import { desk, send } from "../net";
import { Dialog } from "../theme";
import { t } from "./strings";

/** What the viewer would cut short by leaving now. */
const atStake = computed(() => {
  const state = desk.value;
  if (state?.you == null) return null;
  if (state.board) return state.hand || (state.board.format === "live" && state.boards_left) ? "board" : null;
  const match = state.match !== null && state.match.winners === null;
  return state.hand ? (match ? "both" : "hand") : match ? "match" : null;
});

const asking = signal(false);
const engaged = computed(() => atStake.value !== null);
const stay = () => (asking.value = false);
const leave = () => report(send("desk:leave"));

engaged.subscribe(stay);

/** Leaves the desk, after a question if that would cut a hand or a match short. */
export function askToLeave(): void {
  if (engaged.value) asking.value = true;
  else void leave();
}

/** Gives the table a second entry in the history, so that Back comes to the first and not to another site. */
function catchBack(): void {
  if (history.state === "table") return;
  history.replaceState("behind the table", "");
  history.pushState("table", "");
}

addEventListener("popstate", ({ state }) => {
  if (state !== "behind the table") return;
  if (engaged.value) {
    catchBack();
    asking.value = true;
  } else {
    history.replaceState("desk", "");
    history.back();
  }
});

export function LeavingCosts() {
  const stake = atStake.value;
  if (!stake) return null;
  if (stake === "board") return <p>{t.leaveBoardWarning}</p>;
  return (
    <>
      {stake !== "match" && <p>{t.leaveHandWarning}</p>}
      {stake !== "hand" && <p>{t.leaveMatchWarning}</p>}
    </>
  );
}

export function LeaveQuestion() {
  const [, run] = useAction();
  useEffect(() => {
    if (engaged.value) catchBack();
  }, [engaged.value]);
  const stake = atStake.value;
  if (!asking.value || !stake) return null;
  return (
    <Dialog
      title={stake === "board" ? t.leaveBoardTitle : stake === "hand" ? t.leaveHandTitle : t.leaveMatchTitle}
      onClose={stay}
    >
      <LeavingCosts />
      <div class="button-pair">
        <button type="button" class="danger" onClick={() => run(leave)}>
          {stake === "hand" || stake === "board" ? t.leaveHand : t.leaveMatch}
        </button>
        <button type="button" class="primary" onClick={stay}>
          {t.keepPlaying}
        </button>
      </div>
    </Dialog>
  );
}
