import "./friends.css";
import { computed, signal, useSignal } from "@preact/signals";
import { shownName } from "../account/seatNames";
import { lazy } from "../app/lazy";
import { notify, report } from "../app/toasts";
import { useAction } from "../app/useAction";
import { NameField, nameSaved } from "../lobby/NameField";
import { desk, onEvent, send } from "../net";
import type { Seat, State } from "../protocol.gen";
import { Avatar, Dialog, Icon } from "../theme";
import { QueueList } from "./fourth";
import { HouseRulesForm } from "./HouseRules";
import { InviteDialog } from "./InviteDialog";
import { seatNames } from "./names";
import { describeRules } from "./rules";
import { LEVELS, levels, t } from "./strings";

export const deskDialog = signal<"desk" | "invite" | "rules" | "name" | null>(null);

const AtClubDesk = lazy(async () => (await import("../clubs/AtClubDesk")).AtClubDesk, { quiet: true });

const close = () => (deskDialog.value = null);

// Another desk, a deal, or the last friend's arrival needs the table in view.
computed(() => desk.value?.desk).subscribe(close);
onEvent((event, before, after) => {
  const newHost = after.you !== null && after.you === after.acting_host && before.acting_host !== after.you;
  if (newHost && !after.queue.length) notify(t.youHost); // With a queue, the host changes after most hands.
  if (event.type === "options") notify(`${t.rulesChanged}: ${describeRules(event.options).join(" · ")}`);
  const filled = event.type === "seated" && !after.seats.includes(null) && deskDialog.value === "invite";
  if (event.type === "dealt" || filled) close();
});

/** Whether the viewer is host, at a time when seats and rules may change. */
export function mayArrange({ you, acting_host, phase, match }: State): boolean {
  return you !== null && you === acting_host && phase === "wait" && (!match || match.winners !== null);
}

/** The header's button for the desk's people and rules. It also shows how many are watching. */
export function DeskInfo() {
  const state = desk.value;
  if (!state) return null;
  const label = state.watchers ? `${t.deskMenu}, ${t.watchers(state.watchers)}` : t.deskMenu;
  return (
    <>
      <button class="glass round counted" aria-label={label} title={label} onClick={() => (deskDialog.value = "desk")}>
        <Icon name={state.watchers ? "eye" : "person"} />
        {state.watchers > 0 && <span class="count">{state.watchers}</span>}
      </button>
      {deskDialog.value === "desk" && <DeskDialog state={state} />}
      {state.club ? (
        <AtClubDesk at={state.desk} id={state.club} />
      ) : (
        deskDialog.value === "invite" && <InviteDialog state={state} close={close} />
      )}
      {deskDialog.value === "rules" && <RulesDialog state={state} />}
      {deskDialog.value === "name" && (
        <Dialog title={t.rename} onClose={() => void nameSaved().then(close)}>
          <NameField onEnter={close} />
          <button class="primary" onClick={() => void nameSaved().then(close)}>
            {t.done}
          </button>
        </Dialog>
      )}
    </>
  );
}

function DeskDialog({ state }: { state: State }) {
  const arranging = mayArrange(state);
  return (
    <Dialog title={t.deskTitle} onClose={close}>
      <ul class="people seats">
        {state.seats.map((seat, at) => seat && <SeatRow key={seat.player.id} state={state} seat={seat} at={at} />)}
      </ul>
      {arranging && state.seats.includes(null) && (
        <div class="field" role="group" aria-label={t.addBot}>
          <span aria-hidden="true">{t.addBot}</span>
          <div class="button-pair">
            {LEVELS.map((level) => (
              <button key={level} class="small" onClick={() => void report(send("desk:add_bot", { level }))}>
                {levels[level]}
              </button>
            ))}
          </div>
        </div>
      )}
      {state.queue.length > 0 && <QueueList state={state} />}
      {state.kept_out.length > 0 && <KeptOut state={state} />}
      {state.watchers > 0 && (
        <p class="muted">
          <Icon name="eye" /> {t.watchers(state.watchers)}
        </p>
      )}
      <h3>{t.houseRules}</h3>
      <p class="row">
        {describeRules(state.options).map((rule) => (
          <span key={rule} class="badge">
            {rule}
          </span>
        ))}
      </p>
      {state.club && (
        <a class="button" href={`#/club/${state.club}`} onClick={close}>
          {t.clubPage}
        </a>
      )}
      {arranging && !state.club && <button onClick={() => (deskDialog.value = "rules")}>{t.changeRules}</button>}
      {!state.quick && !state.board && state.you !== null && (
        <button class="accent" onClick={() => (deskDialog.value = "invite")}>
          <Icon name="link" />
          {t.inviteTitle}
        </button>
      )}
    </Dialog>
  );
}

function SeatRow({ state, seat: { player, online }, at }: { state: State; seat: Seat; at: number }) {
  const removable = mayArrange(state) && at !== state.you;
  const [, run] = useAction();
  const remove = (ban: boolean) => () => run(() => report(send("desk:remove", { seat: at, ban })));
  return (
    <li>
      <Avatar player={player} />
      <span class="grow">
        <bdi class="clip" id={`seat-name-${at}`}>
          {seatNames(state)[at]}
        </bdi>
        <small>{[at === state.acting_host && t.host, !online && t.offline].filter(Boolean).join(" · ")}</small>
      </span>
      {at === state.you && state.phase === "wait" && (
        <button class="small" onClick={() => (deskDialog.value = "name")}>
          {t.rename}
        </button>
      )}
      {removable && (
        <span class="row">
          <button class="small" aria-describedby={`seat-name-${at}`} onClick={remove(false)}>
            {t.remove}
          </button>
          {!player.bot && !state.club && (
            <button class="small danger" aria-describedby={`seat-name-${at}`} onClick={remove(true)}>
              {t.ban}
            </button>
          )}
        </span>
      )}
    </li>
  );
}

function KeptOut({ state }: { state: State }) {
  const [, run] = useAction();
  return (
    <section aria-label={t.keptOutList}>
      <h3>{t.keptOutList}</h3>
      {state.private && <p class="muted aside">{t.newLink}</p>}
      <ul class="people">
        {state.kept_out.map((player) => (
          <li key={player.id}>
            <Avatar player={player} />
            <bdi class="grow clip" id={`kept-out-${player.id}`}>
              {shownName(player)}
            </bdi>
            {state.you === state.acting_host && (
              <button
                class="small"
                aria-describedby={`kept-out-${player.id}`}
                onClick={() => run(() => report(send("desk:let_in", { player: player.id })))}
              >
                {t.letIn}
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function RulesDialog({ state }: { state: State }) {
  const options = useSignal(state.options);
  const save = () => report(send("desk:options", { options: options.value })).then(close);
  return (
    <Dialog title={t.houseRules} onClose={close}>
      <HouseRulesForm
        options={options.value}
        onChange={(changed) => (options.value = changed)}
        rotation={state.private}
      />
      <div class="dialog-foot">
        <button class="primary" onClick={() => void save()}>
          {t.saveRules}
        </button>
      </div>
    </Dialog>
  );
}
