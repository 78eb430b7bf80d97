import "./friends.css";
import { notify, report } from "../app/toasts";
import { useAction } from "../app/useAction";
import { useSecondsLeft } from "../app/useSecondsLeft";
import { isolated } from "../i18n";
import { refusalText } from "../i18n/refusals";
import { botLevel } from "../lobby/actions";
import { age, client, desk, send } from "../net";
import type { State } from "../protocol.gen";
import { Icon } from "../theme";
import { isLocalOnly, spaced } from "./address";
import { asked } from "./challenges";
import { deskDialog, mayArrange } from "./DeskInfo";
import { isQueued, QueueLine } from "./fourth";
import { Standing } from "./MatchSheet";
import { seatNames } from "./names";
import { describeRules } from "./rules";
import { QrCode } from "./QrCode";
import { t } from "./strings";
import { useInviteLink } from "./useInviteLink";

/** What the desk is waiting for, and what the viewer can do about it. */
export function WaitPanel() {
  const state = desk.value;
  if (state?.phase !== "wait") return null;
  const inMatch = state.match !== null && state.match.winners === null;
  return (
    <div class="wait-panel">
      <Standing state={state} />
      {inMatch && <Countdown state={state} ms={state.waits.deal} text={t.dealIn} />}
      {state.private && <Away state={state} />}
      {state.you === null ? (
        <Watching state={state} />
      ) : state.quick ? (
        <QuickMatch state={state} />
      ) : (
        <Hosting state={state} />
      )}
      {state.queue.length > 0 && <QueueLine state={state} />}
      {!state.quick && !inMatch && (!state.result || state.seats.includes(null)) && (
        <button
          class="quiet small wait-rules"
          onClick={() => (deskDialog.value = mayArrange(state) && !state.club ? "rules" : "desk")}
        >
          <span class="sr-only">{t.houseRules}: </span>
          {describeRules(state.options).join(" · ")}
        </button>
      )}
    </div>
  );
}

function Countdown({ state, ms, text }: { state: State; ms: number | null | undefined; text: (s: number) => string }) {
  const seconds = useSecondsLeft(ms == null ? null : ms - age(state.waits));
  if (seconds === null) return null;
  return (
    <p class="countdown" role="timer">
      <Icon name="clock" /> {text(seconds)}
    </p>
  );
}

/** A friend's seat is held for a long time, so the others should know what they are waiting for. */
function Away({ state }: { state: State }) {
  const names = seatNames(state).filter((_, at) => state.seats[at]?.online === false);
  if (!names.length) return null;
  return <p class="countdown">{t.seatKept(names.map(isolated))}</p>;
}

function Watching({ state }: { state: State }) {
  const [, run] = useAction();
  if (isQueued(state)) return null;
  if (!state.seats.includes(null)) return <p>{t.watching}</p>;
  const sit = async () => {
    const ack = await send("desk:join", { ...client.watched, desk: state.desk });
    // The desk is plainly there, so it is the link that Keep out has replaced.
    if (!ack.ok) notify(ack.error.code === "not_found" ? t.staleLink : refusalText(ack.error));
  };
  return (
    <button class="primary" onClick={() => run(sit)}>
      {t.takeSeat}
    </button>
  );
}

const LATE_MS = 2000;

function QuickMatch({ state }: { state: State }) {
  const [, run] = useAction();
  const seated = state.seats.filter((seat) => seat !== null);
  const confirmed = seated.filter((seat) => seat.ready).length;
  const { idle, bots } = state.waits;
  // Only an overloaded server lets their time go by.
  const botsAreHeldBack = useSecondsLeft(bots == null ? null : bots + LATE_MS - age(state.waits)) === 0;
  const own = idle[state.you ?? -1];
  const others = idle.filter((ms) => ms !== null);
  return (
    <>
      {(!state.result || confirmed > 0) && (
        <p class="wait-title">{seated.length > 1 ? t.confirmed(confirmed, seated.length) : t.searching}</p>
      )}
      {own != null ? (
        <Countdown state={state} ms={own} text={t.idleIn} />
      ) : (
        others.length > 0 && <Countdown state={state} ms={Math.max(...others)} text={t.otherIdleIn} />
      )}
      {botsAreHeldBack ? (
        <p class="countdown" role="status">
          {t.botsHeldBack}
        </p>
      ) : (
        <Countdown state={state} ms={bots} text={t.botsIn} />
      )}
      {confirmed === seated.length && seated.length < state.seats.length && (
        <button class="primary" onClick={() => run(() => report(send("desk:start")))}>
          {t.startNow}
        </button>
      )}
    </>
  );
}

/** The code, and on a tall screen the QR code too, for friends in the same room. */
function WaysIn({ state, code }: { state: State; code: string }) {
  const link = useInviteLink(state);
  return (
    <>
      {link && !isLocalOnly(link) && !state.match && (
        <div class="invite-qr wait-qr">
          <QrCode text={link} label={t.qr} />
        </div>
      )}
      <p class="wait-code">
        <small>{t.code}</small> {spaced(code)}
      </p>
    </>
  );
}

function Hosting({ state }: { state: State }) {
  const free = state.seats.includes(null);
  if (!free && (state.result || state.match)) return null;
  return (
    <>
      {free && state.code && <WaysIn state={state} code={state.code} />}
      {free &&
        asked.value.map(({ challenge, to }) => (
          <p key={challenge} class="countdown">
            {t.awaiting(to.name)}
          </p>
        ))}
      <div class="row">
        {free && (
          <button class="primary small" onClick={() => (deskDialog.value = "invite")}>
            <Icon name="link" />
            {t.invite}
          </button>
        )}
        {free && mayArrange(state) ? (
          <button class="glass small" onClick={() => void report(send("desk:add_bot", { level: botLevel.value }))}>
            <Icon name="bot" />
            {t.addBot}
          </button>
        ) : (
          <button class="glass small" onClick={() => (deskDialog.value = "name")}>
            {t.rename}
          </button>
        )}
      </div>
    </>
  );
}
